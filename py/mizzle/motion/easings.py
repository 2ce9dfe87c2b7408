"""`easing`: from CSS, a name, a spring or a function to one kind of callable."""

from collections.abc import Callable
from functools import cached_property, lru_cache

from mizzle import checks
from mizzle.motion.css import KEYWORDS, read_function
from mizzle.motion.curves import RealFunction
from mizzle.motion.families import NAMED
from mizzle.motion.limits import finite
from mizzle.motion.sampling import linear_css, sample
from mizzle.motion.springs import Spring
from mizzle.motion.tokens import Tokens

MAX_LENGTH = 1_000_000
EASINGS = (*KEYWORDS, *NAMED)
"""Every easing that has a name."""


class Easing:
    """A function from the fraction of time elapsed to the fraction of distance covered."""

    def __init__(self, curve: RealFunction, label: str, css: str | None = None) -> None:
        self._curve, self._label = curve, label
        self.native = css
        """Its canonical text, if it was given as CSS."""

    def __call__(self, t: float) -> float:
        return self._curve(finite("t", t))

    @cached_property
    def css(self) -> str:
        """The same curve for a browser: plain CSS, or else a `linear()` accurate to 0.001."""
        return self.native or linear_css(sample(self._curve), 7)

    def __repr__(self) -> str:
        return f"easing({self._label})"


def easing(spec: str | Spring | Callable[[float], float]) -> Easing:
    """Any CSS easing, a name such as "out-back", a spring, or a function of 0 to 1."""
    return easing_check("easing", spec)


def easing_check(name: str, spec: object) -> Easing:
    if isinstance(spec, Easing):
        return spec
    if isinstance(spec, str):
        if len(spec) > MAX_LENGTH:
            raise checks.refusal(ValueError, name, f"{MAX_LENGTH:,} characters at most", spec)
        try:
            return _read(spec)
        except ValueError as reason:
            refusal = checks.refusal(ValueError, name, "a CSS easing or a name", spec)
            raise ValueError(f"{refusal}: {reason}") from None
    if isinstance(spec, Spring):
        motion = spec.motion(0, 1, precision=5e-4)
        return Easing(lambda t: motion.at(t * motion.duration)[0], repr(spec))
    if callable(spec) and spec is not Spring:
        result = f"an {name} function's result"
        return Easing(lambda t: finite(result, spec(t)), repr(spec))
    raise checks.refusal(TypeError, name, "a string, a Spring or a function", spec)


@lru_cache(maxsize=128)
def _read(spec: str) -> Easing:
    if spec in EASINGS:  # The usual case, which avoids compiling the tokenizer's pattern.
        return _named(spec)
    tokens = Tokens(spec)
    if name := tokens.word(*EASINGS):
        read = _named(name)
    else:
        curve, css = read_function(tokens)
        read = Easing(curve, repr(css), css)
    tokens.expect("end")
    return read


def _named(name: str) -> Easing:
    if name in KEYWORDS:
        return Easing(KEYWORDS[name], repr(name), name)
    return Easing(NAMED[name], repr(name))
