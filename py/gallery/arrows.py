"""The arrow keys, for scenes in which they carry something about."""

from typing import Any

ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
"""Each key's way across and down."""


def carry(key: str, x: float, y: float, stride: float, stage: Any) -> tuple[float, float]:
    """Where one press of an arrow takes a point, which stays on the stage."""
    across, down = ARROWS[key]
    return (
        min(max(x + across * stride, 0), stage.width),
        min(max(y + down * stride, 0), stage.height),
    )
