"""Meshes, the camera and both painters, against geometry worked out another way."""

import math
import random
from itertools import pairwise, product
from xml.etree import ElementTree

import pytest

from mizzle.space import Camera, Grid, Mesh, Shape, box, paint_ascii, paint_svg, project, rotation
from mizzle.space.angles import angles
from mizzle.space.ascii import bresenham
from mizzle.space.vectors import add, apply, cross, dot
from support.rays import inside

SEEDS = range(12)
ELL = [(-1, -1, 0), (1, -1, 0), (1, 0, 0), (0, 0, 0), (0, 1, 0), (-1, 1, 0)]


def anywhere(rng, reach=1):
    return tuple(rng.uniform(-reach, reach) for _ in range(3))


def tangle(rng):
    """Triangles that pass through each other, and past a camera in their midst."""
    corners = [anywhere(rng, 2) for _ in range(18)]
    colors = [(k / 6, 0.5, 0.5) for k in range(6)]
    mesh = Mesh(corners, [range(k, k + 3) for k in range(0, 18, 3)], face_colors=colors)
    heading, pitch = rng.uniform(0, 360), rng.uniform(-80, 80)
    return mesh, Camera(heading=heading, pitch=pitch, distance=rng.choice([1, 5]), fov=90, near=0.3)


def traced(mesh, camera, x, y):
    """The nearest triangle along the ray through a pixel of a 200 × 200 picture."""
    turn = rotation(camera.heading, -camera.pitch)
    ray, eye, hits = apply(turn, (x / 100 - 1, 1 - y / 100, -1)), camera.eye, []
    for key, face in enumerate(mesh.faces):
        a, b, c = (add(mesh.vertices[i], eye, -1) for i in face)
        sides = [dot(ray, cross(p, q)) for p, q in ((a, b), (b, c), (c, a))]
        depth = dot(a, cross(b, c)) / sum(sides)
        if (min(sides) > 0 or max(sides) < 0) and depth >= camera.near:
            hits.append((depth, key))
    return min(hits)[1] if hits else None


def inked(grid):
    return [(x, y) for y, line in enumerate(grid.lines()) for x, c in enumerate(line) if c != " "]


def test_heading_pitch_and_bank_are_right_handed_turns_about_y_x_and_z():
    assert apply(rotation(heading=90), (0, 0, 1)) == pytest.approx((1, 0, 0))
    assert apply(rotation(pitch=90), (0, 1, 0)) == pytest.approx((0, 0, 1))
    assert apply(rotation(bank=90), (1, 0, 0)) == pytest.approx((0, 1, 0))
    assert apply(rotation(90, 90, 90), (1, 0, 0)) == pytest.approx((1, 0, 0))


@pytest.mark.parametrize("turn", [(10, 20, 30), (170, -100, 5), (40, 90, 25), (40, -90, 25)])
def test_angles_can_be_read_back_even_when_pointing_straight_up(turn):
    assert rotation(*angles(rotation(*turn))) == pytest.approx(rotation(*turn), abs=1e-9)


def test_a_trackball_turn_is_about_the_worlds_axes():
    shape = Shape(box(), heading=90)
    shape.turn(0, 90)
    assert apply(shape.matrix, (0, 1, 0)) == pytest.approx((0, 0, 1))


def test_twice_as_far_is_half_as_large_and_behind_is_nowhere():
    picture = project((), Camera(distance=2, fov=90), 400, 200)
    assert picture.locate((1, 1, 0)) == pytest.approx((250, 50))
    assert picture.locate((1, 1, -2)) == pytest.approx((225, 75))
    assert picture.locate((0, 0, 3)) is None


def test_only_the_faces_towards_the_camera_show_and_the_one_towards_the_lamp_is_brightest():
    faces = project(box(), Camera(heading=40, pitch=30), 99, 99, light=(0, 1, 0)).faces
    shades = {key: shade for key, _, _, shade, _ in faces}
    assert set(shades) == {1, 3, 5}
    assert max(shades, key=shades.get) == 3


