"""A gabled building's measurements, and what follows from them. Needs no browser.

Lengths are in feet, and a pitch is inches of rise in 12 of run, as such buildings are ordered.
Left and right are as seen from in front of the big door.
"""

from dataclasses import dataclass, replace
from math import hypot

from gallery.controls import Stepper

MEASUREMENTS = [
    Stepper("width", 40, 10, 200, step=0.5, unit="ft"),
    Stepper("length", 60, 10, 300, step=0.5, unit="ft"),
    Stepper("left_eave", 16, 8, 40, step=0.25, unit="ft"),
    Stepper("right_eave", 13, 8, 40, step=0.25, unit="ft"),
    Stepper("left_pitch", 5, 0.25, 12, step=0.25, unit="in 12"),
    Stepper("right_pitch", 4, 0.25, 12, step=0.25, unit="in 12"),
]

# A ridge nearer to a wall than this is on the wall, whichever way the floats were rounded.
TOLERANCE = 1e-6


@dataclass(frozen=True)
class Plan:
    width: float
    length: float
    left_eave: float
    right_eave: float
    left_pitch: float
    right_pitch: float

    @property
    def ridge_from_left(self) -> float:
        """Where the two slopes reach the same height."""
        step = 12 * (self.right_eave - self.left_eave)
        return (step + self.right_pitch * self.width) / (self.left_pitch + self.right_pitch)

    @property
    def has_roof(self) -> bool:
        return TOLERANCE < self.ridge_from_left < self.width - TOLERANCE

    @property
    def ridge_height(self) -> float:
        return self.left_eave + self.ridge_from_left * self.left_pitch / 12

    @property
    def wall_area(self) -> float:
        left, right = self.ridge_from_left, self.width - self.ridge_from_left
        both_ends = self.width * self.ridge_height + left * self.left_eave + right * self.right_eave
        return both_ends + self.length * (self.left_eave + self.right_eave)

    @property
    def roof_area(self) -> float:
        left, right = self.ridge_from_left, self.width - self.ridge_from_left
        rafters = left * hypot(12, self.left_pitch) + right * hypot(12, self.right_pitch)
        return self.length * rafters / 12

    def height_at(self, from_left: float) -> float:
        return min(
            self.left_eave + from_left * self.left_pitch / 12,
            self.right_eave + (self.width - from_left) * self.right_pitch / 12,
        )


def feet(length: float) -> str:
    return f"{length:,.2f}".rstrip("0").rstrip(".") + " ft"


def figures(plan: Plan) -> dict[str, str]:
    return {
        "Ridge height": feet(plan.ridge_height),
        "Ridge from left": feet(plan.ridge_from_left),
        "Wall area": f"{plan.wall_area:,.0f} ft²",
        "Roof area": f"{plan.roof_area:,.0f} ft²",
        "Floor area": f"{plan.width * plan.length:,.0f} ft²",
    }


def measurements(plan: Plan) -> list[str]:
    """Each measurement in words."""
    return [f"{each.label} {each.describe(getattr(plan, each.name))}" for each in MEASUREMENTS]


def why_no_roof(plan: Plan) -> str:
    """Why a plan has no roof."""
    low, high = _sides(plan)
    climb = plan.width * getattr(plan, f"{low}_pitch") / 12
    return (
        f"The {high} eave is {feet(abs(plan.left_eave - plan.right_eave))} above the {low}, and "
        f"the {low} slope climbs only {feet(climb)} across the whole building. "
        "It must climb higher than that eave to make a ridge."
    )


def fixes(plan: Plan) -> list[tuple[str, str, float]]:
    """The least change to each control that alone gives a roof, as (words, name, value)."""
    low, high = _sides(plan)
    verbs = {
        f"{low}_pitch": "Steepen",
        f"{low}_eave": "Raise",
        f"{high}_eave": "Lower",
        "width": "Increase",
    }
    found = []
    for control in MEASUREMENTS:
        name, now = control.name, getattr(plan, control.name)
        if name in verbs:
            for value in sorted(control.stops(), key=lambda stop: abs(stop - now)):
                if replace(plan, **{name: value}).has_roof:
                    words = f"{verbs[name]} {control.label.lower()} to {control.describe(value)}"
                    found.append((words, name, value))
                    break
    return found


def _sides(plan: Plan) -> tuple[str, str]:
    """The side with the lower eave, then the other."""
    return ("left", "right") if plan.left_eave < plan.right_eave else ("right", "left")
