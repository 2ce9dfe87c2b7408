"""Checks what `animate` is asked for, and sorts it by the style and channel that will move."""

import functools
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

from mizzle import checks
from mizzle.browser import page
from mizzle.browser.page import Element
from mizzle.motion import figures
from mizzle.motion.tracks import Css, Mix, Value
from mizzle.render import pose
from mizzle.render.conflicts import camel_case
from mizzle.render.painter import painter

Stop = float | str
To = Stop | Sequence[Stop | None] | Callable[[int], Stop | Sequence[Stop | None]] | None
"""Where to go, or the values to go through, or a function from an element's index to either."""

Stops = tuple[Any, ...]
"""Two or more values. The first is None for wherever it is."""

MOST_KEYFRAMES = 1000
LONGEST_VALUE = 100_000
CHANNELS = {
    "x": (pose.X, "translateX"),
    "y": (pose.Y, "translateY"),
    "z": (pose.Z, "translateZ"),
    "rotate": (pose.ROTATE, "rotate"),
    "rotate-x": (pose.ROTATE_X, "rotate"),
    "rotate-y": (pose.ROTATE_Y, "rotate"),
    "skew-x": (pose.SKEW_X, "rotate"),
    "skew-y": (pose.SKEW_Y, "rotate"),
    "scale": (pose.SCALE, ""),
    "scale-x": (pose.SCALE_X, ""),
    "scale-y": (pose.SCALE_Y, ""),
}
"""Each part of a transform, and a CSS function that takes the same units."""
PERCENTAGES = {pose.X: pose.X_PERCENT, pose.Y: pose.Y_PERCENT}
OWNED = ("transform", "-webkit-transform", "translate", "all")


class Goal(NamedTuple):
    style: str
    channel: int
    stops: list[Stops | None]
    """For each element, or None for one that it leaves alone."""
    only_if_moved: bool = False


def read(
    elements: list[Element], wanted: Mapping[str, object], options: Sequence[str]
) -> list[Goal]:
    """Refuse whatever is wrong, with nothing changed. `options` are the call's other names."""
    goals: dict[tuple[str, int], Goal] = {}
    for given, value in wanted.items():
        for goal in _goals(elements, given, value, options):
            goals[goal.style, goal.channel] = goal
    texts = [goal for goal in goals.values() if goal.style not in ("transform", "opacity")]
    _measure_keywords(elements, [goal for goal in texts if goal.style[0] != "@"])
    return list(goals.values())


def measure(rows: Sequence[tuple[Element, Sequence[str], Mapping[str, str | Mix]]]) -> Any:
    """For each element, what the named properties compute to, were it given these values."""
    if not rows:
        return []
    asked = [
        (names, {k: Mix(v, v, 0) if isinstance(v, str) else v for k, v in values.items()})
        for _, names, values in rows
    ]
    elements = page.ffi().to_js([element for element, _, _ in rows])
    return json.loads(painter().slots.measure(elements, json.dumps(asked)))


def _goals(
    elements: list[Element], given: str, value: object, options: Sequence[str]
) -> Iterator[Goal]:
    name = given if given.startswith("--") else given.replace("_", "-")
    each = functools.partial(_each, given, value, len(elements))
    if name == "opacity":
        yield Goal(name, 0, each(checks.fraction))
    elif name in CHANNELS:
        yield from _transform(elements, given, each, *CHANNELS[name])
    elif name == "draw":
        yield from _drawing(elements, each(checks.fraction))
    elif name in OWNED:
        raise TypeError(f"{given} cannot be animated whole. Use x, y, rotate, scale and the like.")
    else:
        attribute, found = camel_case(name.removeprefix("attr-")), [None] * len(elements)
        if not name.startswith("--"):
            found = json.loads(painter().slots.attributes(page.ffi().to_js(elements), attribute))
        if not _is_style(name) and (None in found or not (found or _is_svgs(attribute))):
            known = [*options, *CHANNELS, "draw", *_styles()]
            hint = checks.suggestion(
                given[:60], [each.replace("-", "_") for each in known] if given else []
            )
            raise TypeError(
                f"{checks.shown(given)} is no option, no CSS property, and no SVG attribute of the "
                f"target.{hint} The options are: {', '.join(options)}."
            )
        stops = each(_stop)
        pairs = list(zip(stops, found, strict=True))
        if found.count(None) < len(found):
            shaped = functools.cache(functools.partial(_attribute, given))
            yield Goal(
                f"@{attribute}", 0, [None if now is None else shaped(s, now) for s, now in pairs]
            )
        if None in found:
            yield from _style(
                elements, given, name, [s if now is None else None for s, now in pairs]
            )


