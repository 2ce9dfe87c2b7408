"""Box2D 3, in WebAssembly. This file alone knows its names, its metres and its radians."""

import codecs
import functools
import pkgutil
import struct
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import compress
from math import cos, degrees, pi, radians, sin
from typing import Any, Literal, NamedTuple

from mizzle.browser import page
from mizzle.physics.outlines import Outline, Point, area, convex_parts

PUBLISHED = "https://cdn.jsdelivr.net/npm/box2d3-wasm@5.2.0/build/dist/es/compat/"

METRE = 20.0
"""Pixels. Box2D lets shapes overlap by 5 mm, and its margins make more pairs if this is larger."""

CONTACT_HERTZ, CONTACT_DAMPING, PUSH_OUT_SPEED = 120, 10, 200.0
TOP_SPEED = 100_000.0
ROLLING_RESISTANCE = 0.05
"""As a share of the friction. Without any, a ball would roll for ever."""

THINNEST = 0.5
MOST_CORNERS = 8
SOLID, SENSOR = 1, 2

Motion = Literal["static", "kinematic", "dynamic"]
JointKind = Literal["Distance", "Revolute", "Prismatic", "Weld", "Motor"]
Pair = tuple[int, int]
"""Two shapes, by their ids."""


class Material(NamedTuple):
    friction: float
    bounce: float
    sensor: bool = False
    group: int = 0
    """Shapes with the same group, other than 0, pass through each other."""
    heard: bool = False


@functools.cache
def library() -> Any:
    """Its module starts asynchronously, and Mizzle's calls do not. So it is run as a function."""
    js, ffi = page.window(), page.ffi()
    source = _file("Box2D.compat.mjs").decode()
    for module_only, plain in (
        ("import.meta.url", "location.href"),
        ("wasmExports = await (createWasm());", "createWasm();"),
        ("export default Box2D;", "return Box2D;"),
    ):
        source = source.replace(module_only, plain)
    code = js.WebAssembly.Module.new(ffi.to_js(_file("Box2D.compat.wasm")))
    exports = js.Object.new()
    with ExitStack() as undo:
        exports.instantiateWasm = page.proxy(
            undo, lambda imports, done: done(js.WebAssembly.Instance.new(code, imports))
        )
        js.Function(source)()(exports)
    return exports


def _file(name: str) -> bytes:
    """A plain clone has no copy beside this file, and takes Pyodide from the same host."""
    try:
        return pkgutil.get_data(__package__, name) or b""
    except OSError:
        request = page.window().XMLHttpRequest.new()
        request.open("GET", PUBLISHED + name, False)
        request.overrideMimeType("text/plain; charset=x-user-defined")
        with suppress(page.ffi().JsException):  # With no connection, its status stays 0.
            request.send()
        if request.status != 200:
            raise RuntimeError(f"{name} could not be downloaded: reload the page") from None
        return codecs.utf_16_le_encode(request.responseText)[0][::2]


class _Scratch:
    """Each object that crosses into Box2D must be freed by hand, so these few serve every call."""

    def __init__(self) -> None:
        b2 = library()
        self.first, self.second, self.rotation = b2.b2Vec2.new(), b2.b2Vec2.new(), b2.b2Rot.new()
        self.body, self.shape = b2.b2DefaultBodyDef(), b2.b2DefaultShapeDef()
        self.position, self.facing = self.body.position, self.body.rotation
        self.circle, self.capsule = b2.b2Circle.new(), b2.b2Capsule.new()
        self.frame, self.query = b2.b2Transform.new(), b2.b2DefaultQueryFilter()
        self.query.maskBits = SOLID
        self.material: Material | None = None

    def use(self, material: Material) -> None:
        if material != self.material:
            self.material, shape = material, self.shape
            shape.material.friction, shape.material.restitution = material[:2]
            shape.material.rollingResistance = ROLLING_RESISTANCE * material.friction
            shape.isSensor, shape.filter.groupIndex = material.sensor, -material.group
            shape.filter.categoryBits = SENSOR if material.sensor else SOLID
            shape.enableContactEvents = shape.enableHitEvents = material.heard
            shape.enableSensorEvents = material.heard


