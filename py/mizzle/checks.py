"""Argument checks. Each error names the argument and says what it accepts."""

import functools
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice
from numbers import Real
from typing import Any, ParamSpec, TypeVar, get_args

T = TypeVar("T")
P = ParamSpec("P")
Check = Callable[[str, object], T]

MOST_ITEMS = 1_000_000
FAR = 1e6
"""The largest distance, speed or acceleration accepted anywhere."""

TINY = 1e-30
"""A smaller number is taken as 0. Its square, or what is divided by it, would be no number."""


def shown(value: object) -> str:
    """A value as an error quotes it: short, however large it is."""
    try:
        text = repr(value)
    except ValueError:  # Python will not spell a whole number of thousands of digits.
        return "something so large"
    return text if len(text) <= 60 else text[:59] + "…"


def refusal(kind: type[Exception], name: str, accepts: str, value: object) -> Exception:
    return kind(f"{name} must be {accepts}, not {shown(value)}")


def _spell(limit: float) -> str:
    return str(limit) if limit % 1 else f"{int(limit):,}"


def number(low: float = -FAR, high: float = FAR) -> Check[float]:
    accepts = f"a number from {_spell(low)} to {_spell(high)}"

    def check(name: str, value: object) -> float:
        if isinstance(value, bool) or not isinstance(value, (float, int, Real)):
            raise refusal(TypeError, name, accepts, value)
        if value < low or not value <= high:
            raise refusal(ValueError, name, accepts, value)
        return float(value) if abs(float(value)) > TINY else 0.0

    return check


def whole(low: int, high: int) -> Check[int]:
    accepts = f"a whole number from {low:,} to {high:,}"

    def check(name: str, value: object) -> int:
        if isinstance(value, bool) or not isinstance(value, Real):
            raise refusal(TypeError, name, accepts, value)
        if value < low or not value <= high or value % 1:
            raise refusal(ValueError, name, accepts, value)
        return round(float(value))

    return check


def one_of(*choices: T) -> Check[T]:
    accepts = " or ".join(map(repr, choices))

    def check(name: str, value: object) -> T:
        alike = [choice for choice in choices if isinstance(value, type(choice))]
        for choice in alike:
            if choice == value:
                return choice
        raise refusal(ValueError if alike else TypeError, name, accepts, value)

    return check


def choice(literal: object) -> Check[Any]:
    """The check for the values of a `Literal`."""
    return one_of(*get_args(literal))


def instance(kind: type[T], accepts: str) -> Check[T]:
    def check(name: str, value: object) -> T:
        if not isinstance(value, kind):
            raise refusal(TypeError, name, accepts, value)
        return value

    return check


def optional(check: Check[T]) -> Check[T | None]:
    return lambda name, value: None if value is None else check(name, value)


def one_or_more(check: Check[T]) -> Check[tuple[T, ...]]:
    def check_all(name: str, value: object) -> tuple[T, ...]:
        values = value if isinstance(value, (list, tuple)) else [value]
        if not values:
            raise refusal(ValueError, name, "a value, or a list of at least one", value)
        return tuple(check(name, each) for each in values)

    return check_all


def point(name: str, value: object) -> tuple[float, float]:
    if not isinstance(value, (tuple, list)) or len(value) != 2:
        raise refusal(TypeError, name, "a pair of numbers", value)
    return real(name, value[0]), real(name, value[1])


def function(name: str, value: T) -> T:
    if not callable(value):
        raise refusal(TypeError, name, "a function", value)
    return value


def listed(name: str, value: object, accepts: str = "a list") -> list[Any]:
    """The items of anything but text. An endless iterator is refused before it fills the memory."""
    if isinstance(value, (str, bytes)) or not isinstance(value, Iterable):
        raise refusal(TypeError, name, accepts, value)
    items = list(islice(value, MOST_ITEMS + 1))
    if len(items) > MOST_ITEMS:
        raise ValueError(f"{name} must have at most {MOST_ITEMS:,} items")
    return items


def seed(name: str, value: object) -> int | str | None:
    if isinstance(value, str):  # Half an emoji, as JavaScript may cut one, cannot be hashed.
        return value.encode(errors="replace").decode()
    if value is None or isinstance(value, int):
        return value
    raise refusal(TypeError, name, "a whole number, a string or None", value)


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that names what was probably meant, or nothing. Letters may be in any order."""
    typed = Counter(name)
    slips = {each: ((typed - Counter(each)) + (Counter(each) - typed)).total() for each in known}
    best = min(slips, key=lambda each: (slips[each], each[0] != name[0], each), default="")
    return f" Did you mean {best!r}?" if best and slips[best] <= min(2, len(name) // 2) else ""


def options(function: Callable[P, T]) -> Callable[P, T]:
    """A decorator. Python's own error for an unknown keyword does not name the accepted ones."""
    code = function.__code__
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    known = [name for name in names if name != "self"]

    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        for name in kwargs:
            if name not in known:
                called = function.__qualname__.removesuffix(".__init__")
                hint = f"{suggestion(name, known)} It accepts: {', '.join(known)}."
                raise TypeError(f"{called}() has no option {name!r}.{hint}")
        return function(*args, **kwargs)

    return call


flag = one_of(True, False)
real = number()
fraction = number(0, 1)
distance = number(0, FAR)
