"""A page's own words, letters or elements fall into a heap, and fly home again."""

from functools import partial
from typing import Self

from mizzle import Handle, Hands, ReducedMotion, Setting, Stage, Transform, browser, checks
from mizzle.browser import Element, Target
from mizzle.effects.shatter import sight
from mizzle.effects.shatter.elements import ElementPieces, find_elements
from mizzle.effects.shatter.heap import Grasp, Heap
from mizzle.effects.shatter.pieces import Pieces
from mizzle.effects.shatter.text import TextPieces, find_passages
from mizzle.physics import Particles

seconds_check = checks.number(0, 60)


@checks.options
def shatter(
    target: Target = None,
    by: str = "word",
    *,
    bounds: Target = None,
    gravity: float = 1200,
    bounce: float = 0.1,
    wave: float = 0.6,
    grab: bool = True,
    seed: int | str | None = None,
    transform: Transform | None = None,
    reduced_motion: ReducedMotion = "respect",
) -> "Shatter":
    """Drop what shows of every match: by "word", by "letter", or the matches of a selector.

    The pieces can be thrown about, and `restore()` on the result flies them home.
    """
    wave = seconds_check("wave", wave)
    if not isinstance(by, str):
        raise checks.refusal(TypeError, "by", "'word', 'letter' or a CSS selector", by)
    wreck = Shatter(reduced_motion=reduced_motion)
    with wreck.starting():
        wreck.gravity, wreck.bounce, wreck.grab = gravity, bounce, grab
        target = wreck.default_target or "body" if target is None else target
        targets = browser.find_all("target", target)
        area = None if bounds is None else browser.find_one("bounds", bounds)
        wreck._begin(Stage(area, seed=seed, transform=transform), targets, by, wave)
    return wreck


class Shatter(Handle):
    """The handle of `shatter`."""

    stage: Stage
    gravity = Setting(checks.number(20, 5000))
    bounce = Setting(checks.fraction)
    grab = Setting(checks.flag)

    def _begin(self, stage: Stage, targets: list[Element], by: str, wave: float) -> None:
        self.play_on(stage)
        stage.world.catch_up = 1 / 30
        self._heaps: list[Heap] = []
        self._flight: tuple[float, float] | None = None
        self.undo.callback(self._heaps.clear)
        self._heaps += (
            [Heap(pieces, wave) for pieces in self._break(targets, by)] if targets else []
        )
        if not self.count:
            self.stop()
            return
        for heap in self._heaps:
            heap.particles.removed.connect(self._lose, self.undo)
            heap.pieces.resized.connect(self._fit)
            stage.on_draw(heap.pieces.draw)()
        self._hands = Hands(stage, self._pick)
        self.changed.connect(self._changed)()
        stage.on_resize(self._fit)
        stage.on_hold(self._jump_to_end)

    @property
    def count(self) -> int:
        """How many pieces there are."""
        return sum(heap.particles.count for heap in self._heaps)

    @property
    def resting(self) -> bool:
        """Whether every piece has fallen and lies still."""
        return all(heap.resting for heap in self._heaps)

    @property
    def grabbed(self) -> bool:
        """Whether the mouse or a finger is holding a piece."""
        return not self.stopped and len(self._hands) > 0

    def restore(self, duration: float = 1.1) -> Self:
        """Fly every piece home, and then stop. Await the result to wait for that."""
        duration, stage = seconds_check("duration", duration), self.stage
        if self.stopped or self._flight:
            return self
        if not duration or self.held:
            self.stop()
            return self
        self._flight = (stage.time, duration)
        self._hands.let_go()
        stage.surface.disturb()
        stage.surface.read()
        for heap in self._heaps:
            heap.take_off()
            heap.particles.constraints.append(partial(self._fly, heap))
            stage.surface.measured.connect(heap.aim)
        stage.on_frame(self._land)
        stage.on_away(self.stop)
        self.resume()
        return self

    def _break(self, targets: list[Element], by: str) -> list[Pieces]:
        stage = self.stage
        view = sight.Rect.of(stage.surface.root.getBoundingClientRect()) & sight.viewport()
        if by not in ("word", "letter"):
            return [ElementPieces(stage, places) for places in find_elements(targets, view, by)]
        passages = find_passages(targets, view, by_letter=by == "letter")
        return [TextPieces(stage, passages)] if any(each.scraps for each in passages) else []

    def _changed(self, _name: str = "") -> None:
        self.stage.gravity = self.gravity
        for heap in self._heaps:
            heap.contacts.bounce = self.bounce
        if not self.grab:
            self._hands.let_go()

    def _fit(self, *_old_size: float) -> None:
        for heap in () if self._flight else self._heaps:
            if heap.fit() and self.held:
                heap.stack()

    def _pick(self, x: float, y: float, reach: float) -> Grasp | None:
        heaps = self._heaps if self.grab and not self._flight else []
        return next(filter(None, (heap.pick(x, y, reach) for heap in heaps)), None)

    def _lose(self, _piece: int) -> None:
        """The page, or another effect, has taken back an original."""
        self.stage.wake()
        if not self.count:
            self.stop()

    def _jump_to_end(self) -> None:
        if self._flight:
            self.stop()
        elif self.stage.time == 0 or any(heap.falling for heap in self._heaps):
            for heap in self._heaps:
                heap.stack()

    def _progress(self, time: float) -> float:
        start, duration = self._flight or (time, 1)
        return (time - start) / duration

    def _fly(self, heap: Heap, _particles: Particles, dt: float) -> None:
        heap.fly(self._progress(self.stage.time + dt))

    def _land(self, _seconds: float) -> None:
        if self._progress(self.stage.time) >= 1:
            self.stop()