_scratch = functools.cache(_Scratch)


def _vector(x: float, y: float, second: bool = False) -> Any:
    vector = _scratch().second if second else _scratch().first
    vector.x, vector.y = x / METRE, y / METRE
    return vector


def _rotation(angle: float) -> Any:
    rotation = _scratch().rotation
    rotation.c, rotation.s = cos(radians(angle)), sin(radians(angle))
    return rotation


def _take(vector: Any) -> Point:
    point = vector.x * METRE, vector.y * METRE
    vector.delete()
    return point


def _shape_id(shape: Any) -> int:
    """The eight bytes that an event has for it."""
    return int(shape.index1 | shape.world0 << 32 | shape.generation << 48)


def _arrays(events: Any, *sizes: int) -> list[bytes]:
    """Copy out a struct of arrays and their counts, in place of several calls for each event."""
    heap, start = library().HEAPU8, getattr(events, "$$").ptr
    header = heap.subarray(start, start + 8 * len(sizes)).to_bytes()
    events.delete()
    numbers = memoryview(header).cast("I")
    return [
        heap.subarray(at, at + count * size).to_bytes() if count and size else b""
        for at, count, size in zip(numbers, numbers[len(sizes) :], sizes, strict=False)
    ]


class Engine:
    """One world of solids."""

    def __init__(self) -> None:
        self._b2 = b2 = library()
        settings = b2.b2DefaultWorldDef()
        settings.maximumLinearSpeed = TOP_SPEED / METRE
        settings.hitEventThreshold = -TOP_SPEED  # Report each contact that pushes, however gently.
        self.id = b2.b2CreateWorld(settings)
        settings.delete()
        if not self.id.index1:
            raise ValueError("at most 128 stages can have solid bodies at once: stop some first")
        b2.b2World_SetContactTuning(self.id, CONTACT_HERTZ, CONTACT_DAMPING, PUSH_OUT_SPEED / METRE)
        self.jointed = False
        self.ground = Solid(self, "static", 0, 0)

    def close(self) -> None:
        self._b2.b2DestroyWorld(self.id)

    @property
    def awake(self) -> int:
        return int(self._b2.b2World_GetAwakeBodyCount(self.id))

    def pull(self, ax: float, ay: float, slowest_bounce: float) -> None:
        self._b2.b2World_SetGravity(self.id, _vector(ax, ay))
        self._b2.b2World_SetRestitutionThreshold(self.id, slowest_bounce / METRE)

    def remember_impulses(self, wanted: bool) -> None:
        self._b2.b2World_EnableWarmStarting(self.id, wanted)

    def step(self, seconds: float, substeps: int) -> None:
        self._b2.b2World_Step(self.id, seconds, substeps)

    def moves(self) -> Iterator[tuple[float, float, float, float, int, bool]]:
        """Of each solid that moved: x and y in metres, cosine, sine, index, whether it sleeps."""
        (data,) = _arrays(self._b2.b2World_GetBodyEvents(self.id), 32)
        return struct.iter_unpack("<4x4fI4x?3x", data)

    def contacts(self, *, hits: bool) -> tuple[list[Pair], list[Pair], bytes]:
        """The pairs that began to touch, those that ended, and the data for `impacts`."""
        began, ended, pushed = _arrays(
            self._b2.b2World_GetContactEvents(self.id), 28, 28, 36 * hits
        )
        unpack = struct.iter_unpack
        return list(unpack("<QQ12x", began)), list(unpack("<QQ12x", ended)), pushed

    def overlaps(self) -> tuple[list[Pair], list[Pair]]:
        """The same for sensors, each with its visitor."""
        began, ended = _arrays(self._b2.b2World_GetSensorEvents(self.id), 16, 16)
        return list(struct.iter_unpack("<QQ", began)), list(struct.iter_unpack("<QQ", ended))

    @staticmethod
    def impacts(data: bytes, wanted: set[Pair]) -> Iterator[tuple[Pair, Sequence[float]]]:
        """For the wanted pairs that pushed each other: their speed, point and normal."""
        pairs = struct.iter_unpack("<QQ20x", data)
        for start in compress(range(0, len(data), 36), map(wanted.__contains__, pairs)):
            a, b, x, y, nx, ny, speed = struct.unpack_from("<QQ5f", data, start)
            yield (a, b), (max(0.0, speed * METRE), x * METRE, y * METRE, nx, ny)

    def ray(self, x: float, y: float, dx: float, dy: float) -> tuple[int, float, Point] | None:
        """The first shape in the way, the share of the way to it, and its normal."""
        start, way = _vector(x, y), _vector(dx, dy, second=True)
        found = self._b2.b2World_CastRayClosest(self.id, start, way, _scratch().query)
        hit = (_shape_id(found.shapeId), found.fraction, (found.normal.x, found.normal.y))
        missed = not found.hit
        found.delete()
        return None if missed else hit


