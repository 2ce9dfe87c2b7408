"""Swept outlines, against distances worked out by hand."""

import pytest

from mizzle.physics.outlines import Outline
from mizzle.stage.solids.touch import first_touch

NOTCHED = Outline(0, 20, 20, ((-20, -20), (20, -20), (20, 20), (-20, 20), (0, 0)))


@pytest.mark.parametrize(
    ("a", "b", "start", "gone"),
    [
        (Outline(4), Outline(6), (-100, 6), 92),
        (Outline(4), Outline(6), (-100, 11), None),
        (Outline(4), Outline(6), (11, 0), None),
        (Outline(4), Outline(6), (-10, 0), 0),
        (Outline(4), Outline(6), (-300, 0), None),
        (Outline(4), Outline(1, 0, 50), (-100, 30), 95),
        (Outline(0, 1, 50), Outline(0, 10, 10, tilt=45), (-100, 30), 99 - 200**0.5),
        (Outline(2), NOTCHED, (-100, 0), 100 - 8**0.5),
    ],
)
def test_an_outline_that_is_swept_stops_at_its_first_touch(a, b, start, gone):
    assert first_touch(a, b, start, (200, 0)) == pytest.approx(gone and gone / 200, abs=0.001)
