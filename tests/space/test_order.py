"""What the SVG painter puts on top is what a ray from the eye meets first."""

import random
from math import cos, dist, sin, tau
from pathlib import Path

import pytest

from gallery.scenes.model.knot import knot
from mizzle.space import Camera, Mesh, Shape, box, bsp, load_obj, paint_ascii, paint_svg, project
from support.rays import ball, joined, sheet, table, torus, triangles, wrong_share

SAMPLES = Path(__file__).parents[3] / "shared/data/obj"
EDGE_ON = 0.003
"""Faces that are warped, or nearly edge-on, may disagree with a ray along an outline."""


def anywhere(rng, reach=1):
    return tuple(rng.uniform(-reach, reach) for _ in range(3))


def worst(shapes, seed=0, views=4):
    rng, camera, shares = random.Random(seed), Camera(), []
    for _ in range(views):
        camera.fit(shapes)
        camera.heading, camera.pitch = rng.uniform(0, 360), rng.uniform(-90, 90)
        camera.zoom(rng.choice([1, 1.5, 9]))
        shares.append(wrong_share(shapes, camera, step=15))
    return max(shares)


def soup(rng, count):
    places = [anywhere(rng) for _ in range(count)]
    corners = [[a + rng.uniform(-0.3, 0.3) for a in at] for at in places for _ in range(3)]
    return Mesh(corners, [range(k, k + 3) for k in range(0, len(corners), 3)])


def inside_out(mesh, keys=None):
    return Mesh(
        mesh.vertices, [f[::-1] if not keys or k in keys else f for k, f in enumerate(mesh.faces)]
    )


def pipe(sides):
    return sheet(sides, 1, lambda u, v: (cos(tau * u), sin(tau * u), 6 * v - 3))


SCENES = {
    "a table": table,
    "balls on a slab": lambda: (
        [(box(6, 0.2, 6), (0, -0.6, 0))]
        + [(ball(0.5, 24), (x, 0, x / 2)) for x in (-2, -0.9, 0.2, 2)]
    ),
    "a ball in a ball": lambda: [(ball(1, 24), (0, 0, 0)), (ball(0.8, 20), (0.9, 0.3, 0))],
    "a thin shell": lambda: [(ball(1, 24), (0, 0, 0)), (ball(0.98, 18), (0, 0, 0))],
    "a bar through a ring": lambda: [
        (triangles(torus(40, 16)), (0, 0, 0)),
        (box(7, 0.4, 1), (0, 0, 0)),
    ],
}


@pytest.mark.parametrize("name", SCENES)
def test_the_order_is_right_as_one_mesh_and_as_several_shapes(name):
    placed = SCENES[name]()
    assert worst([Shape(joined(*placed))], 1) <= EDGE_ON
    assert worst([Shape(mesh, position=place) for mesh, place in placed], 2) <= EDGE_ON


@pytest.mark.parametrize("seed", range(12))
def test_the_order_is_right_for_boxes_and_balls_thrown_together(seed):
    rng, shapes = random.Random(seed), []
    for _ in range(7):
        sides = [rng.choice([0.05, 0.5, 1, 3]) for _ in range(3)]
        heading, pitch, bank = anywhere(rng, rng.choice([0, 180]))
        shape = Shape(rng.choice([box(*sides), box(*sides), ball(0.6, 8)]), position=anywhere(rng))
        shape.heading, shape.pitch, shape.bank, shape.scale = (
            heading,
            pitch,
            bank,
            rng.uniform(0.5, 2),
        )
        shape.copies = rng.choice([None, [anywhere(rng, 2) for _ in range(3)]])
        shapes.append(shape)
    assert worst(shapes, seed, views=2) == 0


@pytest.mark.parametrize("seed", range(3))
def test_the_order_is_right_for_hundreds_of_crossing_triangles(seed):
    assert worst([Shape(soup(random.Random(seed), 300), two_sided=True)], seed) <= EDGE_ON


def test_the_order_is_right_for_long_thin_faces():
    mesh = joined((pipe(300), (0, 0, 0)), (pipe(200), (0.8, 0.3, 1)))
    assert worst([Shape(mesh, two_sided=True)], views=2) <= EDGE_ON


def test_the_order_is_right_for_a_small_model_on_a_vast_ground():
    mesh = joined((box(900, 1, 900), (0, -2, 0)), *SCENES["a ball in a ball"]())
    camera = Camera(heading=60, pitch=20, distance=4)
    faces = project(mesh, camera, 600, 600).faces
    balls = [(key - 6, corners, *rest) for key, corners, *rest in faces if key >= 6]
    alone = Shape(joined(*SCENES["a ball in a ball"]()))
    assert wrong_share([alone], camera, faces=[(*face[:4], alone) for face in balls]) <= EDGE_ON


def test_three_sticks_that_hide_each_other_in_a_circle_are_each_on_top_once():
    sticks = [
        Shape(box(4, 0.3, 0.05), position=(0.7 * sin(tau * k / 3), 0, 0.7 * cos(tau * k / 3)))
        for k in range(3)
    ]
    for k, stick in enumerate(sticks):
        stick.heading, stick.bank = 120 * k, 12
    assert wrong_share(sticks, Camera(pitch=70, distance=7), step=4) == 0