class Solid:
    """One of Box2D's bodies."""

    def __init__(
        self, engine: Engine, motion: Motion, x: float, y: float, angle: float = 0
    ) -> None:
        self._b2 = b2 = library()
        scratch = _scratch()
        scratch.body.type = getattr(b2.b2BodyType, f"b2_{motion}Body")
        scratch.position.x, scratch.position.y = x / METRE, y / METRE
        scratch.facing.SetAngle(radians(angle))
        self.id = b2.b2CreateBody(engine.id, scratch.body)
        self.index: int = self.id.index1
        self.motion = motion
        self.shapes: dict[int, Any] = {}
        self.mass = 1.0
        self.passes: list[Solid] = []
        """Those that a joint lets it pass through."""

    def destroy(self) -> None:
        self._b2.b2DestroyBody(self.id)

    def become(self, motion: Motion) -> None:
        if motion != self.motion:
            self.motion = motion
            self._b2.b2Body_SetType(self.id, getattr(self._b2.b2BodyType, f"b2_{motion}Body"))

    def dress(self, outline: Outline, mass: float, material: Material) -> None:
        """Replace its shapes."""
        b2, scratch = self._b2, _scratch()
        for shape in self.shapes.values():
            b2.b2DestroyShape(shape, False)
        scratch.use(material)
        shapes = self._polygon(outline, mass) if outline.polygon else [self._box(outline, mass)]
        self.shapes, self.mass = {_shape_id(shape): shape for shape in shapes}, mass

    def lock_rotation(self) -> None:
        """Until it is dressed again. Box2D's own lock keeps the inertia, which spoils a bounce."""
        data = self._b2.b2Body_GetMassData(self.id)
        data.rotationalInertia = 0
        self._b2.b2Body_SetMassData(self.id, data)
        data.delete()
        self._b2.b2Body_SetAngularVelocity(self.id, 0)

    @property
    def velocity(self) -> tuple[float, float, float]:
        b2 = self._b2
        spin = degrees(b2.b2Body_GetAngularVelocity(self.id))
        return (*_take(b2.b2Body_GetLinearVelocity(self.id)), spin)

    def move(self, vx: float, vy: float, spin: float) -> None:
        self._b2.b2Body_SetLinearVelocity(self.id, _vector(vx, vy))
        self._b2.b2Body_SetAngularVelocity(self.id, radians(spin))

    def kick(self, dvx: float, dvy: float) -> None:
        impulse = _vector(dvx * self.mass, dvy * self.mass)
        self._b2.b2Body_ApplyLinearImpulseToCenter(self.id, impulse, True)

    def turn_faster(self, spin: float) -> None:
        before = self._b2.b2Body_GetAngularVelocity(self.id)
        self._b2.b2Body_SetAngularVelocity(self.id, before + radians(spin))

    def strike(self, impulse: Point, at: Point) -> None:
        self._b2.b2Body_ApplyLinearImpulse(self.id, _vector(*impulse), _vector(*at, True), True)

    def teleport(self, x: float, y: float, angle: float) -> None:
        if self.motion == "static":  # Nothing else wakes what sleeps on it.
            self._b2.b2Body_Disable(self.id)
            self._b2.b2Body_Enable(self.id)
        self._b2.b2Body_SetTransform(self.id, _vector(x, y), _rotation(angle))
        self.set_awake(True)

    def set_awake(self, awake: bool) -> None:
        self._b2.b2Body_SetAwake(self.id, awake)

    def sleep_under(self, speed: float) -> None:
        self._b2.b2Body_SetSleepThreshold(self.id, speed / METRE)

    def set_bullet(self, bullet: bool) -> None:
        """Every solid is swept against what is static. A bullet is swept against the rest too."""
        self._b2.b2Body_SetBullet(self.id, bullet)

    def compliance(self, at: Point, along: Point) -> float:
        """One over the mass that an impulse at a point, along a unit vector, meets."""
        if self.motion != "dynamic":
            return 0.0
        x, y = _take(self._b2.b2Body_GetWorldCenterOfMass(self.id))
        lever = ((at[0] - x) * along[1] - (at[1] - y) * along[0]) / METRE
        inertia = self._b2.b2Body_GetRotationalInertia(self.id)
        return float(1 / self.mass + (lever * lever / inertia if inertia else 0))

    def nearest(self, x: float, y: float) -> list[Point]:
        """The nearest point of each of its shapes. From inside one, that is the point itself."""
        b2, at = self._b2, _vector(x, y)
        return [
            (x, y)
            if b2.b2Shape_TestPoint(each, at)
            else _take(b2.b2Shape_GetClosestPoint(each, at))
            for each in self.shapes.values()
        ]

    def _weigh(self, mass: float, pixels: float) -> Any:
        _scratch().shape.density = mass * METRE * METRE / pixels
        return _scratch().shape

    def _box(self, outline: Outline, mass: float) -> Any:
        b2, scratch, (radius, across, down, _, tilt) = self._b2, _scratch(), outline
        if min(across, down) >= THINNEST / 2 or (radius < THINNEST <= max(across, down)):
            across, down = max(across, THINNEST / 2), max(down, THINNEST / 2)
            sizes = (across / METRE, down / METRE)
            if tilt:
                box = b2.b2MakeOffsetRoundedBox(
                    *sizes, _vector(0, 0), _rotation(tilt), radius / METRE
                )
            else:
                box = b2.b2MakeRoundedBox(*sizes, radius / METRE)
            # Box2D weighs a rounded box as if its corners were square.
            pixels = 4 * (across + radius) * (down + radius)
            shape = b2.b2CreatePolygonShape(self.id, self._weigh(mass, pixels), box)
            box.delete()
            return shape
        radius, half = max(radius, THINNEST), max(across, down)
        if half < THINNEST / 2:
            scratch.circle.radius = radius / METRE
            return b2.b2CreateCircleShape(
                self.id, self._weigh(mass, pi * radius**2), scratch.circle
            )
        turn, capsule = radians(tilt + 90 * (down > across)), scratch.capsule
        x, y = half * cos(turn), half * sin(turn)
        capsule.center1, capsule.center2 = _vector(x, y), _vector(-x, -y, True)
        capsule.radius = radius / METRE
        pixels = pi * radius**2 + 4 * radius * half
        return b2.b2CreateCapsuleShape(self.id, self._weigh(mass, pixels), capsule)

    def _polygon(self, outline: Outline, mass: float) -> list[Any]:
        b2, shapes = self._b2, []
        settings = self._weigh(mass, abs(area(outline.polygon)))
        for part in convex_parts(outline.polygon, MOST_CORNERS):
            corners = [b2.b2Vec2.new(x / METRE, y / METRE) for x, y in part]
            hull = b2.b2ComputeHull(page.ffi().to_js(corners))
            if hull.count:  # A sliver has none.
                polygon = b2.b2MakeOffsetPolygon(hull, _vector(0, 0), _rotation(outline.tilt))
                shapes.append(b2.b2CreatePolygonShape(self.id, settings, polygon))
                polygon.delete()
            for each in (hull, *corners):
                each.delete()
        return shapes or [self._box(outline, mass)]