def _each(name: str, value: object, count: int, check: checks.Check[Any]) -> list[Any]:
    if callable(value) and not isinstance(value, page.ffi().JsProxy):
        return [_stops(name, value(i), check) for i in range(count)]
    return [_stops(name, value, check)] * count


def _stops(name: str, value: object, check: checks.Check[Any]) -> Stops:
    if not isinstance(value, (tuple, list)):
        return None, check(name, value)
    if not 2 <= len(value) <= MOST_KEYFRAMES:
        raise checks.refusal(
            ValueError, name, f"a value, or 2 to {MOST_KEYFRAMES:,} of them", value
        )
    return checks.optional(check)(name, value[0]), *(check(name, each) for each in value[1:])


def _stop(name: str, value: object) -> Stop:
    if isinstance(value, Real):
        return checks.real(name, value)
    if not isinstance(value, str):
        raise checks.refusal(TypeError, name, "a number or a CSS value", value)
    if not 0 < len(value.strip()) <= LONGEST_VALUE:
        raise checks.refusal(ValueError, name, f"1 to {LONGEST_VALUE:,} characters", value)
    return value.strip()


def _transform(
    elements: list[Element], name: str, each: Callable[[Any], list[Any]], channel: int, like: str
) -> Iterator[Goal]:
    def check(name: str, value: object) -> Stop:
        stop = _stop(name, value) if like else checks.real(name, value)
        if isinstance(stop, str) and not _supports("transform", f"{like}({stop})"):
            raise checks.refusal(ValueError, name, accepts, value)
        return stop

    accepts = f"a number or a CSS {'angle' if like == 'rotate' else 'length'}"
    stops, shares = each(check), None
    if any(isinstance(stop, str) for distinct in set(stops) for stop in distinct):
        texts = [(i, s) for i, row in enumerate(stops) for s in row if isinstance(s, str)]
        found = measure([(elements[i], ["--unit"], {"--unit": text}) for i, text in texts])
        sums = {
            key: _sum(name, accepts, key[1], *each) for key, each in zip(texts, found, strict=True)
        }
        pairs = [[sums.get((i, s), (s, s and 0.0)) for s in row] for i, row in enumerate(stops)]
        stops, shares = ([tuple(pair[k] for pair in row) for row in pairs] for k in (0, 1))
    yield Goal("transform", channel, stops)
    if channel in PERCENTAGES:
        if shares and any(map(any, shares)):
            yield Goal("transform", PERCENTAGES[channel], list(shares))
        else:
            zeros = {row: tuple(stop and 0.0 for stop in row) for row in set(stops)}
            yield Goal("transform", PERCENTAGES[channel], [zeros[row] for row in stops], True)


def _sum(name: str, accepts: str, given: str, computed: str) -> tuple[float, float]:
    """The pixels or degrees, and the percentage, to which the browser has reduced a value."""
    number, plain = figures.NUMBER, computed.removeprefix("calc(").replace(" ", "").rstrip(")")
    if not (
        plain and (terms := re.fullmatch(f"(?:({number})%)?(?:({number})(?:px|deg)?)?", plain))
    ):
        raise checks.refusal(ValueError, name, accepts, given)
    return checks.real(name, float(terms[2] or 0)), checks.real(name, float(terms[1] or 0))


def _drawing(elements: list[Element], stops: list[Stops]) -> Iterator[Goal]:
    """One dash as long as the stroke, which slides into view."""
    dashes: list[Stops | None] = []
    offsets: list[Stops | None] = []
    for element, row in zip(elements, stops, strict=True):
        if not page.is_a(element, "SVGGeometryElement"):
            raise TypeError(f"draw needs an SVG shape such as a <path>, not <{element.localName}>")
        try:
            length = element.pathLength.baseVal or element.getTotalLength()
        except page.ffi().JsException:
            raise ValueError("draw needs a shape that is displayed, to measure it") from None
        dashes.append((_css(f"{length:.7g}px, {2 * length:.7g}px"),) * 2)
        offsets.append(tuple(s if s is None else _css(f"{length * (1 - s):.7g}px") for s in row))
    yield Goal("stroke-dasharray", 0, dashes)
    yield Goal("stroke-dashoffset", 0, offsets)


