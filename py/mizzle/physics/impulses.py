"""Sequential impulses: the velocities at which no contact closes further than its gap."""

from mizzle.physics.solids import Solid, Touch

WORK = 1800
"""Visits to contacts in a step. A big heap gets the fewest passes, and its last stragglers many."""

SLOP = 0.25
"""Pixels of overlap that are left alone, so that a resting contact stays a contact."""

EASE = 1.5
"""The most pixels by which an old overlap is opened in one step."""

BOUNCE_FROM = 2.0
LANDING = 0.8
"""Pixels a step of a landing that are left for the impulses, so that its weight is felt."""


class Contact:
    """One point at which two solids meet, with the impulses that it has carried so far."""

    __slots__ = ("a", "b", "closing", "fixed", "gap", "push", "rub", "y")

    def __init__(self, a: Solid, b: Solid, touch: Touch, last: "Contact | None") -> None:
        x, y, nx, ny, gap = touch
        ax, ay, bx, by = x - a.x, y - a.y, x - b.x, y - b.y
        # Lever arms about each centre, for a push along the normal and a rub across it.
        an, bn, at, bt = ax * ny - ay * nx, bx * ny - by * nx, ax * nx + ay * ny, bx * nx + by * ny
        am, bm, ai, bi = a.mobility, b.mobility, a.turnability, b.turnability
        self.a, self.b, self.gap, self.y = a, b, gap, y
        self.fixed = (
            *(a, b, nx, ny, an, bn, at, bt, am, bm, ai, bi),
            1 / (am + bm + ai * an * an + bi * bn * bn),
            1 / (am + bm + ai * at * at + bi * bt * bt),
            gap if gap > 0 else 0.0,
        )
        self.closing = (a.vx - b.vx) * nx + (a.vy - b.vy) * ny
        self.push: float = last.push if last and gap < 1 else 0.0
        self.rub: float = last.rub if last and gap < 1 else 0.0


def _passes(contacts: list[Contact], fewest: int, most: int, share: float = 1) -> int:
    return min(most, max(fewest, int(WORK * share / (len(contacts) + 1))))


def land(contacts: list[Contact], down: tuple[float, float]) -> None:
    """Stop what falls onto something grounded, from the bottom of a heap up.

    Impulses carry a blow one layer a pass, so without this a falling heap would crush itself.
    """
    down_x, down_y = down
    for contact in contacts:
        a, b, nx, ny, an, bn, _, _, am, bm, ai, bi, _, _, gap = contact.fixed
        lean = nx * down_x + ny * down_y
        if lean > 0.5 and am and b.grounded:
            upper, side, arm, mobility, turnability = a, -1.0, an, am, ai
        elif lean < -0.5 and bm and a.grounded:
            upper, side, arm, mobility, turnability = b, 1.0, bn, bm, bi
        else:
            continue
        upper.grounded = True
        closing = (a.vx - b.vx) * nx + (a.vy - b.vy) * ny + a.turn * an - b.turn * bn - gap
        if closing > LANDING:
            push = side * (closing - LANDING) / (mobility + turnability * arm * arm)
            upper.vx += push * nx * mobility
            upper.vy += push * ny * mobility
            upper.turn += push * arm * turnability


def solve(contacts: list[Contact], friction: float) -> None:
    """Start from the last step's impulses, so that a stack's weight need not be found again.

    Both loops are unrolled onto local names, which halves their time.
    """
    for contact in contacts:
        if push := contact.push:
            a, b, nx, ny, an, bn, at, bt, am, bm, ai, bi, _, _, _ = contact.fixed
            rub = contact.rub
            jx, jy = push * nx - rub * ny, push * ny + rub * nx
            a.vx -= jx * am
            a.vy -= jy * am
            a.turn -= (push * an + rub * at) * ai
            b.vx += jx * bm
            b.vy += jy * bm
            b.turn += (push * bn + rub * bt) * bi

    for contact in contacts * _passes(contacts, 3, 10):
        a, b, nx, ny, an, bn, at, bt, am, bm, ai, bi, mass, rub_mass, gap = contact.fixed
        dx, dy, a_turn, b_turn, before = b.vx - a.vx, b.vy - a.vy, a.turn, b.turn, contact.push
        total = before - (dx * nx + dy * ny + b_turn * bn - a_turn * an + gap) * mass
        if total <= 0.0:
            if not before:
                continue
            total = 0.0
        contact.push, push = total, total - before
        a_turn -= push * an * ai
        b_turn += push * bn * bi
        before, most = contact.rub, friction * total
        total = before - (dy * nx - dx * ny + b_turn * bt - a_turn * at) * rub_mass
        if total > most:
            total = most
        elif total < -most:
            total = -most
        contact.rub, rub = total, total - before
        jx, jy = push * nx - rub * ny, push * ny + rub * nx
        if am:
            a.vx -= jx * am
            a.vy -= jy * am
            a.turn = a_turn - rub * at * ai
        if bm:
            b.vx += jx * bm
            b.vy += jy * bm
            b.turn = b_turn + rub * bt * bi


def separate(contacts: list[Contact], down: tuple[float, float]) -> None:
    """Nudge apart what would still overlap after the step, adding no speed.

    It goes from the bottom of a heap up, and the lower of two solids yields little, so one pass
    reaches the top.
    """
    down_x, down_y = down
    for contact in contacts * _passes(contacts, 1, 4, share=0.35):
        a, b, nx, ny, an, bn, _, _, am, bm, ai, bi, _, _, _ = contact.fixed
        gap = contact.gap
        if gap < -a.depth:
            a.depth = -gap
        if gap < -b.depth:
            b.depth = -gap
        opening = (
            (b.nudge_x - a.nudge_x) * nx
            + (b.nudge_y - a.nudge_y) * ny
            + (b.nudge_turn * bn - a.nudge_turn * an)
        )
        short = (EASE if gap < -EASE - SLOP else -SLOP - gap) - opening
        if short <= 0.0:
            continue
        lean = nx * down_x + ny * down_y
        if lean > 0.5:
            bm, bi = bm * 0.1, bi * 0.1
        elif lean < -0.5:
            am, ai = am * 0.1, ai * 0.1
        push = 0.8 * short / (am + bm + ai * an * an + bi * bn * bn)
        a.nudge_x -= push * nx * am
        a.nudge_y -= push * ny * am
        a.nudge_turn -= push * an * ai
        b.nudge_x += push * nx * bm
        b.nudge_y += push * ny * bm
        b.nudge_turn += push * bn * bi


def rebound_all(contacts: list[Contact], bounce: float) -> None:
    """Give what struck in this step its share of the speed back, for the next."""
    for contact in contacts:
        if contact.closing > BOUNCE_FROM and contact.push:
            a, b, nx, ny, an, bn, _, _, am, bm, ai, bi, mass, _, _ = contact.fixed
            opening = (b.vx - a.vx) * nx + (b.vy - a.vy) * ny + b.turn * bn - a.turn * an
            push = max(0.0, bounce * contact.closing - opening) * mass
            a.vx -= push * nx * am
            a.vy -= push * ny * am
            a.turn -= push * an * ai
            b.vx += push * nx * bm
            b.vy += push * ny * bm
            b.turn += push * bn * bi
            contact.push = contact.rub = 0.0
