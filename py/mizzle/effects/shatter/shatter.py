"""A page's own words, letters or elements fall into a heap, and fly home again."""

from functools import partial
from typing import Self

from mizzle import checks
from mizzle.browser import page
from mizzle.dom.drag.hands import Hands
from mizzle.dom.handle import home
from mizzle.browser.page import Element, Target
from mizzle.effects.shatter import sight
from mizzle.effects.shatter.copies import Copies, find_passages
from mizzle.effects.shatter.pieces import Pieces
from mizzle.effects.shatter.wholes import Wholes, find_elements
from mizzle.effects.effect import Effect
from mizzle.effects.heap import Heap, Hold
from mizzle.physics import Particles
from mizzle.settings import Setting

seconds_check = checks.number(0, 60)


class Shatter(Effect):
    gravity = Setting(checks.number(20, 5000))
    bounce = Setting(checks.fraction)
    grab = Setting(checks.flag)

    def __init__(
        self,
        target: Target = None,
        by: str = "word",
        *,
        bounds: Target = None,
        gravity: float = 1200,
        bounce: float = 0.1,
        wave: float = 0.6,
        grab: bool = True,
        seed: int | str | None = None,
        transform: str | None = None,
        reduced_motion: str = "respect",
    ) -> None:
        """Drop what shows of every match: by "word", by "letter", or the matches of a selector."""
        self.gravity, self.bounce, self.grab = gravity, bounce, grab
        wave = seconds_check("wave", wave)
        if not isinstance(by, str):
            raise checks.refusal(TypeError, "by", "'word', 'letter' or a CSS selector", by)
        target = home(target)
        targets = page.find_all("target", page.document().body if target is None else target)
        area = None if bounds is None else page.find_one("bounds", bounds)
        super().__init__(area, seed=seed, transform=transform, reduced_motion=reduced_motion)
        stage = self.stage
        stage.world.catch_up = 1 / 30
        self._heaps: list[Heap] = []
        self._flight: tuple[float, float] | None = None
        self.undo.callback(self._heaps.clear)
        self._heaps += [Heap(pieces, wave) for pieces in self._break(targets, by)]
        if not self.count:
            self.stop()
            return
        for heap in self._heaps:
            heap.pieces.on_lose = partial(self._lose, heap)
            heap.pieces.on_resize = self._fit
            stage.on_draw(heap.draw)()
        self._hands = Hands(stage, self._pick)
        self._changed()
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
            return [Wholes(stage, places) for places in find_elements(targets, view, by)]
        passages = find_passages(targets, view, by_letter=by == "letter")
        return [Copies(stage, passages)] if any(each.scraps for each in passages) else []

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

    def _pick(self, x: float, y: float, reach: float) -> Hold | None:
        heaps = self._heaps if self.grab and not self._flight else []
        return next(filter(None, (heap.pick(x, y, reach) for heap in heaps)), None)

    def _lose(self, heap: Heap, i: int) -> None:
        heap.particles.remove(i)
        self.stage.wake()
        if not self.count:
            self.stop()

    def _jump_to_end(self) -> None:
        if self._flight:
            self.stop()
        elif not self.resting:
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


shatter = Shatter
