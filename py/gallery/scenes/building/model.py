"""A plan as shapes. Needs no browser.

The shell is convex, so the faces turned to the camera never overlap. Ribs, trim and doors lie
flat on it, each in a layer above the last. That makes the order right from every angle.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from math import hypot
from typing import Any

from gallery.scenes.building.plan import Plan, feet
from mizzle.space import Camera, Mesh, Shape

Point = tuple[float, float, float]
Outline = list[tuple[float, float]]
# Maps (u, v) on a wall or a slope, as seen from outside, to a point in the world.
Surface = Callable[[float, float], Point]
Patch = tuple[list[Point], str]

WALL, WALL_RIB, ROOF, ROOF_RIB = "#eef1fa", "#d0d6e8", "#6683c0", "#8aa4d8"
TRIM, DOOR, SLAT, LAMP = "#35436b", "#e39a78", "#c27c60", "#f3cf8a"
LAWN, GRID, APRON, RULE = "#131e3d", "#1f2c52", "#2b3860", "#8fa0c9"
EDGE, RIB = 0.5, 0.1


def building(plan: Plan) -> list[Shape]:
    shell: list[Patch] = []
    ribs: list[Patch] = []
    trim: list[Patch] = []
    for surface, top, color, rib in _surfaces(plan):
        span = top[-1][0]
        shell.append(_patch(surface, [(0, 0), (span, 0), *reversed(top)], color))
        count = round(span / max(2.5, max(plan.width, plan.length) / 40))
        for k in range(1, count):
            ribs.append(_patch(surface, _vertical_strip(top, span * k / count - RIB, 2 * RIB), rib))
        edges = [_vertical_strip(top, 0, EDGE), _vertical_strip(top, span - EDGE, EDGE)]
        if color == WALL:
            edges += [
                [(u, v - EDGE), (s, t - EDGE), (s, t), (u, v)] for (u, v), (s, t) in pairwise(top)
            ]
            edges.append(_rectangle(0, 0, span, EDGE))
        else:
            edges.append(_rectangle(0, max(0, top[0][1] - EDGE), span, min(EDGE, top[0][1])))
        trim += [_patch(surface, edge, TRIM if color == WALL else ROOF_RIB) for edge in edges]

    frames, doors, slats, panes = _openings(plan)
    return [
        _shape(shell, layer=0),
        _shape(ribs, layer=1),
        _shape(trim + frames, layer=2),
        _shape(doors, layer=3),
        _shape(slats, layer=4),
        _shape(panes, layer=5, lit=False),
    ]


def ground(plan: Plan) -> list[Shape]:
    """A plot ruled in squares of ten feet, a concrete apron, and a dimension line on each side."""
    gap = _margin(plan)
    x, z = plan.width / 2, plan.length / 2
    far_x, far_z = x + 2 * gap, z + 2 * gap
    grid = [((at, -far_z), (at, far_z)) for at in _grid_lines(-x, far_x)]
    grid += [((-far_x, at), (far_x, at)) for at in _grid_lines(z, far_z)]
    rules = []
    for side in (-1, 1):
        out_x, out_z, tick = side * (x + gap), side * (z + gap), gap / 5
        rules += [((-x, out_z), (x, out_z)), ((out_x, -z), (out_x, z))]
        rules += [((end, out_z - tick), (end, out_z + tick)) for end in (-x, x)]
        rules += [((out_x - tick, end), (out_x + tick, end)) for end in (-z, z)]
    return [
        _slab(far_x, far_z, LAWN, layer=-4),
        _lines(grid, GRID, layer=-3),
        _slab(x + gap / 2, z + gap / 2, APRON, layer=-2),
        _lines(rules, RULE, layer=-1),
    ]


def viewpoint(plan: Plan, width: float, height: float) -> Camera:
    """A three-quarter view that fills a picture. It cannot go indoors or under the ground."""
    tall = plan.ridge_height if plan.has_roof else 0
    gap = 4 * _margin(plan)
    reach = hypot(plan.width + gap, plan.length + gap) / 2
    short = min(width, height)
    distance = 4 * short * max(1.06 * reach / width, (0.44 * reach + 0.55 * tall) / height)
    walls = hypot(plan.width / 2, plan.length / 2, 0.9 * tall)
    distance = max(distance, 2 * walls)
    return Camera(
        target=(0, max(0.1 * tall, 0.5 * tall - 0.13 * reach), 0),
        heading=36,
        pitch=17,
        distance=distance,
        fov=28,
        min_pitch=0,
        min_distance=1.2 * walls,
        max_distance=3 * distance,
    )


def captions(plan: Plan, eye: Point) -> Iterator[tuple[Point, str]]:
    """The middle of each dimension line that is on the viewer's side, and its words."""
    gap = _margin(plan)
    x, z = plan.width / 2 + gap, plan.length / 2 + gap
    side, name = (1, "front") if eye[2] >= 0 else (-1, "back")
    yield (0, 0, side * z), f"{name} · {feet(plan.width)}"
    side, name = (1, "right") if eye[0] >= 0 else (-1, "left")
    yield (side * x, 0, 0), f"{name} · {feet(plan.length)}"


