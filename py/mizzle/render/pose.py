"""The transform and opacity of the page's own elements, and who is moving them.

`animate` and `draggable` share an element's `Pose`, a channel at a time. A stage `claim`s the
whole transform. Either takes over from the other where the element is, at the speed it has.
"""

import itertools
import json
import weakref
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple

from mizzle.browser import page, styles
from mizzle.browser.page import Element
from mizzle.motion.tracks import Rest, Track
from mizzle.render import conflicts
from mizzle.render.painter import painter
from mizzle.runtime.loop import loop
from mizzle.runtime.scope import Scope

X, Y, ROTATE, SCALE = range(4)
UNMOVED = (Rest(0.0), Rest(0.0), Rest(0.0), Rest(1.0))

Drift = Sequence[tuple[float, float]]
"""How far a claim has taken x, y and the angle, each with its velocity."""


class Claim(NamedTuple):
    base: str
    """The transform that the element had."""
    velocity: tuple[float, ...]
    """Of x, y and the angle."""


class _Found(NamedTuple):
    """The value that a mover found. Once the mover is forgotten, its scope may still undo it."""

    mover: "weakref.ref[Any]"
    scope: object
    value: float

    @property
    def owner(self) -> object:
        return self.mover() or self.scope


_ids = itertools.count()
_poses: dict[tuple[int, str], "Pose"] = {}
_claims: dict[int, tuple[Callable[[], object], Callable[[], Drift]]] = {}
_sweep_at = 64


class Pose:
    """One style of one element, as a track for each channel. It lasts until all are home again."""

    def __init__(self, element: Element, key: tuple[int, str], home: Sequence[Rest]) -> None:
        self.element, self._key, self.style = element, key, key[1]
        self.id = next(_ids)
        self.tracks: list[Track | Rest] = list(home)
        self.released = False
        self.insists = False
        """Whether a CSS animation sets the same style, which only `!important` can outrank."""
        self.loan: styles.StyleOverrides
        self.extras: ExitStack | None = None
        self._home = home
        self._found: dict[int, list[_Found]] = {}
        """For each channel, its movers in order, and the value that each found."""
        _poses[key] = self

    @property
    def lent(self) -> bool:
        return self.style == "transform" and self._key[0] in _claims

    @property
    def at_home(self) -> bool:
        pairs = zip(self.tracks, self._home, strict=True)
        return all(isinstance(track, Rest) and track.end == home.end for track, home in pairs)

    def move(self, mover: object, channel: int, track: Track | Rest, now: float) -> None:
        """Replace a track, in a way that `take_back(mover)` can undo."""
        found = self._found.setdefault(channel, [])
        if not found or found[-1].mover() is not mover:
            scope, value = _scope_of(mover), self.tracks[channel].value(now)
            found[:] = [*_still_undoable(found), _Found(weakref.ref(mover), scope, value)]
        self.put(channel, track)

    def put(self, channel: int, track: Track | Rest) -> None:
        old, self.tracks[channel] = self.tracks[channel], track
        painter().stale[self] = None
        if isinstance(old, Track):
            old.clock.lost.emit()

    def take_back(self, mover: object) -> None:
        """Be as if `mover`, or a whole scope, had never been. What a later mover has done stays."""
        for channel, found in self._found.items():
            for i in reversed(range(len(found))):
                if mover in (found[i].mover(), found[i].scope):
                    value = found.pop(i).value
                    if i == len(found):
                        self.put(channel, Rest(value))
                    else:
                        found[i] = found[i]._replace(value=value)

    def release(self) -> None:
        self.released = True
        self._found.clear()
        del _poses[self._key]
        painter().slots.remove(self.id)
        self.loan.give_back(self.style, "")
        if self.extras:
            self.extras.close()


def take(mover: object, elements: Sequence[Element], style: str, now: float) -> list[Pose]:
    """The pose of each element's "transform" or "opacity". The painter must be flushed after."""
    keys = [(element.js_id, style) for element in elements]
    drifts = {}
    for key in keys if _claims and style == "transform" else ():
        if key[0] in _claims:
            let_go, drift = _claims[key[0]]
            drifts[key] = drift()
            let_go()
    _forget_outdated([_poses[key] for key in keys if key in _poses])
    if new := {key: each for key, each in zip(keys, elements, strict=True) if key not in _poses}:
        _create(new, style)
    for key, offsets in drifts.items():
        pose = _poses[key]
        for channel, (offset, velocity) in enumerate(offsets):
            pose.move(mover, channel, Rest(pose.tracks[channel].end + offset, velocity, now), now)
    return [_poses[key] for key in keys]


def take_back_all(scope: object) -> None:
    for pose in list(_poses.values()):
        pose.take_back(scope)
    painter().flush(loop.now)


