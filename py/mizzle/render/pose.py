"""The styles and attributes of the page's own elements, and who is moving them.

`animate` and `draggable` share an element's `Pose`, a channel at a time. A stage `claim`s the
whole transform. Either takes over from the other where the element is, at the speed it has.
"""

import itertools
import json
import weakref
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple

from mizzle.browser import loans, page, snapshots, styles
from mizzle.browser.page import Element
from mizzle.browser.rewrites import unwatched
from mizzle.motion.tracks import Css, Rest, Track
from mizzle.render import conflicts
from mizzle.render.painter import painter
from mizzle.runtime.loop import loop
from mizzle.runtime.scope import Scope

X, Y, ROTATE, SCALE, SCALE_X, SCALE_Y, X_PERCENT, Y_PERCENT = range(8)
SKEW_X, SKEW_Y, Z, ROTATE_X, ROTATE_Y = range(8, 13)
UNMOVED = tuple(Rest(float(channel in (SCALE, SCALE_X, SCALE_Y))) for channel in range(13))
"""A transform's channels, as poses.js spells them. Those after `SCALE` are added when needed."""

KEPT = "none"
"""What a transform's loan holds, since a loan of "" yields to the page's next write."""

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
    value: Rest

    @property
    def owner(self) -> object:
        return self.mover() or self.scope


_ids = itertools.count()
_poses: dict[tuple[int, str], "Pose"] = {}
_claims: dict[int, tuple[Callable[[], object], Callable[[], Drift]]] = {}
_sweep_due = False


class Pose:
    """One style of one element, as a track for each channel. It lasts until all are home again.

    A "transform" and an "opacity" are numbers. Any other style, or an "@attribute", is text.
    """

    released = False
    insists = False
    """Whether a CSS animation sets the same style, which only `!important` can outrank."""
    loan: loans.StyleOverrides | None = None
    extras: ExitStack | None = None

    def __init__(self, element: Element, key: tuple[int, str], home: Sequence[Rest]) -> None:
        self.element, self.key, self.style = element, key, key[1]
        self.id = next(_ids)
        self.tracks: list[Track | Rest] = list(home[: SCALE + 1])
        self._home = home
        self._found: dict[int, tuple[_Found, ...]] = {}
        """For each channel, its movers in order, and the value that each found."""
        _poses[key] = self

    @property
    def lent(self) -> bool:
        return self.style == "transform" and self.key[0] in _claims

    @property
    def resting(self) -> bool:
        return all(isinstance(track, Rest) for track in self.tracks)

    @property
    def at_home(self) -> bool:
        pairs = zip(self.tracks, self._home, strict=False)
        return all(isinstance(track, Rest) and track.end == home.end for track, home in pairs)

    def track(self, channel: int) -> Track | Rest:
        """A channel's track, also of one that has not been needed yet."""
        if channel >= len(self.tracks):
            self.tracks += self._home[len(self.tracks) : channel + 1]
        return self.tracks[channel]

    def move(self, mover: object, channel: int, track: Track | Rest, now: float) -> None:
        """Replace a track, in a way that `take_back(mover)` can undo."""
        move_all(mover, [self], channel, [track], now)

    def put(self, channel: int, track: Track | Rest) -> None:
        old, self.tracks[channel] = self.tracks[channel], track
        painter().stale[self] = None
        if isinstance(old, Track):
            old.clock.lost.emit()

    def take_back(self, mover: object) -> None:
        """Be as if `mover`, or a whole scope, had never been. What a later mover has done stays."""
        for channel, history in self._found.items():
            found = list(history)
            for i in reversed(range(len(found))):
                if mover in (found[i].mover(), found[i].scope):
                    value = found.pop(i).value
                    if i == len(found):
                        self.put(channel, value)
                    else:
                        found[i] = found[i]._replace(value=value)
            self._found[channel] = tuple(found)

    @staticmethod
    @unwatched
    def release_all(poses: Sequence["Pose"]) -> None:
        """Give their styles back. The usual case, a loan of nothing else, takes two crossings."""
        simple, rest = [], []
        for pose in poses:
            pose.released = True
            pose._found.clear()
            del _poses[pose.key]
            loan = pose.loan
            alone = loan and loan.values == {pose.style: [_loan_of(pose.style)]}
            if loan and alone and not (pose.extras or loan.shorthands):
                simple.append((pose, loan))
            else:
                rest.append(pose)
        slots = painter().slots
        rows = [(pose.id, *loan.before[pose.style]) for pose, loan in simple]
        texts = json.loads(slots.remove(json.dumps([*rows, *((pose.id,) for pose in rest)])))
        pairs = zip(simple, texts, strict=True)
        slots.respell(
            json.dumps([loan.close(text) and loan.attribute for (_, loan), text in pairs])
        )
        for pose in rest:
            if pose.loan:
                pose.loan.give_back(pose.style, _loan_of(pose.style))
            if pose.extras:
                pose.extras.close()


def move_all(
    mover: object, poses: Sequence[Pose], channel: int, tracks: Sequence[Track | Rest], now: float
) -> None:
    """`move` for many. Neighbours that have moved alike share their history."""
    scope, who, before, history = _scope_of(mover), weakref.ref(mover), None, None
    for pose, track in zip(poses, tracks, strict=True):
        old = pose.tracks[channel] if channel <= SCALE else pose.track(channel)
        found = pose._found.get(channel, ())
        if old is not before or found is not history:
            before, history, longer = old, found, found
            if not found or found[-1].mover() is not mover:
                longer = (*_still_undoable(found), _Found(who, scope, Rest(old.value(now))))
        pose._found[channel], pose.tracks[channel] = longer, track
        if isinstance(old, Track):
            old.clock.lost.emit()
    painter().stale.update(dict.fromkeys(poses))


