"""The building's figures and faces, against geometry that shares no formula with them."""

from dataclasses import replace
from itertools import pairwise
from math import dist, radians, tan
from random import Random

import pytest

from gallery.scenes.building.model import building, ground, viewpoint
from gallery.scenes.building.plan import MEASUREMENTS, Plan, figures, fixes, why_no_roof
from mizzle.space import project

WIDTH, HEIGHT = 800, 600
STOPS = {control.name: control.stops() for control in MEASUREMENTS}
EXTREMES = [
    Plan(10, 10, 8, 8, 0.25, 0.25),
    Plan(10, 10, 40, 40, 12, 12),
    Plan(200, 10, 8, 40, 12, 12),
    Plan(10, 300, 8, 17.75, 12, 12),
    Plan(200, 300, 12, 8, 12, 0.25),
]


def plans(count, *, has_roof=True):
    random = Random(5)
    while count:
        plan = Plan(**{name: random.choice(stops) for name, stops in STOPS.items()})
        if plan.has_roof == has_roof:
            count -= 1
            yield plan


def minus(a, b):
    return [p - q for p, q in zip(a, b, strict=True)]


def dot(a, b):
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a, b):
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def unit(a):
    return [p / dot(a, a) ** 0.5 for p in a]


def heron(corners):
    total = 0
    for second, third in pairwise(corners[1:]):
        a, b, c = dist(corners[0], second), dist(second, third), dist(third, corners[0])
        s = (a + b + c) / 2
        total += max(0, s * (s - a) * (s - b) * (s - c)) ** 0.5
    return total


def polygons(shape):
    return [[shape.mesh.vertices[k] for k in face] for face in shape.mesh.faces]


def peak(plan):
    """Where the slopes cross, by bisection, or None if they don't between the walls."""

    def left(x):
        return plan.left_eave + x * plan.left_pitch / 12

    def gap(x):
        return left(x) - plan.right_eave - (plan.width - x) * plan.right_pitch / 12

    low, high = 0, plan.width
    if gap(low) > -1e-9 or gap(high) < 1e-9:
        return None
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if gap(middle) < 0 else (low, middle)
    return low, left(low)


def test_a_roof_of_two_right_triangles_has_the_figures_that_pencil_and_paper_give():
    # Rafters of 5-12-13 and 9-12-15. Each end is 24 × 10 + 12 × 11 + 120 + 54 = 546 ft².
    assert figures(Plan(36, 50, 10, 11, 5, 9)) == {
        "Ridge height": "20 ft",
        "Ridge from left": "24 ft",
        "Wall area": "2,142 ft²",
        "Roof area": "2,050 ft²",
        "Floor area": "1,800 ft²",
    }


def test_the_figures_match_bisection_and_the_areas_of_the_faces_that_are_drawn():
    for plan in [*EXTREMES, *plans(60)]:
        assert (plan.ridge_from_left, plan.ridge_height) == pytest.approx(peak(plan))
        faces = polygons(building(plan)[0])
        walls = [face for face in faces if min(y for _, y, _ in face) == 0]
        slopes = [face for face in faces if face not in walls]
        assert (len(walls), len(slopes)) == (4, 2)
        assert sum(map(heron, walls)) == pytest.approx(plan.wall_area)
        assert sum(map(heron, slopes)) == pytest.approx(plan.roof_area)


def test_a_ridge_on_the_wall_is_no_roof_and_the_reason_names_the_sides():
    plan = Plan(24, 40, 10, 16, 3, 4)
    assert not plan.has_roof
    assert "right eave is 6 ft above the left, and the left slope climbs only 6 ft" in why_no_roof(
        plan
    )
    assert [words for words, _, _ in fixes(plan)] == [
        "Increase width to 24.5 ft",
        "Raise left eave to 10.25 ft",
        "Lower right eave to 15.75 ft",
        "Steepen left pitch to 3.25 in 12",
    ]
    assert "left eave is 30 ft above the right" in why_no_roof(Plan(24, 40, 40, 10, 3, 4))


def test_every_remedy_makes_a_roof_and_one_step_less_would_not():
    for plan in plans(60, has_roof=False):
        assert peak(plan) is None
        assert len(fixes(plan)) >= 2
        for words, name, value in fixes(plan):
            back = 1 if words.startswith("Lower") else -1
            short = STOPS[name][STOPS[name].index(value) + back]
            assert peak(replace(plan, **{name: value}))
            assert peak(replace(plan, **{name: short})) is None