def _scope_of(mover: object) -> object:
    parent = getattr(mover, "parent", None)
    return parent if isinstance(parent, Scope) else None


def _still_undoable(found: list[_Found]) -> list[_Found]:
    kept: list[_Found] = []
    for each in found:
        if each.owner is None:
            kept.clear()  # It can never be undone, so nothing below it can show.
        elif not kept or kept[-1].owner is not each.owner:
            kept.append(each)
    return kept


def detached() -> list[Pose]:
    """The poses of elements that have left the page."""
    gone = set(json.loads(painter().slots.detached()))
    return [pose for pose in _poses.values() if pose.id in gone] if gone else []


def claim(
    undo: ExitStack, element: Element, let_go: Callable[[], object], drift: Callable[[], Drift]
) -> Claim:
    """Take an element's transform until `undo` closes.

    If someone else wants it, `drift` is asked where it is. Then `let_go` must close `undo`.
    """
    key, now = element.js_id, loop.now
    velocity: tuple[float, ...] = (0.0, 0.0, 0.0)
    if key in _claims:
        velocity = tuple(speed for _, speed in _claims[key][1]())
        _claims[key][0]()
    elif pose := _poses.get((key, "transform")):
        velocity = tuple(track.velocity(now) for track in pose.tracks[:SCALE])
        for channel, track in enumerate(pose.tracks):
            pose.put(channel, Rest(track.value(now)))
        painter().flush(now)
    _claims[key] = (let_go, drift)
    undo.callback(_end_claim, key)

    computed = page.window().getComputedStyle(element)
    base: str = computed.transform
    styles.borrow(undo, element, transition_property="none")
    # Without this, the page's own transition would play as the transform is given back.
    undo.callback(lambda: computed.transform)
    styles.borrow(undo, element, transform=base)
    if computed.display == "inline":  # Transforms do not apply to inline boxes.
        styles.borrow(undo, element, display="inline-block")
    if base == "none":
        styles.borrow(undo, element, transform_origin="50% 50%")
    return Claim("" if base == "none" else f" {base}", velocity)


def _end_claim(key: int) -> None:
    del _claims[key]
    if pose := _poses.get((key, "transform")):
        painter().stale[pose] = None
        painter().flush(loop.now)


def _forget_outdated(wanted: list[Pose]) -> None:
    """Let go of what the page has since restyled, and now and then of what it has thrown away."""
    global _sweep_at  # noqa: PLW0603
    if wanted:
        changed = set(json.loads(painter().slots.overwritten(json.dumps([p.id for p in wanted]))))
        for pose in wanted:
            if pose.id in changed and all(isinstance(track, Rest) for track in pose.tracks):
                pose.loan.keep(pose.style)
                pose.release()
    if len(_poses) > _sweep_at:
        for pose in detached():
            if not pose.lent and all(isinstance(track, Rest) for track in pose.tracks):
                pose.release()
        _sweep_at = 2 * len(_poses) + 64


def _create(new: dict[tuple[int, str], Element], style: str) -> None:
    elements, brush = page.ffi().to_js(list(new.values())), painter()
    rows = []
    homes: dict[str, Sequence[Rest]] = {}
    surveyed = json.loads(brush.slots.survey(elements, style))
    for (key, element), found in zip(new.items(), surveyed, strict=True):
        attribute, text, inline, priority, own, display, transition, rotate, scale, named = found
        rivals = [] if named == "none" else conflicts.css_animations(element, style)
        if rivals:
            own = _survey_again(element, style)
        if own not in homes:
            homes[own] = (Rest(float(own or 1)),) if style == "opacity" else UNMOVED
        pose, shift = Pose(element, key, homes[own]), None
        pose.insists = bool(rivals)
        pose.loan = styles.overrides(element, (attribute, text))
        pose.loan.note(style, inline, priority)
        moves = style == "transform"
        turned = moves and (rotate, scale) != ("none", "none")
        if transition != "0s" or turned or (moves and display == "inline"):
            pose.extras = undo = ExitStack()
            if transition != "0s" and conflicts.skip_transitions(undo, element, style, turned):
                own = _survey_again(element, style)
            if moves and display == "inline":
                styles.borrow(undo, element, display="inline-block")
            if turned:  # These apply outside `transform`, and would turn and scale x and y.
                shift = conflicts.borrow_translate(undo, element)
        rows.append((pose.id, "" if own == "none" else f" {own}", shift, pose.insists))
        brush.stale[pose] = None
    brush.slots.add(elements, style, json.dumps(rows))


def _survey_again(element: Element, style: str) -> str:
    return str(json.loads(painter().slots.survey(page.ffi().to_js([element]), style))[0][4])
