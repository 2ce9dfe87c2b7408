"""The controls that a scene can declare, and their form in the address. Needs no browser."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any
from unicodedata import category

LONGEST_QUOTE = 40
MOST_MARKS = 30
"""Combining marks on one letter. Every drop draws them all, so a thousand would stall the page."""
MINUS = "\u2212"
SKIN_TONES = "🏻🏼🏽🏾🏿"


class Control:
    """A named value. It is a query parameter and, if `shown`, a widget too."""

    accepts = ""

    def __init__(
        self, name: str, default: Any, *, shown: bool = True, on_phone: Any = None
    ) -> None:
        self.name = name
        self.label = name.replace("_", " ").capitalize()
        self.shown = shown
        self._default = default
        self._on_phone = default if on_phone is None else on_phone

    def default(self, phone: bool) -> Any:
        return self._on_phone if phone else self._default

    def is_usual(self, value: object) -> bool:
        """Whether a link that leaves this value out opens with it on every device."""
        return bool(value == self._default == self._on_phone)

    def parse(self, raw: str) -> Any:
        """The value that the text `raw` stands for. Raises ValueError if there is none."""
        raise NotImplementedError

    def format(self, value: Any) -> str:
        return str(value)

    def why_invalid(self, raw: str) -> str:
        """Why `parse` refused `raw`."""
        return f"{self.name} takes {self.accepts}"


class Range(Control):
    """A number on a slider. A `curve` above 1 gives the low end more of the slider's length."""

    CURVED_STOPS = 60

    def __init__(
        self,
        name: str,
        default: float,
        low: float,
        high: float,
        *,
        step: float = 1,
        curve: float = 1,
        whole: bool = False,
        unit: str = "",
        on_phone: float | None = None,
    ) -> None:
        super().__init__(name, default, on_phone=on_phone)
        self.low, self.high, self.step = low, high, step
        self.curve, self.whole, self.unit = curve, whole, unit
        self.accepts = f"a {'whole ' if whole else ''}number from {low:,} to {high:,}"

    def parse(self, raw: str) -> float:
        head, *thousands = raw.strip().replace(MINUS, "-").split(",")
        if any(len(group.partition(".")[0]) != 3 for group in thousands):
            raise ValueError(raw)
        value = float("".join([head, *thousands]))
        if not self.low <= value <= self.high or (self.whole and value % 1):
            raise ValueError(raw)
        return _plain(value)

    def describe(self, value: float) -> str:
        return f"{value:,} {self.unit}".strip().replace("-", MINUS)

    def stops(self) -> list[float]:
        """The values that the slider can rest on, in order. Its defaults are among them."""
        span = self.high - self.low
        values: Iterable[float]
        if self.curve == 1:
            values = (self.low + i * self.step for i in range(round(span / self.step)))
        else:
            shares = ((i / self.CURVED_STOPS) ** self.curve for i in range(self.CURVED_STOPS))
            two_digits = (float(f"{self.low + span * share:.2g}") for share in shares)
            values = (round(value / self.step) * self.step for value in two_digits)
        inside = {_plain(round(value, 9)) for value in values if self.low < value < self.high}
        return sorted(inside | {self.low, self.high, self._default, self._on_phone})


class Stepper(Range):
    """A slider between two buttons, so that a finger can reach every step exactly."""


class Text(Control):
    """A line of text. An empty field shows `prompt` and stands for the default.

    `check(text)` may refuse it, by a ValueError that says why.
    """

    def __init__(
        self,
        name: str,
        default: str,
        *,
        prompt: str = "",
        longest: int = 10_000,
        check: Callable[[str], object] = str,
        on_phone: str | None = None,
    ) -> None:
        super().__init__(name, default, on_phone=on_phone)
        self.prompt, self.longest, self._check = prompt, longest, check
        self.accepts = f"text with something visible in it, up to {longest:,} characters"

    def parse(self, raw: str) -> str:
        visible = any(char.isprintable() and not char.isspace() for char in raw)
        if not visible or len(raw) > self.longest:
            raise ValueError(super().why_invalid(raw))
        if _most_marks(raw) > MOST_MARKS:
            raise ValueError(f"{self.name} takes up to {MOST_MARKS} marks on one letter")
        self._check(raw)
        return raw

    def why_invalid(self, raw: str) -> str:
        try:
            self.parse(raw)
        except ValueError as error:
            return str(error).rstrip(".")
        return ""


class Choice(Control):
    """One of a few lower-case words."""

    def __init__(
        self, name: str, default: str | None, *, options: Sequence[str], shown: bool = True
    ) -> None:
        super().__init__(name, default, shown=shown)
        self.options = options
        *others, last = options
        self.accepts = f"{', '.join(others)} or {last}" if others else last

    def parse(self, raw: str) -> str:
        return self.options[self.options.index(raw.strip().lower())]


class Toggle(Control):
    """On or off."""

    accepts = "on or off"

    def parse(self, raw: str) -> bool:
        word = raw.strip().lower()
        if word not in {"on", "true", "yes", "1", "off", "false", "no", "0"}:
            raise ValueError(raw)
        return word in {"on", "true", "yes", "1"}

    def format(self, value: bool) -> str:
        return "on" if value else "off"


class Seed(Control):
    """`?seed=`, which makes a scene repeatable. It has no widget."""

    accepts = "a whole number"

    def __init__(self) -> None:
        super().__init__("seed", None, shown=False)

    def parse(self, raw: str) -> int:
        return int(raw)


def read_query(
    controls: Iterable[Control], query: Mapping[str, Sequence[str]], *, phone: bool = False
) -> tuple[dict[str, Any], list[str]]:
    """Each control's value, and an error for each parameter that could not be used."""
    values, errors = {}, []
    for control in controls:
        values[control.name] = control.default(phone)
        if control.name in query:
            first, *repeats = dict.fromkeys(query[control.name])
            try:
                values[control.name] = control.parse(first)
            except ValueError:
                errors.append(f"{error_message(control, first)} Using the default.")
            if repeats:
                again = _quote(control, repeats[0])
                errors.append(f"{again} is ignored: only the first {control.name} counts.")
    return values, errors


def error_message(control: Control, raw: str) -> str:
    return f"{_quote(control, raw)} is not valid: {control.why_invalid(raw)}."


def _quote(control: Control, raw: str) -> str:
    return f"“{control.name}={raw[:LONGEST_QUOTE]}{'…' * (len(raw) > LONGEST_QUOTE)}”"


def _most_marks(text: str) -> int:
    """The longest run of accents, invisible tags and characters that follow a zero-width joiner."""
    tied = (
        category(char) in {"Mn", "Mc", "Me", "Cf"} or before == "\u200d" or char in SKIN_TONES
        for before, char in zip(" " + text, text, strict=False)
    )
    return max((len(list(run)) for is_tied, run in groupby(tied) if is_tied), default=0)


def _plain(number: float) -> float:
    """16 rather than 16.0, in the address and on the page."""
    return int(number) if number % 1 == 0 else number