@pytest.mark.parametrize("seed", SEEDS)
def test_the_depth_buffer_and_near_plane_agree_with_a_ray_tracer(seed):
    mesh, camera = tangle(random.Random(seed))
    grid = paint_ascii(project(Shape(mesh, two_sided=True, exact=False), camera, 200, 200), 40, 20)
    inks = {None: 0} | {key: grid.ink(rgb) for key, rgb in enumerate(mesh.face_colors)}
    centres = product(range(5, 200, 10), range(40))
    expected = [inks[traced(mesh, camera, 5 * column + 2.5, y)] for y, column in centres]
    assert any(expected)
    assert [cell & ~255 for cell in grid.cells] == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_by_default_a_small_mesh_has_the_nearest_face_on_top_at_every_point(seed):
    mesh, camera = tangle(random.Random(seed))
    faces = project(Shape(mesh, two_sided=True), camera, 200, 200).faces
    assert faces
    for x, y in product(range(3, 200, 10), repeat=2):
        top = next((key for key, corners, *_ in reversed(faces) if inside(corners, x, y)), None)
        assert top == traced(mesh, camera, x, y)


def test_the_cuts_of_an_exact_shape_are_not_outlined():
    wall = [(0.5, -2, -1), (0.5, 2, -1), (0.5, 0, 1)]
    mesh = Mesh(ELL + wall, [range(6), (6, 7, 8)])

    def outlined(exact):
        shape = Shape(mesh, two_sided=True, outline="#f00", exact=exact)
        drawing = paint_svg(project(shape, Camera(heading=30), 200, 200))
        red = [p for p, s in zip(drawing.polygons, drawing.strokes, strict=True) if s == 0xFF0000]
        paths = [p if len(p) == 2 else [*p, p[0]] for p in red]
        return sum(math.dist(a[:2], b[:2]) for path in paths for a, b in pairwise(path))

    assert outlined(True) == pytest.approx(outlined(False))
    assert outlined(True) > 400


@pytest.mark.parametrize("wire", [False, True, "front"])
def test_nothing_explodes_as_a_cube_passes_the_viewer(wire):
    camera = Camera(distance=5, near=0.1)
    for step in range(60):
        cube = Shape(box(), position=(1.2, 0, step / 8), wire=wire, two_sided=True)
        picture = project(cube, camera, 400, 200)
        corners = [corner for mark in picture.primitives for corner in mark[1]]
        assert all(x > 200 and 0 < nearness <= 10.0001 for x, _, nearness in corners)
        cells = inked(paint_ascii(picture, 80, 20))
        assert all(x >= 40 for x, _ in cells)
        assert cells or step > 25
    assert not corners


def test_bresenham_lines_are_unbroken_and_within_half_a_cell_of_the_true_line():
    for across, down in product(range(-13, 14), repeat=2):
        cells, longer = bresenham(across, down), max(abs(across), abs(down))
        assert (cells[0], cells[-1], len(cells)) == ((0, 0), (across, down), longer + 1)
        assert all(math.dist(a, b) < 1.5 for a, b in pairwise(cells))
        assert all(abs(x * down - y * across) <= longer / 2 for x, y in cells)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_line_that_leaves_the_grid_is_cut_and_never_wraps(seed):
    rng = random.Random(seed)
    way = anywhere(rng, 500)
    line = Mesh([way, add((0, 0, 0), way, -1)], lines=[(0, 1)])
    cells = inked(paint_ascii(project(line, Camera(), 61, 61), 61, 61))
    assert cells
    assert all(
        abs((x - 30) * way[1] + (y - 30) * way[0]) < 2 * math.hypot(*way[:2]) for x, y in cells
    )


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("start", range(6))
def test_the_notch_of_a_concave_face_stays_empty_wherever_its_corners_start(start, exact):
    shape = Shape(Mesh(ELL[start:] + ELL[:start], [range(6)]), glyph="#", exact=exact)
    grid = paint_ascii(project(shape, Camera(distance=1, fov=90), 40, 40), 8, 4)
    assert str(grid) == "####\n####\n########\n########"


def test_a_square_is_square_whatever_the_shape_of_a_cell():
    for columns, rows in ((80, 40), (80, 80), (100, 25)):
        xs, ys = zip(
            *inked(paint_ascii(project(box(2), Camera(), 99, 99), columns, rows)), strict=True
        )
        assert len(set(xs)) / columns == pytest.approx(len(set(ys)) / rows, abs=0.05)


