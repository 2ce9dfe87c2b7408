"""`easing`: from CSS, a name, a spring or a function to one kind of callable."""

from collections.abc import Callable
from functools import lru_cache

from mizzle import checks
from mizzle.motion.css import KEYWORDS, read_function
from mizzle.motion.curves import Curve
from mizzle.motion.families import NAMED
from mizzle.motion.limits import finite
from mizzle.motion.sampling import sample, spell_linear
from mizzle.motion.springs import Spring
from mizzle.motion.tokens import Tokens

LONGEST = 1_000_000
EASINGS = (*KEYWORDS, *NAMED)
"""Every easing that has a name."""


class Easing:
    """Call it with the share of the time that has passed, for the share of the way."""

    def __init__(self, curve: Curve, label: str, css: str | None = None) -> None:
        self._curve, self._label, self._css = curve, label, css

    def __call__(self, t: float) -> float:
        return self._curve(finite("t", t))

    @property
    def css(self) -> str:
        """The same curve for a browser: plain CSS, or else a `linear()` true within 0.001."""
        if self._css is None:
            self._css = spell_linear(sample(self._curve), 7)
        return self._css

    def __repr__(self) -> str:
        return f"easing({self._label})"


def easing(spec: str | Spring | Callable[[float], float]) -> Easing:
    """Any CSS easing, a name such as "out-back", a spring, or a function of 0 to 1."""
    if isinstance(spec, Easing):
        return spec
    if isinstance(spec, str):
        if len(spec) > LONGEST:
            raise checks.refusal(ValueError, "easing", f"{LONGEST:,} characters at most", spec)
        return _read(spec)
    if isinstance(spec, Spring):
        motion = spec.motion(0, 1, precision=5e-4)
        return Easing(lambda t: motion.at(t * motion.duration)[0], repr(spec))
    if callable(spec):
        return Easing(lambda t: finite("an easing function's result", spec(t)), repr(spec))
    raise checks.refusal(TypeError, "easing", "a string, a Spring or a function", spec)


@lru_cache(maxsize=128)
def _read(spec: str) -> Easing:
    tokens = Tokens(spec)
    css: str | None
    try:
        if name := tokens.word(*EASINGS):
            curve, css = (KEYWORDS[name], name) if name in KEYWORDS else (NAMED[name], None)
        else:
            curve, css = read_function(tokens)
        tokens.expect("end")
    except ValueError as reason:
        refusal = checks.refusal(ValueError, "easing", "a CSS easing or a name", spec)
        raise ValueError(f"{refusal}: {reason}") from None
    return Easing(curve, repr(name or css), css)