def test_the_ray_cast_notices_a_table_that_is_only_sorted():
    assert worst([Shape(joined(*table()), exact=False)], views=8) > 0.01


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the public samples are not here")
@pytest.mark.parametrize("path", sorted(SAMPLES.rglob("*.obj")), ids=lambda path: path.name)
def test_the_order_is_right_for_a_sample(path):
    mesh = load_obj(path.read_text("utf-8"))
    assert worst([Shape(mesh, two_sided=not mesh.closed)], 3) <= EDGE_ON


@pytest.mark.parametrize("make", [knot, lambda: torus(125, 64)])
def test_a_smooth_model_is_right_with_no_cut(make):
    shape = Shape(make())
    keys = [face[0] for face in project(shape, Camera(heading=50, distance=12), 600, 600).faces]
    assert len(keys) == len(set(keys)) > 400
    assert worst([shape], views=2) <= EDGE_ON


def test_shapes_that_only_touch_are_not_cut():
    blocks = Shape(box(), copies=[(x, y, z) for x in range(3) for y in range(3) for z in range(3)])
    floor = Shape(box(9, 1, 9), position=(0, -1, 0))
    camera = Camera(heading=35, pitch=30, distance=20)
    assert len(project([blocks, floor], camera, 600, 600).faces) == 3 * 28
    assert worst([blocks, floor]) == 0


@pytest.mark.parametrize("one_mesh", [False, True])
def test_of_faces_in_one_plane_the_later_is_on_top(one_mesh):
    def panel(x, size):
        return Mesh([(x, 0, 0), (x + size, 0, 0), (x + size, size, 0), (x, size, 0)], [range(4)])

    wall, door = panel(-1, 2), panel(0.5, 0.4)
    both = [joined((wall, (0, 0, 0)), (door, (0, 0, 0)))] if one_mesh else [wall, door]
    for heading in range(-80, 81, 20):
        faces = project(both, Camera(heading=heading, pitch=20, distance=9), 600, 600).faces
        heights = [dist(corners[0][:2], corners[3][:2]) for _, corners, *_ in faces]
        assert len(heights) == 2
        assert heights[0] > heights[1]


@pytest.mark.parametrize("one_mesh", [False, True])
def test_a_line_through_a_wall_is_drawn_before_it_and_after_it(one_mesh):
    points = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0), (0, 0, -1), (0, 0, 1)]
    both = [Mesh(points, lines=[(4, 5)]), Mesh(points, [range(4)])]
    shapes = Mesh(points, [range(4)], lines=[(4, 5)]) if one_mesh else both
    drawing = paint_svg(project(shapes, Camera(heading=30), 600, 600))
    assert list(map(len, drawing.polygons)) == [2, 4, 2]
    assert drawing.polygons[2][0][:2] == pytest.approx((300, 300))


def test_cutting_stops_at_its_limit_and_every_face_is_still_drawn(monkeypatch):
    monkeypatch.setattr(bsp, "SPARE_PIECES", 0)
    monkeypatch.setattr(bsp, "PIECES_EACH", 1)
    shape = Shape(soup(random.Random(0), 600), two_sided=True)
    keys = [face[0] for face in project(shape, Camera(), 600, 600).faces]
    assert len(set(keys)) == 600
    assert len(keys) < 1300


@pytest.mark.parametrize("keys", [None, {0, 3}, {1, 2, 4, 5}])
@pytest.mark.parametrize("welded", [True, False])
def test_a_closed_part_looks_the_same_however_it_is_wound(keys, welded):
    def painted(part):
        if not welded:
            corners = [part.vertices[i] for face in part.faces for i in face]
            part = Mesh(corners, [range(k, k + 4) for k in range(0, 24, 4)])
        mesh = joined((box(2), (-1, 0, 0)), (part, (0.5, 0, 0)))
        picture = project(mesh, Camera(heading=50, pitch=20, distance=7), 300, 300)
        assert mesh.closed
        shades = {(key, round(shade, 9)) for key, _, _, shade, _ in picture.faces}
        return str(paint_ascii(picture, 60, 30)), shades

    assert painted(inside_out(box(), keys)) == painted(box())


def test_a_room_shows_from_within_and_an_open_part_keeps_its_winding():
    room = inside_out(box(20))
    assert [face[0] for face in project(room, Camera(), 99, 99).faces if face[0] == 4] == [4]
    cutaway = Mesh(room.vertices, room.faces[1:])
    assert not cutaway.closed
    assert {face[0] for face in project(cutaway, Camera(distance=99), 99, 99).faces} == {0, 1, 2, 3}


@pytest.mark.parametrize("exact", [True, False])
def test_exact_is_accepted_for_a_mesh_of_any_size(exact):
    assert project(Shape(torus(40, 30), exact=exact), Camera(distance=12), 99, 99).faces


@pytest.mark.parametrize("fov", [10, 40, 100])
def test_zooming_stops_outside_a_fitted_model(fov):
    camera = Camera(fov=fov, heading=45, pitch=35)
    camera.fit(box(), margin=1)
    camera.zoom(1000)
    assert camera.distance > box().radius
    assert paint_ascii(project(box(), camera, 99, 99), 9, 9).lines()[4][4] != " "


def test_a_picture_keeps_a_shape_as_it_was():
    shape = Shape(box())
    before, kept = (project(shape, Camera(), 99, 99) for _ in range(2))
    file = paint_svg(before).svg()
    shape.heading, shape.position, shape.color, shape.mesh = 40, (1, 0, 0), "#f00", box(2)
    assert paint_svg(kept).svg() == file
