"""The rules of Invaders. They need no browser, and a seed makes a game repeatable.

The field is flat: `x` runs across it, and `depth` away from the ship.
"""

from dataclasses import dataclass
from random import Random

from gallery.scenes.invaders.waves import COMET, STORM, SWIFT, Kind, Wave

EDGE, FAR = 10, 40
TICK = 1 / 120
"""The rules move in equal ticks, so that a game is the same at every frame rate."""

LIVES, MAX_LIVES = 3, 5
SHIP_SPEED, SHIP_REACH = 24, 1.0
SHOT_SPEED, RELOAD = 44, 0.3
DIVE_SPEED, POWERUP_SPEED, COMET_SPEED = 14, 12, 5
THICKNESS = 1.5
"""Two things collide when their depths are this close."""

CHAIN_SECONDS, MAX_BONUS = 1.5, 5
WRECK_SECONDS, SHIELD_SECONDS, SPREAD_SECONDS = 1.0, 2.8, 7
BLAST_SECONDS, BREAK_SECONDS, RESTART_DELAY = 0.8, 1.8, 0.8


@dataclass(eq=False)
class Missile:
    """A shot, a bomb or a power-up."""

    x: float
    depth: float
    vx: float
    speed: float


@dataclass(eq=False)
class Invader:
    kind: Kind
    x: float
    depth: float
    armour: int
    place: tuple[float, float] | None = None
    """Where it belongs in the formation. None for a comet."""
    vx: float = 0
    diving: bool = False
    hit_at: float = -1


@dataclass
class Blast:
    x: float
    depth: float
    time: float
    words: str = ""
    kind: Kind | None = None
    """What exploded. None is the ship."""