def take(mover: object, elements: Sequence[Element], style: str, now: float) -> list[Pose]:
    """The pose of one style of each element. The painter must be flushed after."""
    keys = [(element.js_id, style) for element in elements]
    drifts = {}
    for key in keys if _claims and style == "transform" else ():
        if key[0] in _claims:
            let_go, drift = _claims[key[0]]
            drifts[key] = drift()
            let_go()
    if known := [_poses[key] for key in keys if key in _poses]:
        _forget_outdated(known)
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


def _still_undoable(found: Sequence[_Found]) -> list[_Found]:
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


def release_detached() -> None:
    """Give back the styles of removed elements, once the running script has had its say.

    It may yet put one back, and many movers may stop in it.
    """
    global _sweep_due  # noqa: PLW0603
    if not _sweep_due:
        _sweep_due = True
        page.window().queueMicrotask(page.ffi().create_once_callable(_sweep))


@unwatched
def _sweep() -> None:
    global _sweep_due  # noqa: PLW0603
    _sweep_due = False
    if gone := [pose for pose in detached() if pose.resting and not pose.lent]:
        Pose.release_all(gone)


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


@unwatched
def _forget_outdated(wanted: list[Pose]) -> None:
    """Let go of what the page has since restyled."""
    changed = set(json.loads(painter().slots.overwritten(json.dumps([p.id for p in wanted]))))
    if outdated := [pose for pose in wanted if pose.id in changed and pose.resting]:
        Pose.release_all(outdated)


class _Survey(NamedTuple):
    """What poses.js reads of an element. Elements that are alike share one."""

    inline: str
    priority: str
    own: str
    transition: str
    animation: str
    inline_box: bool = False
    turned: bool = False
    """Whether it has a `rotate` or `scale`. These apply outside `transform`, and so to x and y."""
    pivot: list[float] | None = None
    """The centre of an SVG shape to which the page gives no origin."""


def _survey(elements: Any, style: str) -> list[tuple[_Survey, str | None, str]]:
    """Each element's survey, its style attribute and its `cssText`."""
    kinds, *columns = json.loads(painter().slots.survey(elements, style))
    surveys = [_Survey(*kind) for kind in kinds]
    return [(surveys[k], attribute, text) for k, attribute, text in zip(*columns, strict=True)]


@unwatched
def _create(new: dict[tuple[int, str], Element], style: str) -> None:
    elements, brush = page.ffi().to_js(list(new.values())), painter()
    rows, poses = [], []
    homes: dict[str, Sequence[Rest]] = {}
    surveyed = _survey(elements, style)
    for (key, element), (found, attribute, text) in zip(new.items(), surveyed, strict=True):
        loan = None if style[0] == "@" else loans.overrides(element, (key[0], attribute, text))
        own, shift, pivot, rivals, undo = found.own, None, found.pivot, [], None
        if found.animation != "none" and (rivals := conflicts.css_animations(element, style)):
            own = _survey_again(element, style)
        if loan:
            loan.note(style, found.inline, found.priority)
            loan.values[style][-1] = _loan_of(style)
            if found.inline and "var(" in loan.text and style != "transform":
                loan.shorthands = {**loan.shorthands, **conflicts.shorthands(loan.text, style)}
        if found.transition != "0s" or found.turned or found.inline_box or pivot:
            undo, turned = ExitStack(), found.turned
            if found.transition != "0s" and conflicts.skip_transitions(
                undo, element, style, turned
            ):
                own = _survey_again(element, style)
            if found.inline_box:
                styles.borrow(undo, element, display="inline-block")
            if turned:
                shift = conflicts.borrow_translate(undo, element)
            elif pivot and own == "none":  # An origin would also move a transform of its own.
                styles.borrow(undo, element, transform_box="fill-box", transform_origin="center")
                pivot = None
        if not loan:
            undo = ExitStack()
            _save_attribute(undo, element, style[1:])
        if own not in homes:
            homes[own] = _home(style, own)
        pose = Pose(element, key, homes[own])
        pose.loan, pose.extras, pose.insists = loan, undo, bool(rivals)
        poses.append(pose)
        rows.append((pose.id, own, shift, pivot, pose.insists))
    brush.stale.update(dict.fromkeys(poses))
    brush.slots.add(elements, style, json.dumps(rows))


def _save_attribute(undo: ExitStack, element: Element, name: str) -> None:
    found = page.attribute(element, name)
    snapshots.edit(undo, element, lambda copy: page.set_attribute(copy, name, found))


def _loan_of(style: str) -> str:
    return KEPT if style == "transform" else ""


@loans.rebased.connect
def _rebase(key: int, own: str) -> None:
    """The page has written a transform, and ours has been put back. The page's goes under it."""
    if not (pose := _poses.get((key, "transform"))):
        return
    slots = painter().slots
    if not pose.lent:
        style = page.inline_style(pose.element)
        ours, style.transform = style.transform, own
        if pose.resting and ours in own:  # It has read ours, and counts the offset as its own.
            return
        if not own:  # The stylesheet's shows again, but only with our keyframes out of the way.
            slots.strip(pose.id)
            own = _survey_again(pose.element, "transform")
    slots.rebase(pose.id, own, pose.lent)


def _home(style: str, own: str) -> Sequence[Rest]:
    if style == "transform":
        return UNMOVED
    return (Rest(float(own or 1) if style == "opacity" else Css(own, "")),)


def _survey_again(element: Element, style: str) -> str:
    return _survey(page.ffi().to_js([element]), style)[0][0].own