class Constraint:
    """One of Box2D's joints. A frame is an x, y and angle, measured from a solid's own."""

    def __init__(
        self,
        engine: Engine,
        kind: JointKind,
        solids: tuple[Solid, Solid],
        frames: Sequence[tuple[float, float, float]],
        *,
        collide: bool,
    ) -> None:
        self._b2, self._kind, engine.jointed = library(), kind, True
        settings = getattr(self._b2, f"b2Default{kind}JointDef")()
        base = settings.base
        base.bodyIdA, base.bodyIdB, base.collideConnected = solids[0].id, solids[1].id, collide
        base.localFrameA = self._frame(*frames[0])
        base.localFrameB = self._frame(*frames[1])
        self._id = getattr(self._b2, f"b2Create{kind}Joint")(engine.id, settings)
        settings.delete()
        self._passing = [] if collide else [solids, solids[::-1]]
        for one, other in self._passing:
            one.passes.append(other)

    def destroy(self) -> None:
        while self._passing:
            one, other = self._passing.pop()
            one.passes.remove(other)
        if self._b2.b2Joint_IsValid(self._id):  # It goes with either solid.
            self._b2.b2DestroyJoint(self._id, True)

    def wake(self) -> None:
        self._b2.b2Joint_WakeBodies(self._id)

    def hold(self, length: float, *, hertz: float | None = None, damping: float = 0) -> None:
        """A distance joint as a rod, or with `hertz` as a spring."""
        self._set(SetLength=length / METRE, EnableSpring=hertz is not None)
        self._set(SetSpringHertz=hertz or 0, SetSpringDampingRatio=damping)

    def tether(self, length: float) -> None:
        """A distance joint as a rope."""
        self.hold(length, hertz=0)
        self._set(EnableLimit=True)
        self._b2.b2DistanceJoint_SetLengthRange(self._id, 0, length / METRE)

    def drive(self, limits: Point | None, speed: float | None, strength: float) -> None:
        """Set a hinge's or a slider's limits, and its motor's speed and most torque or force."""
        hinge = self._kind == "Revolute"
        unit = radians(1) if hinge else 1 / METRE
        self._set(EnableLimit=bool(limits), EnableMotor=speed is not None)
        if limits:
            low, high = (each * unit for each in limits)
            getattr(self._b2, f"b2{self._kind}Joint_SetLimits")(self._id, low, high)
        most = (
            {"SetMaxMotorTorque": strength / METRE**2}
            if hinge
            else {"SetMaxMotorForce": strength / METRE}
        )
        self._set(SetMotorSpeed=(speed or 0) * unit, **most)

    def grip(self, hertz: float, force: float, friction_torque: float) -> None:
        """A motor joint as a hand, which pulls as a damped spring and resists turning."""
        self._set(SetLinearHertz=hertz, SetLinearDampingRatio=1, SetMaxSpringForce=force / METRE)
        self._set(SetMaxVelocityTorque=friction_torque / METRE**2)

    def aim(self, x: float, y: float) -> None:
        """Move its end on the first solid."""
        self._b2.b2Joint_SetLocalFrameA(self._id, self._frame(x, y, 0))
        self.wake()

    def _set(self, **values: float) -> None:
        for name, value in values.items():
            getattr(self._b2, f"b2{self._kind}Joint_{name}")(self._id, value)

    @staticmethod
    def _frame(x: float, y: float, angle: float) -> Any:
        frame = _scratch().frame
        frame.p, frame.q = _vector(x, y), _rotation(angle)
        return frame
