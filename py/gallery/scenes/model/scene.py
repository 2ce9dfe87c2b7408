"""Model: `load_obj` reads a file's text, and a `View` turns it with either painter."""

from itertools import pairwise

import mizzle
from gallery import page
from gallery.controls import Choice, Range
from gallery.scene import GROUND, Scene
from gallery.scenes.model.files import accept_files
from gallery.scenes.model.knot import knot
from mizzle.space import MAX_CHARACTERS, Camera, Mesh, load_obj

CONTROLS = [
    Choice("painter", "svg", options=["svg", "ascii"]),
    Range("spin", 18, -90, 90, unit="°/s", step=3),
    Choice("look", "shaded", options=["shaded", "wireframe"]),
]

MAX_FACES_TO_SPIN = 20_000
"""With more faces than this, a frame takes so long that spinning would freeze the page."""

STYLE = """
.scene-model .turntable { position: absolute; inset: 12px 0 0; cursor: grab;
  --mizzle-weight: bold }
.scene-model .open { position: absolute; top: var(--top); right: var(--right) }
.scene-model.offered .room { outline: 1px dashed var(--lamp); outline-offset: -8px }
.scene-model.offered .open { border-color: var(--lamp); color: var(--lamp) }
@media (max-width: 720px) {
  .scene-model .turntable { bottom: 52px }
  .scene-model .open { inset: auto 0 8px; width: fit-content; margin: auto }
}
"""


def start(scene: Scene) -> None:
    scene.style(STYLE)
    room = scene.room(gap=0)
    turntable = page.add(room, "div", class_="turntable")
    camera = Camera(heading=-20, pitch=12)
    view = mizzle.View(turntable, camera=camera, touch="capture", font_size=7, label="A 3D model")
    shape = view.add(knot())
    view.fit(margin=1.03)
    title = "Trefoil"

    def adjust(*_: object) -> None:
        view.painter = scene.values["painter"]
        view.spin = scene.values["spin"] if len(shape.mesh.faces) <= MAX_FACES_TO_SPIN else 0
        shape.wire = scene.values["look"] == "wireframe"

    def show(name: str, text: str) -> None:
        nonlocal title
        mesh = load_obj(text)  # If this raises, the model on show stays.
        if not mesh.faces:
            raise ValueError("it has vertices but no faces, so there is nothing to draw")
        shape.mesh, shape.two_sided, title = mesh, not is_solid(mesh), name
        view.home()
        view.fit(margin=1.03)
        adjust()

    button = page.add(room, "button", "Open an OBJ file", type="button", class_="open")
    accept_files(scene, button, show, accept=".obj", max_bytes=MAX_CHARACTERS)
    scene.action("Save SVG")(lambda: view.save("model.svg", background=GROUND, title=title))
    scene.on_change(adjust)
    adjust()

    @scene.readout
    def status() -> str:
        name = title if len(title) <= 20 else title[:19] + "…"
        vertices, faces = len(shape.mesh.vertices), len(shape.mesh.faces)
        return f"{name} · {vertices:,} vertices · {page.plural(faces, 'face')}"


def is_solid(mesh: Mesh) -> bool:
    """Whether it is closed and faces outwards, so that the back of a face can never be seen."""
    edges = {edge for face in mesh.faces for edge in pairwise((*face, face[0]))}
    if any((end, start) not in edges for start, end in edges):
        return False
    volume = 0.0
    for face in mesh.faces:
        (ax, ay, az), *rest = (mesh.vertices[index] for index in face)
        for (bx, by, bz), (cx, cy, cz) in pairwise(rest):
            volume += ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx)
    return volume > 0