def strike(eye, ray, corners):
    """How far along the ray it meets a convex polygon, from either side (Möller and Trumbore)."""
    start = minus(eye, corners[0])
    for second, third in pairwise(corners[1:]):
        one, two = minus(second, corners[0]), minus(third, corners[0])
        p, q = cross(ray, two), cross(start, one)
        if abs(size := dot(one, p)) > 1e-12:
            u, v = dot(start, p) / size, dot(ray, q) / size
            if u >= 0 and v >= 0 and u + v <= 1 and dot(two, q) / size > 0:
                return dot(two, q) / size
    return None


def covers(corners, x, y):
    crossings = (
        x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
        for a, b in pairwise([*corners, corners[0]])
        if (a[1] > y) != (b[1] > y)
    )
    return sum(crossings) % 2


def test_at_every_spot_the_face_painted_last_is_the_one_that_a_ray_meets_first():
    random, seen = Random(1), set()
    for plan in [*EXTREMES, *plans(10)]:
        shapes = ground(plan) + building(plan)
        solid = [(shape.layer, face) for shape in shapes for face in polygons(shape)]
        for pitch in (0, 89, *(random.uniform(0, 60) for _ in range(4))):
            camera = viewpoint(plan, WIDTH, HEIGHT)
            camera.heading, camera.pitch = random.uniform(0, 360), pitch
            camera.zoom(random.choice([0.5, 1, 1.5, 100]))
            painted = project(shapes, camera, WIDTH, HEIGHT).faces[::-1]
            ahead = unit(minus(camera.target, camera.eye))
            right = unit(cross(ahead, (0, 1, 0)))
            up, focal = cross(right, ahead), HEIGHT / 2 / tan(radians(camera.fov / 2))
            for _ in range(8):
                # Aim within a face, hidden or not, so that small ones get their share of rays.
                a, b, c = random.choice(solid)[1][:3]
                s, t = random.uniform(0.1, 0.4), random.uniform(0.1, 0.4)
                aim = [p + s * (q - p) + t * (r - p) for p, q, r in zip(a, b, c, strict=True)]
                ray = minus(aim, camera.eye)
                ray = [p / dot(ray, ahead) for p in ray]
                x, y = WIDTH / 2 + focal * dot(ray, right), HEIGHT / 2 - focal * dot(ray, up)
                if not (0 < x < WIDTH and 0 < y < HEIGHT):
                    continue
                hits = [(far, n) for n, face in solid if (far := strike(camera.eye, ray, face))]
                nearest = min(hits)[0]
                layer = max(n for far, n in hits if far < nearest + 1e-6)
                _, corners, _, _, shape = next(face for face in painted if covers(face[1], x, y))
                depth = 1 / plane_at(corners, x, y)
                assert (shape.layer, depth) == (layer, pytest.approx(nearest, rel=1e-4)), plan
                seen.add(layer)
    assert seen >= {0, 1, 2, 3, 4, 5}


def plane_at(corners, x, y):
    """A projected face's third coordinate, 1/depth, which is linear across the picture."""
    first = corners[0]
    normals = (cross(minus(b, first), minus(c, first)) for b, c in pairwise(corners[1:]))
    nx, ny, nz = max(normals, key=lambda normal: abs(normal[2]))
    return first[2] - (nx * (x - first[0]) + ny * (y - first[1])) / nz


def test_the_whole_building_is_in_the_picture_from_every_side():
    for plan in [*EXTREMES, *plans(20)]:
        shell = building(plan)[0]
        for width, height in ((1000, 440), (360, 560)):
            camera = viewpoint(plan, width, height)
            for camera.heading in range(0, 360, 20):
                for _, corners, *_ in project(shell, camera, width, height).faces:
                    assert all(0 < x < width and 0 < y < height for x, y, _ in corners), plan


def test_ribs_trim_and_doors_lie_on_the_shell_and_never_stick_out():
    for plan in [*EXTREMES, *plans(40)]:
        for shape in building(plan):
            for x, y, z in shape.mesh.vertices:
                roof = min(
                    plan.left_eave + (plan.width / 2 + x) * plan.left_pitch / 12,
                    plan.right_eave + (plan.width / 2 - x) * plan.right_pitch / 12,
                )
                outside = max(abs(x) - plan.width / 2, abs(z) - plan.length / 2, y - roof, -y)
                assert outside == pytest.approx(0, abs=1e-6), plan