def _attribute(name: str, stops: Stops, now: str) -> Stops:
    texts = [now if stop is None else _text(stop) for stop in stops]
    if stops[0] is None and now == "0" and re.fullmatch(f"{figures.NUMBER}%", texts[1]):
        stops, texts[0] = ("0%", *stops[1:]), "0%"
    for text in texts[1:]:
        if not figures.alike(texts[0], text):
            like = f"like {checks.shown(texts[0])}, with only other numbers"
            raise checks.refusal(ValueError, name, like, text)
    return tuple(stop if stop is None else _css(_text(stop)) for stop in stops)


def _style(
    elements: list[Element], given: str, name: str, stops: list[Stops | None]
) -> Iterator[Goal]:
    """The browser splits a shorthand, so that `padding` and `padding_left` can take turns."""
    split = {
        s: _longhands(given, name, s) for row in set(stops) if row for s in row if s is not None
    }
    names = list(next(iter(split.values())))
    # What depends on `var()` can only be split on the element.
    late = {s for s, parts in split.items() if not all(parts.values())}
    asked = [(i, s) for i, row in enumerate(stops) if late and row for s in row if s in late]
    found = measure([(elements[i], names, {name: s}) for i, s in asked])
    own = {key: dict(zip(names, each, strict=True)) for key, each in zip(asked, found, strict=True)}
    for longhand in names:
        made: dict[object, Stops] = {}
        rows: list[Stops | None] = []
        for i, row in enumerate(stops):
            key = (row, late and i) if late else row
            if row and key not in made:
                parts = (s if s is None else own.get((i, s), split[s]) for s in row)
                made[key] = tuple(part and _css(part[longhand]) for part in parts)
            rows.append(row and made[key])
        yield Goal(longhand, 0, rows)


def _longhands(given: str, name: str, stop: Stop) -> dict[str, str]:
    style = _scratch()
    for unit in ("",) if isinstance(stop, str) else ("", "px", "deg"):
        style.cssText = ""
        style.setProperty(name, _text(stop) + unit)
        if style.length:
            return {each: style.getPropertyValue(each) for each in style}
    raise checks.refusal(ValueError, given, f"a value that CSS accepts for {name}", stop)


def _measure_keywords(elements: list[Element], goals: list[Goal]) -> None:
    """Give `auto` and the like the size that they will have, with the other styles at their end."""
    asked = []
    for goal in goals:
        stops = {stop for row in set(goal.stops) if row for stop in row if stop}
        if not goal.style.startswith("--") and (words := {s for s in stops if _is_keyword(s.text)}):
            asked += [
                (goal, i, s) for i, row in enumerate(goal.stops) for s in words & set(row or ())
            ]
    rows = []
    for goal, i, stop in asked:
        ends = {each.style: row[-1].text for each in goals if (row := each.stops[i])}
        rows.append((elements[i], [goal.style], ends | {goal.style: stop.text}))
    # An element can have only one value of a style at a time.
    rounds: dict[tuple[str, Value], list[int]] = {}
    for k, (goal, _, stop) in enumerate(asked):
        rounds.setdefault((goal.style, stop), []).append(k)
    for batch in rounds.values():
        for k, (size,) in zip(batch, measure([rows[k] for k in batch]), strict=True):
            goal, i, stop = asked[k]
            sized = stop._replace(text=size or stop.text)
            goal.stops[i] = tuple(sized if each == stop else each for each in goal.stops[i] or ())


def _is_keyword(text: str) -> bool:
    return text.replace("-", "").isalpha() and not _supports("box-shadow", f"{text} 0 0")


def _css(text: str) -> Css:
    return Css(text, text)


def _text(stop: Stop) -> str:
    return stop if isinstance(stop, str) else f"{stop:.10g}"


def _is_style(name: str) -> bool:
    return _supports(name, "initial")


def _is_svgs(attribute: str) -> bool:
    """Whether any kind of SVG element has an attribute."""
    js = page.window()
    kinds = [
        name for name in js.Object.getOwnPropertyNames(js) if re.fullmatch(r"SVG\w+Element", name)
    ]
    names = {"d", *(each for kind in kinds for each in js.Object.keys(getattr(js, kind).prototype))}
    return bool(names & {attribute, f"{attribute}X"})


def _styles() -> list[str]:
    """The names of CSS properties, and the first word of each, which is often a shorthand."""
    longhands = list(page.window().getComputedStyle(page.document().documentElement))
    shorthands = {name.split("-")[0] for name in longhands} | {"border-radius", "border-color"}
    return [*longhands, *filter(_is_style, shorthands)]


@functools.lru_cache(maxsize=256)
def _supports(name: str, value: str) -> bool:
    return bool(page.window().CSS.supports(name, value))


@functools.cache
def _scratch() -> Any:
    return page.document().createElement("div").style