class Game:
    """Set `goal` and `firing`, call `press()` at each press, and `advance(seconds)`."""

    def __init__(self, seed: int | None = None) -> None:
        self.seed = seed
        self.ship = self.goal = 0.0
        self.firing = False
        self._accumulator = 0.0
        self.reset()

    def reset(self) -> None:
        """Go back to the first wave, and wait for a press."""
        self.random = Random(self.seed)
        self.state = "ready"
        self.time = 0.0
        self.score, self.lives, self.chain = 0, LIVES, 0
        self.shots: list[Missile] = []
        self.bombs: list[Missile] = []
        self.powerups: list[Missile] = []
        self.blasts: list[Blast] = []
        self.lost_at = -SHIELD_SECONDS
        self.spread_until = self._chain_until = self._loaded_at = self._since_game_over = 0.0
        self._comet_at = 9.0
        self._start_wave(1, beyond=0)

    @property
    def bonus(self) -> int:
        """What points are multiplied by. Every third kill in quick succession raises it."""
        return min(1 + self.chain // 3, MAX_BONUS)

    @property
    def wrecked(self) -> bool:
        return self.state == "over" or self.time < self.lost_at + WRECK_SECONDS

    @property
    def shielded(self) -> bool:
        return self.time < self.lost_at + SHIELD_SECONDS

    @property
    def between_waves(self) -> bool:
        return self.time < self._wave_at

    def press(self) -> None:
        """Start, fire, or play again."""
        if self.state == "over" and self._since_game_over >= RESTART_DELAY:
            self.reset()
        if self.state == "ready":
            self.reset()
            self.state = "playing"
        self._fire()

    def advance(self, seconds: float) -> None:
        self._accumulator += seconds
        while self._accumulator > TICK / 2:
            self._accumulator -= TICK
            self._tick()

    def _tick(self) -> None:
        self.time += TICK
        self._steer()
        self._march()
        self._fly()
        if self.state == "playing":
            self._attack()
            self._collide_shots()
            self._collide_ship()
            if not any(each.place for each in self.invaders):
                self.bombs.clear()
                self._start_wave(self.wave.number + 1)
        elif not self.firing:  # A thumb that is still down must not restart the game.
            self._since_game_over += TICK

    def _start_wave(self, number: int, beyond: float = 60) -> None:
        self.wave = Wave(number)
        self.invaders = [
            Invader(kind, x, depth + beyond, kind.armour + (kind is STORM) * number, (x, depth))
            for kind, x, depth in self.wave.places
        ]
        self._across = self._descended = 0.0
        self._heading = self.random.choice((-1, 1))
        self._wave_at = self.time + (BREAK_SECONDS if beyond else 0)
        self._bomb_at, self._dive_at = self._wave_at + 1, self._wave_at + 1.5

    def _steer(self) -> None:
        if not self.wrecked:
            self.ship += _clamp(_clamp(self.goal, EDGE) - self.ship, SHIP_SPEED * TICK)
        if self.firing:
            self._fire()

    def _fire(self) -> None:
        if self.state == "playing" and not self.wrecked and self.time >= self._loaded_at:
            self._loaded_at = self.time + RELOAD
            fan = (-6, 0, 6) if self.time < self.spread_until else (0,)
            self.shots += [Missile(self.ship, 1, vx, SHOT_SPEED) for vx in fan]

    def _march(self) -> None:
        if self.time < self._wave_at - BREAK_SECONDS / 3:
            return
        columns = [each.place[0] * self._heading for each in self.invaders if each.place]
        speedup = 2.2 - 1.2 * len(columns) / len(self.wave.places)
        self._across += self._heading * self.wave.march * speedup * TICK
        if max(columns, default=0) + self._across * self._heading > EDGE:
            self._heading *= -1
        if self.state == "playing":
            self._descended += self.wave.descent * TICK
        for each in self.invaders:
            if each.diving:
                self._dive(each)
            elif each.place:
                each.x += (each.place[0] + self._across - each.x) * 5 * TICK
                each.depth += (each.place[1] - self._descended - each.depth) * 5 * TICK
            else:
                each.x += each.vx * TICK
        self.invaders = [each for each in self.invaders if each.place or abs(each.x) < EDGE + 7]

    def _dive(self, diver: Invader) -> None:
        if diver.depth > 9:  # It holds its course at the end, so that it can be dodged.
            diver.vx += (_clamp(2 * (self.ship - diver.x), 8) - diver.vx) * 3 * TICK
        diver.x = _clamp(diver.x + diver.vx * TICK, EDGE)
        diver.depth -= DIVE_SPEED * TICK
        if diver.depth < -6:
            diver.diving, diver.vx, diver.depth = False, 0, FAR + 20

    def _fly(self) -> None:
        for missiles in (self.shots, self.bombs, self.powerups):
            for each in missiles:
                each.x += each.vx * TICK
                each.depth += each.speed * TICK
            missiles[:] = [each for each in missiles if -4 < each.depth < FAR + 2]
        self.blasts = [each for each in self.blasts if self.time < each.time + BLAST_SECONDS]
        if self.time > self._chain_until:
            self.chain = 0

    def _attack(self) -> None:
        pick, wave = self.random, self.wave
        in_formation = [each for each in self.invaders if each.place and not each.diving]
        if self.wrecked or not in_formation:
            return
        if self.time > self._bomb_at:
            self._bomb_at = self.time + wave.bomb_gap * pick.uniform(0.6, 1.4)
            self._bomb(pick.choices(in_formation, [each.kind.armour for each in in_formation])[0])
        if self.time > self._dive_at:
            self._dive_at = self.time + wave.dive_gap * pick.uniform(0.7, 1.3)
            if swifts := [each for each in in_formation if each.kind is SWIFT]:
                pick.choice(swifts).diving = True
        if self.time > self._comet_at and not self.between_waves:
            self._comet_at = self.time + pick.uniform(12, 18)
            side = pick.choice((-1, 1))
            self.invaders.append(Invader(COMET, side * (EDGE + 6), FAR, 1, vx=-side * COMET_SPEED))

    def _bomb(self, bomber: Invader) -> None:
        if not 8 < bomber.depth < FAR:  # Any nearer, and nobody could dodge it.
            return
        speed = self.wave.bomb_speed
        aimed = self.random.random() < self.wave.aimed_share
        miss = self.ship - bomber.x if aimed else 0
        fan = (-6, 0, 6) if bomber.kind is STORM else (0,)
        self._bomb_at += 0.25 * (len(fan) - 1)
        for aside in fan:
            vx = (miss + aside) * speed / bomber.depth
            self.bombs.append(Missile(bomber.x, bomber.depth - 1, vx, -speed))

    def _collide_shots(self) -> None:
        for shot in self.shots.copy():
            for each in self.invaders:
                if abs(each.depth - shot.depth) < THICKNESS and (
                    abs(each.x - shot.x) < each.kind.reach
                ):
                    self.shots.remove(shot)
                    self._hit(each)
                    break

    def _hit(self, invader: Invader) -> None:
        invader.armour -= 1
        invader.hit_at = self.time
        self._chain_until = self.time + CHAIN_SECONDS
        if invader.armour:
            return
        points = invader.kind.points * self.bonus * (2 if invader.diving else 1)
        self.score += points
        self.chain += 1
        self.invaders.remove(invader)
        self.blasts.append(Blast(invader.x, invader.depth, self.time, f"+{points}", invader.kind))
        if invader.kind is COMET:
            self.powerups.append(Missile(_clamp(invader.x, EDGE), invader.depth, 0, -POWERUP_SPEED))
        if invader.kind is STORM:
            self.lives = min(self.lives + 1, MAX_LIVES)

    def _collide_ship(self) -> None:
        def touches(thing: Missile | Invader, reach: float) -> bool:
            return abs(thing.depth) < 1 and abs(thing.x - self.ship) < SHIP_REACH + reach

        if not self.wrecked and any(touches(powerup, 1.2) for powerup in self.powerups):
            self.powerups.clear()
            self.spread_until = self.time + SPREAD_SECONDS
        if any(each.place and each.place[1] < self._descended + 2 for each in self.invaders):
            self._lose_life("They landed")
            self._descended -= 10
        elif not self.shielded and (
            any(touches(bomb, 0) for bomb in self.bombs)
            or any(touches(each, 0.7) for each in self.invaders)
        ):
            self._lose_life("Hit")

    def _lose_life(self, why: str) -> None:
        self.lives -= 1
        self.lost_at, self.chain, self.spread_until = self.time, 0, 0
        self.bombs.clear()
        self.blasts.append(Blast(self.ship, 0, self.time, why))
        if not self.lives:
            self.state, self._since_game_over = "over", 0


def _clamp(value: float, limit: float) -> float:
    return max(-limit, min(value, limit))
