"""Vectors and rotations as plain tuples. Space is right-handed, y is up, angles are degrees."""

Vector = tuple[float, float, float]
Matrix = tuple[float, ...]
"""Nine numbers, by rows."""
Bounds = tuple[Vector, Vector]
"""The lowest and the highest x, y and z."""


def multiply(first: Matrix, second: Matrix) -> Matrix:
    """The rotation that does `second`, then `first`."""
    columns = transpose(second)
    return (*apply(columns, first[:3]), *apply(columns, first[3:6]), *apply(columns, first[6:]))


def transpose(matrix: Matrix) -> Matrix:
    """For a rotation, its inverse."""
    return matrix[0::3] + matrix[1::3] + matrix[2::3]


def apply(matrix: Matrix, vector: tuple[float, ...]) -> Vector:
    a, b, c, d, e, f, g, h, i = matrix
    x, y, z = vector
    return a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z


def add(a: Vector, b: Vector, times: float = 1) -> Vector:
    return a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def lerp(a: Vector, b: Vector, fraction: float) -> Vector:
    return add(a, add(b, a, -1), fraction)


def bounds(points: list[Vector]) -> Bounds:
    xs, ys, zs = zip(*points, strict=True)
    return (min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs))


def bounds_center(points: list[Vector]) -> Vector:
    x, y, z = ((low + high) / 2 for low, high in zip(*bounds(points), strict=True))
    return x, y, z
