"""Does this browser really do 3D transforms, and is that path the faster one here?"""

import functools
from math import inf
from typing import Literal, NamedTuple

from mizzle.browser import page, styles
from mizzle.render.trial import Trial

Transform = Literal["2d", "3d"]


class Path(NamedTuple):
    """A way to draw. All paths give the same picture."""

    transform: str
    """ "2d" or "3d"."""
    fade: str
    """ "gradient", laid on top of a known background, or "mask"."""
    plain: bool = False
    """Without shared parents for particles, or compositor layers for scenery and masks."""

    def __str__(self) -> str:
        return f"{self.transform.upper()}, {self.fade}" + ", plain" * self.plain


MOST_LAYERS = 1500
"""In 3D each particle is a compositor layer. With more, just trying that path stalls a page."""

PATHS = [Path("2d", "mask"), Path("2d", "mask", plain=True), Path("3d", "mask")]


@functools.cache
def has_3d() -> bool:
    """Whether this browser does 3D transforms: halfway to the eye, a box looks twice as wide."""
    root = page.document().documentElement
    found = bool(page.window().CSS.supports("transform", "translate3d(0, 0, 1px)"))
    if found:
        probe = styles.make("")
        probe.style.cssText = "all: initial; position: fixed; width: 10px; height: 10px"
        styles.css(probe, transition="none", animation="none")
        root.append(probe)
        flat = probe.getBoundingClientRect().width
        probe.style.transform = "perspective(100px) translate3d(0, 0, 50px)"
        found = probe.getBoundingClientRect().width > 1.9 * flat
        probe.remove()
    root.setAttribute("data-mizzle-3d", "true" if found else "false")
    return found


class Sniffer:
    """Picks a stage's path: the first, until a trial shows that another is faster."""

    def __init__(self, transform: str | None, *, opaque: bool) -> None:
        fade = "gradient" if opaque else "mask"
        paths = [path._replace(fade=fade) for path in PATHS]
        wanted = transform if has_3d() else "2d"
        self._paths = [path for path in paths if wanted in (None, path.transform)]
        self._trial = Trial([MOST_LAYERS if p.transform == "3d" else inf for p in self._paths])

    @property
    def path(self) -> Path:
        return self._paths[self._trial.choice]

    def frame(self, seconds: float, load: int) -> None:
        self._trial.frame(seconds, load)
