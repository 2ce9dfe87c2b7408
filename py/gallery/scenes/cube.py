"""Cube: three angles make one matrix, and a grid of characters stands in for the pixels."""

from typing import Any

import mizzle
from gallery.controls import Choice, Range
from gallery.scene import Scene
from mizzle.space import Camera, Mesh, box

CONTROLS = [
    Choice("look", "shaded", options=["shaded", "wireframe"]),
    Range("heading", 30, -120, 120, unit="°/s", step=5),
    Range("pitch", 20, -120, 120, unit="°/s", step=5),
    Range("bank", 10, -120, 120, unit="°/s", step=5),
    Range("perspective", 30, 10, 100, unit="°", step=5),
]

ANGLES = ("heading", "pitch", "bank")
MAX_ZOOM = 1.5
"""Any closer, and one flat face would fill the picture."""
COLORS = ("#8fb4f0", "#e9c37f", "#c5d7f7")
STYLE = """
.scene-cube .room { top: 12px; cursor: grab; --mizzle-weight: bold }
"""


def painted(cube: Mesh) -> Mesh:
    """Colour each face by its axis: the one coordinate that its opposite corners share."""
    diagonals = [(cube.vertices[face[0]], cube.vertices[face[2]]) for face in cube.faces]
    colors = [COLORS[k] for a, b in diagonals for k in range(3) if a[k] == b[k]]
    return Mesh(cube.vertices, cube.faces, face_colors=colors)


def start(scene: Scene) -> None:
    scene.style(STYLE)
    values = scene.values
    room = scene.room(gap=0)
    view = mizzle.View(
        room,
        painter="ascii",
        camera=Camera(pitch=28),
        font_size=10,
        touch="capture",
        label="A turning cube",
    )

    pose: dict[str, Any] = {"heading": 35.0, "pitch": 0.0, "bank": 0.0}
    faces = view.add(painted(box()), **pose)
    far_edges = view.add(box(), wire=True, color="#6577a8", **pose)
    view.add(box(), wire="front", color="#f3eee2", layer=1, **pose)

    def turn(seconds: float) -> None:
        for angle in ANGLES:
            pose[angle] = (pose[angle] + values[angle] * seconds) % 360
            for shape in view.shapes:
                setattr(shape, angle, pose[angle])

    @scene.on_change
    def adjust(name: str, value: Any) -> None:
        if name == "look":
            faces.visible, far_edges.visible = value == "shaded", value == "wireframe"
        elif name == "perspective":
            view.camera.fov = value
            angle = view.camera.heading, view.camera.pitch
            view.home()
            view.fit(margin=1)  # A wider lens comes closer, so the cube keeps its size.
            view.camera.heading, view.camera.pitch = angle
            view.camera.min_distance = view.camera.distance / MAX_ZOOM
        else:
            view.off(turn)
            if any(values[angle] for angle in ANGLES):
                view.on_frame(turn)

    for name in ("look", "perspective", "heading"):
        adjust(name, values[name])
    scene.action("Reset view")(view.home)

    @scene.readout
    def status() -> str:
        return " · ".join(f"{angle} {round(pose[angle]) % 360}°" for angle in ANGLES)
