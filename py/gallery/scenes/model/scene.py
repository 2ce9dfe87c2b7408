"""Model: `open_obj` reads a file's text, and a `View` turns it with either painter."""

import mizzle
from gallery import page
from gallery.controls import Choice, Range
from gallery.scene import GROUND, Scene
from gallery.scenes.model.files import accept_files
from gallery.scenes.model.knot import PHONE_RINGS, RINGS, knot
from mizzle.space import MAX_CHARACTERS, Camera, open_obj

CONTROLS = [
    Choice("painter", "svg", options=["svg", "ascii"]),
    Range("spin", 18, -90, 90, unit="°/s", step=3),
    Choice("look", "shaded", options=["shaded", "wireframe"]),
]

MAX_FACES_TO_SPIN = 20_000
"""With more faces than this, a frame takes so long that spinning would freeze the page."""
FEW_FACES, PLAIN_ZOOM = 50, 1.5
"""Any closer to so plain a model, and one flat face would fill the picture."""

STYLE = """
.scene-model .turntable { position: absolute; inset: 12px 0 0; cursor: grab;
  --mizzle-weight: bold }
.scene-model .tools { position: absolute; top: var(--top); right: var(--right); display: flex;
  gap: 8px }
.scene-model .word { position: absolute; inset: auto 16px 8px; width: fit-content; max-width: 26rem;
  margin: auto; padding: 8px 14px; border: 1px solid var(--rule); background: var(--panel);
  color: var(--ink); font-size: 0.875rem; text-align: center; overflow-wrap: anywhere;
  pointer-events: none }
.scene-model progress { display: block; width: 16rem; max-width: 100%; margin: 4px auto 0;
  accent-color: var(--lamp) }
.scene-model.offered .room { outline: 1px dashed var(--lamp); outline-offset: -8px }
.scene-model.offered .open { border-color: var(--lamp); color: var(--lamp) }
@media (max-width: 720px) {
  .scene-model .turntable { bottom: 52px }
  .scene-model .word { bottom: 60px }
  .scene-model .tools { inset: auto 0 8px; width: fit-content; margin: auto }
}
"""


def start(scene: Scene) -> None:
    scene.style(STYLE)
    room = scene.room(gap=0)
    turntable = page.add(room, "div", class_="turntable")
    camera = Camera(heading=-20, pitch=12)
    view = mizzle.View(turntable, camera=camera, touch="capture", font_size=7, label="A 3D model")
    shape = view.add(knot(PHONE_RINGS if room.clientWidth < 720 else RINGS))
    view.fit(margin=1.03)
    title = "Trefoil"

    why_still = page.add(room, "p", class_="word", role="status", hidden="")

    def adjust(*_: object) -> None:
        faces = len(shape.mesh.faces)
        view.painter = scene.values["painter"]
        view.spin = scene.values["spin"] if faces <= MAX_FACES_TO_SPIN else 0
        shape.wire = scene.values["look"] == "wireframe"
        why_still.hidden = view.spin == scene.values["spin"]
        why_still.textContent = (
            f"Spin is off: {faces:,} faces are too many to turn smoothly. Drag to turn it."
        )

    async def show(name: str, text: str) -> None:
        nonlocal title
        word = page.add(room, "label", f"Opening “{name}”", class_="word")
        bar = page.add(word, "progress", value=0)
        why_still.hidden = True
        try:  # If this raises, the model on show stays.
            mesh = await open_obj(text, lambda done: setattr(bar, "value", done))
            if not mesh.faces:
                raise ValueError("it has vertices but no faces, so there is nothing to draw")
            if not mesh.area:
                raise ValueError("its faces have no area, so there is nothing to draw")
            shape.mesh, shape.two_sided, title = mesh, not mesh.closed, name
            view.home()
            view.fit(margin=1.03)
            if len(mesh.faces) < FEW_FACES:
                camera.min_distance = camera.distance / PLAIN_ZOOM
        finally:
            word.remove()
            if not view.stopped:
                adjust()

    tools = page.add(room, "div", class_="tools")
    reset = page.add(tools, "button", "Reset view", type="button")
    scene.listen(reset, "click", lambda _: view.home())
    scene.listen(reset, "mousedown", lambda event: event.preventDefault())  # Keep the arrow keys.
    button = page.add(tools, "button", "Open an OBJ file", type="button", class_="open")
    accept_files(scene, button, show, accept=".obj", max_bytes=MAX_CHARACTERS)
    scene.action("Save SVG")(lambda: view.save("model.svg", background=GROUND, title=title))
    scene.on_change(adjust)
    adjust()

    @scene.readout
    def status() -> str:
        name = title if len(title) <= 20 else title[:19] + "…"
        vertices, faces = len(shape.mesh.vertices), len(shape.mesh.faces)
        return f"{name} · {vertices:,} vertices · {page.plural(faces, 'face')}"