def test_copies_look_like_separate_shapes():
    rng, look = random.Random(1), {"heading": 20, "pitch": 50, "bank": 9, "scale": 0.5}
    places = [anywhere(rng, 5) for _ in range(60)]
    apart = [Shape(box(), position=place, **look) for place in places]
    files = [
        paint_svg(project(shapes, Camera(), 300, 200)).svg()
        for shapes in (apart, Shape(box(), copies=places, **look))
    ]
    assert files[0] == files[1]
    assert files[0].count("<polygon") > 6


def test_a_lower_layer_is_beneath_even_when_it_is_nearer():
    near = Shape(box(), position=(0, 0, 2), layer=-1, glyph="n")
    far = Shape(box(), glyph="f")
    picture = project([far, near], Camera(), 90, 90)
    assert [face[4] for face in picture.faces] == [near, far]
    assert paint_ascii(picture, 9, 9).lines()[4][4] == "f"


@pytest.mark.parametrize("size", [1e-40, 1e-6, 1, 1e9, 1e90])
def test_a_fitted_model_of_any_size_fills_the_picture_from_every_angle(size):
    mesh = Mesh([add((900 * size, 0, 0), v, size) for v in box(1, 2, 3).vertices], box().faces)
    camera = Camera()
    camera.fit(mesh)
    for _ in range(12):
        camera.orbit(37, 7)
        seen = [c for face in project(mesh, camera, 100, 300).faces for c in face[1]]
        assert all(0 < x < 100 and 100 < y < 200 for x, y, _ in seen)
        assert max(math.hypot(x - 50, y - 150) for x, y, _ in seen) > 30


def test_orbit_and_zoom_keep_to_their_limits():
    camera = Camera(min_pitch=5, min_distance=2, max_distance=9)
    camera.orbit(10, -50)
    camera.zoom(100)
    assert (camera.heading, camera.pitch, camera.distance) == (10, 5, 2)


def test_the_svg_file_stands_alone_and_keeps_text_as_text():
    cube = Shape(box(), color="#f80", outline="#000", lit=False)
    drawing = paint_svg(project(cube, Camera(heading=30, pitch=30), 300, 200))
    drawing.label(5, 5, "<b> & 9°")
    root = ElementTree.fromstring(drawing.svg("#fff", "</title>\0"))
    assert (root.tag, root.get("viewBox")) == ("{http://www.w3.org/2000/svg}svg", "0 0 300 200")
    paints = [(each.get("fill"), each.get("stroke")) for each in root.findall("{*}polygon")]
    assert paints == [("#ff8800", "#000000")] * 3
    assert root.find("{*}text").text == "<b> & 9°"


def test_text_is_cut_at_the_edges_and_keeps_its_colour_on_a_page_and_in_a_terminal():
    grid = Grid(4, 2)
    grid.write(-1, 0, "abcdefg")
    grid.write(9, 0, "gone")
    grid.center(1, "hi", "#f00")
    assert grid.lines() == ["bcde", " hi "]
    assert grid.plates() == [(None, "bcde\n"), ((1, 0, 0), "\n hi")]
    assert grid.ansi() == "bcde\n \x1b[38;2;255;0;0mhi\x1b[39m"


def test_faces_with_no_area_and_meshes_with_no_faces_draw_nothing():
    flat = Mesh([(0, 0, 0), (1, 0, 0), (2, 0, 0)], [(0, 1, 2), (0, 0, 0)])
    assert project([flat, Mesh([], [])], Camera(), 9, 9).primitives == []


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Mesh([(0, 0, 0)], [(0, 0, 1)]), r"faces\[0\] must be three or more indices"),
        (lambda: Mesh([(0, math.nan, 0)]), "each of vertices must be three finite numbers"),
        (lambda: Mesh(ELL, [range(6)], ["#fff"]), "colors must have one for each vertex"),
        (lambda: Shape(box(), color="url(x)"), "color must be a colour such as"),
        (lambda: Camera(distance=0), "distance must be a finite number above 0"),
        (lambda: Grid(9, 9).write(0, 0, "\x1b[2J"), "text must be printable ASCII"),
    ],
)
def test_bad_input_is_named(make, message):
    with pytest.raises(ValueError, match=message):
        make()
