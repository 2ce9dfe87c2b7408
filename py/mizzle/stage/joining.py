"""A stage's calls that join solid bodies. Each loads the joints only when it is called."""

from typing import TYPE_CHECKING

from mizzle import checks
from mizzle.physics.outlines import Point

if TYPE_CHECKING:
    from mizzle.stage.solids import joints
    from mizzle.stage.solids.joints import End
    from mizzle.stage.solids.rigid import Rigid


class StageJoints:
    """A part of `Stage`."""

    def _rigid(self) -> "Rigid":
        raise NotImplementedError

    @checks.options
    def rope(
        self,
        a: "End",
        b: "End",
        length: float | None = None,
        *,
        at: Point | None = None,
        to: Point | None = None,
        draw: bool = True,
        color: str | None = None,
        width: float = 2,
    ) -> "joints.Rope":
        """Keep two bodies, or a body and a point, within `length`. `at` is where on the body."""
        from mizzle.stage.solids import joints

        return self._rigid().join(
            joints.Rope(), (a, b, at, to), length=length, draw=draw, color=color, width=width
        )

    @checks.options
    def spring(
        self,
        a: "End",
        b: "End",
        k: float = 40,
        damping: float = 0,
        *,
        length: float | None = None,
        coils: int = 9,
        at: Point | None = None,
        to: Point | None = None,
        draw: bool = True,
        color: str | None = None,
        width: float = 2,
    ) -> "joints.SpringJoint":
        """Pull two ends towards being `length` apart, by `k` times the stretch."""
        from mizzle.stage.solids import joints

        return self._rigid().join(
            joints.SpringJoint(),
            (a, b, at, to),
            k=k,
            damping=damping,
            coils=coils,
            length=length,
            draw=draw,
            color=color,
            width=width,
        )

    @checks.options
    def hinge(
        self,
        a: "End",
        b: "End",
        *,
        limits: Point | None = None,
        motor: float | None = None,
        strength: float | None = None,
        at: Point | None = None,
        to: Point | None = None,
        draw: bool = False,
        color: str | None = None,
        width: float = 2,
    ) -> "joints.Hinge":
        """Pivot a body on another or on a point. `limits` and `motor` (a second) are degrees."""
        from mizzle.stage.solids import joints

        return self._rigid().join(
            joints.Hinge(),
            (a, b, at, to),
            limits=limits,
            motor=motor,
            strength=strength,
            draw=draw,
            color=color,
            width=width,
        )

    @checks.options
    def weld(
        self,
        a: "End",
        b: "End",
        *,
        at: Point | None = None,
        to: Point | None = None,
        draw: bool = False,
        color: str | None = None,
        width: float = 2,
    ) -> "joints.Weld":
        """Fix a body to another, or to a point."""
        from mizzle.stage.solids import joints

        return self._rigid().join(
            joints.Weld(), (a, b, at, to), draw=draw, color=color, width=width
        )

    @checks.options
    def slider(
        self,
        a: "End",
        b: "End",
        axis: Point = (1, 0),
        *,
        limits: Point | None = None,
        motor: float | None = None,
        strength: float | None = None,
        at: Point | None = None,
        to: Point | None = None,
        draw: bool = False,
        color: str | None = None,
        width: float = 2,
    ) -> "joints.Slider":
        """Let a body move only along `axis`. `limits` are pixels, and `motor` pixels a second."""
        from mizzle.stage.solids import joints

        return self._rigid().join(
            joints.Slider(axis),
            (a, b, at, to),
            limits=limits,
            motor=motor,
            strength=strength,
            draw=draw,
            color=color,
            width=width,
        )
