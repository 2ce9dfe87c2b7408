"""A ray cast to hold the painters to, and models to cast it at."""

from itertools import pairwise, product
from math import cos, pi, radians, sin, tan, tau

from mizzle.space import Mesh, box, project, rotation
from mizzle.space.vectors import add, apply, cross, dot, transpose

SIZE = 600


def inside(corners, x, y):
    edges = pairwise([*corners, corners[0]])
    crossed = [(a, b) for a, b in edges if (a[1] > y) != (b[1] > y)]
    return sum(x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) for a, b in crossed) % 2


def samples(corners, step):
    """The points of a lattice that are in the box round some pixels."""
    ranges = [
        range(max(0, int(min(axis) // step)), min(SIZE // step, int(max(axis) // step) + 1))
        for axis in list(zip(*corners, strict=True))[:2]
    ]
    return [(x * step + 0.37, y * step + 0.61) for x, y in product(*ranges)]


def cast(shapes, camera, step):
    """For each sample, the depth at which its ray meets each face, whichever way that is turned."""
    turn, eye = transpose(rotation(camera.heading, -camera.pitch)), camera.eye
    focal, hits = SIZE / 2 / tan(radians(camera.fov / 2)), {}
    for shape in shapes:
        matrix = shape.matrix
        for place in shape.places:
            world = [add(place, apply(matrix, v), shape.scale) for v in shape.mesh.vertices]
            seen = [apply(turn, add(point, eye, -1)) for point in world]
            for key, face in enumerate(shape.mesh.faces):
                a, *rest = points = [seen[i] for i in face]
                flat = [(SIZE / 2 - focal * x / z, SIZE / 2 + focal * y / z) for x, y, z in points]
                for x, y in samples(flat, step):
                    ray = ((x - SIZE / 2) / focal, (SIZE / 2 - y) / focal, -1)
                    for b, c in pairwise(rest):
                        sides = [dot(ray, cross(p, q)) for p, q in ((a, b), (b, c), (c, a))]
                        if (min(sides) > 0 or max(sides) < 0) and inside(flat, x, y):
                            depth = dot(a, cross(b, c)) / sum(sides)
                            hits.setdefault((x, y), []).append((depth, shape, key))
    return hits


def wrong_share(shapes, camera, step=9, faces=None):
    """Of the rays that meet something, the share whose top polygon is not the nearest face."""
    top = {}
    for key, corners, _, _, shape in faces or project(shapes, camera, SIZE, SIZE).faces:
        top |= {at: (shape, key) for at in samples(corners, step) if inside(corners, *at)}
    hits, wrong = cast(shapes, camera, step), 0
    for at, met in hits.items():
        nearest = min(depth for depth, _, _ in met)
        wrong += top.get(at) not in [hit[1:] for hit in met if hit[0] <= nearest * (1 + 1e-5)]
    assert len(hits) > 20
    return (wrong + len(top.keys() - hits.keys())) / len(hits)


def sheet(around, across, point):
    """Four-sided faces over `point(u, v)`, with each from 0 to 1."""
    corners = product(range(around + 1), range(across + 1))
    vertices = [tuple(round(c, 9) for c in point(i / around, j / across)) for i, j in corners]
    starts = [i * (across + 1) + j for i, j in product(range(around), range(across))]
    return Mesh(vertices, [(k, k + across + 1, k + across + 2, k + 1) for k in starts])


def ball(radius, around=16):
    def point(u, v):
        ring = radius * sin(pi * v)
        return ring * cos(tau * u), ring * sin(tau * u), -radius * cos(pi * v)

    return sheet(around, around // 2, point)


def torus(around, across):
    def point(u, v):
        reach = 2 + cos(tau * v)
        return reach * cos(tau * u), reach * sin(tau * u), sin(tau * v)

    return sheet(around, across, point)


def triangles(mesh):
    return Mesh(mesh.vertices, [(f[0], b, c) for f in mesh.faces for b, c in pairwise(f[1:])])


def joined(*placed):
    """One mesh from pairs of a mesh and its place."""
    vertices, faces = [], []
    for mesh, place in placed:
        faces += [[len(vertices) + i for i in face] for face in mesh.faces]
        vertices += [add(vertex, place) for vertex in mesh.vertices]
    return Mesh(vertices, faces)


def table():
    legs = [(box(0.2, 1.4, 0.2), (x, -0.75, z)) for x in (-1.6, 1.6) for z in (-0.8, 0.8)]
    return [(box(4, 0.1, 2.4), (0, 0, 0)), *legs]


def obj_text(mesh):
    lines = ["v {} {} {}".format(*vertex) for vertex in mesh.vertices]
    return "\n".join(lines + ["f " + " ".join(str(i + 1) for i in face) for face in mesh.faces])
