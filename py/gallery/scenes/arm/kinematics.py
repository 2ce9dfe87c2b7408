"""Inverse kinematics for an arm of equal links. Needs no browser.

Every joint after the shoulder bends by the same `curl`, so the links lie round a circle. The curl
alone then says how far away the hand is, and a `heading` says in which direction. Each point has
just one such pose, so there is no other solution for the arm to jump to.

A point is a complex number. The shoulder is at 0, and the whole arm is 1 long.
"""

from cmath import phase, rect
from math import degrees, radians, remainder, sin

from mizzle.motion import towards

TOP_SPEED = 540
"""No joint turns by more degrees than this in a second."""
HALF_LIFE = 0.06
NEAR, SLOWEST = 0.3, 0.08
"""A hand that is nearer its goal than NEAR slows the joints, down to SLOWEST of their top speed."""
MIN_DISTANCE, MIN_ANGLE = 0.0005, 0.01
"""The arm stops when it is within this distance and this angle of its goal."""


class Arm:
    def __init__(self, links: int, target: complex) -> None:
        """An arm that is already holding `target`, or pointing at it."""
        self.links = links
        self.heading, self.curl = degrees(phase(target)), self.curl_for(abs(target))

    @property
    def angles(self) -> list[float]:
        """How far each link is turned from the one before, in degrees."""
        elbows = self.links - 1
        return [self.heading - elbows * self.curl / 2] + [self.curl] * elbows

    @property
    def hand(self) -> complex:
        return rect(self.span(self.curl), radians(self.heading))

    def span(self, curl: float) -> float:
        """From shoulder to hand: 1 when straight, and 0 when the links close into a polygon."""
        half = radians(curl) / 2
        return sin(self.links * half) / (self.links * sin(half)) if half else 1

    def curl_for(self, distance: float) -> float:
        """The span only falls as the curl grows, so bisection finds it."""
        low, high = 0.0, 360 / self.links
        for _ in range(24):
            middle = (low + high) / 2
            low, high = (middle, high) if self.span(middle) > distance else (low, middle)
        return low

    def reach(self, target: complex, seconds: float) -> bool:
        """Move towards `target` for a while, and say whether there is further to go."""
        goal = target / max(abs(target), 1)
        curl = self.curl_for(abs(goal))
        turn = remainder(degrees(phase(goal)) - self.heading, 360)
        if abs(radians(turn) * goal) < MIN_DISTANCE:
            turn = 0
        if not turn and abs(curl - self.curl) < MIN_ANGLE:
            return False

        # At the base and at full stretch, a tiny move of the hand takes a wide swing of the
        # joints. Slowing them near the goal keeps a trembling pointer from shaking the arm.
        speed_share = min(max(abs(goal - self.hand) / NEAR, SLOWEST), 1)
        speed = speed_share * TOP_SPEED / 2  # The shoulder turns for both the heading and the curl.
        self.heading += towards(0, turn, HALF_LIFE, seconds, top_speed=speed)
        curl_speed = 2 * speed / (self.links - 1)
        self.curl = towards(self.curl, curl, HALF_LIFE, seconds, top_speed=curl_speed)
        return True