def _wall(plan: Plan, name: str, u: float, v: float) -> Point:
    x, z = plan.width / 2, plan.length / 2
    return {
        "front": (u - x, v, z),
        "back": (x - u, v, -z),
        "left": (-x, v, u - z),
        "right": (x, v, z - u),
    }[name]


def _surfaces(plan: Plan) -> Iterator[tuple[Surface, Outline, str, str]]:
    """Each wall and slope: where it is, its top edge from left to right, and its two colours."""
    width, length, ridge = plan.width, plan.length, plan.ridge_from_left
    gable = [(0, plan.left_eave), (ridge, plan.ridge_height), (width, plan.right_eave)]
    yield partial(_wall, plan, "front"), gable, WALL, WALL_RIB
    yield partial(_wall, plan, "back"), [(width - u, v) for u, v in gable[::-1]], WALL, WALL_RIB
    for side, eave, run in (
        ("left", plan.left_eave, ridge),
        ("right", plan.right_eave, width - ridge),
    ):
        yield partial(_wall, plan, side), [(0, eave), (length, eave)], WALL, WALL_RIB
        yield partial(_slope, plan, side), [(0, run), (length, run)], ROOF, ROOF_RIB


def _slope(plan: Plan, side: str, u: float, v: float) -> Point:
    x, _, z = _wall(plan, side, u, 0)
    x += v if side == "left" else -v
    return x, plan.height_at(x + plan.width / 2), z


def _openings(plan: Plan) -> tuple[list[Patch], list[Patch], list[Patch], list[Patch]]:
    """Frames, doors, slats and panes. They give the building its scale."""
    frames, doors, slats, panes = [], [], [], []

    def framed(wall: str, u: float, v: float, wide: float, high: float, color: str) -> Patch:
        surface = partial(_wall, plan, wall)
        sill = max(0, v - 0.3)
        outline = _rectangle(u - 0.3, sill, wide + 0.6, v + high + 0.3 - sill)
        frames.append(_patch(surface, outline, TRIM))
        return _patch(surface, _rectangle(u, v, wide, high), color)

    wide = min(plan.width * 0.45, 24)
    left = (plan.width - wide) / 2
    high = min(plan.height_at(left) - 2, plan.height_at(left + wide) - 2, 16, wide * 1.4)
    doors += [framed("front", left, 0, wide, high, DOOR)]
    doors += [framed("back", plan.width / 2 - 1.5, 0, 3, 6.7, DOOR)]
    for k in range(1, 7):
        slat = _rectangle(left, high * k / 7, wide, 0.12)
        slats.append(_patch(partial(_wall, plan, "front"), slat, SLAT))
    bays = max(1, int(plan.length / 14))
    for wall in ("left", "right"):
        for k in range(bays):
            middle = plan.length * (k + 0.5) / bays
            panes += [framed(wall, middle + u, 3.7, 2.1, 3, LAMP) for u in (-2.2, 0.1)]
    return frames, doors, slats, panes


def _vertical_strip(top: Outline, left: float, wide: float) -> Outline:
    """A strip from the foot of a surface to its top edge, which may peak within the strip."""

    def height(at: float) -> float:
        return min(v + (at - u) * (t - v) / (s - u) for (u, v), (s, t) in pairwise(top))

    right = left + wide
    peak = [(u, v) for u, v in top[1:-1] if left < u < right]
    return [(left, 0), (right, 0), (right, height(right)), *peak, (left, height(left))]


def _rectangle(u: float, v: float, wide: float, high: float) -> Outline:
    return [(u, v), (u + wide, v), (u + wide, v + high), (u, v + high)]


def _patch(surface: Surface, outline: Outline, color: str) -> Patch:
    return [surface(u, v) for u, v in outline], color


def _shape(patches: list[Patch], **options: Any) -> Shape:
    vertices: list[Point] = []
    faces = []
    for corners, _ in patches:
        faces.append(tuple(range(len(vertices), len(vertices) + len(corners))))
        vertices += corners
    return Shape(Mesh(vertices, faces, face_colors=[color for _, color in patches]), **options)


def _slab(x: float, z: float, color: str, layer: int) -> Shape:
    corners: list[Point] = [(-x, 0, z), (x, 0, z), (x, 0, -z), (-x, 0, -z)]
    return _shape([(corners, color)], layer=layer, lit=False)


def _lines(ends: list[Any], color: str, layer: int) -> Shape:
    vertices = [(x, 0, z) for line in ends for x, z in line]
    pairs = [(k, k + 1) for k in range(0, len(vertices), 2)]
    return Shape(Mesh(vertices, [], lines=pairs), color=color, layer=layer)


def _margin(plan: Plan) -> float:
    return 2 + max(plan.width, plan.length) / 16


def _grid_lines(start: float, limit: float) -> list[float]:
    """Every tenth foot from `start`, either way, short of ±`limit`."""
    return [at for k in range(-40, 41) if abs(at := start + 10 * k) < limit]
