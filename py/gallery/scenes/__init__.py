"""The table of contents. A scene's module is imported when the scene is first shown."""

from gallery.controls import Choice

# Each scene's name, as in the address and in this folder: (title, sentence).
SCENES = {
    "rain": (
        "Rain",
        "Letters fall from a cloud of letters. Juggle them by touch, mouse or arrow keys.",
    ),
    "waterfall": (
        "Waterfall",
        "A paragraph pours over ledges and pools. Stir it by touch, mouse or arrow keys.",
    ),
    "shatter": (
        "Shatter",
        "An ordinary article collapses. Throw the pieces; tap the air or press Enter to mend it.",
    ),
    "toybox": (
        "Toy box",
        "Pull the slingshot and let go, or throw anything. Or Tab to a toy, and use the arrows.",
    ),
    "weather": (
        "Weather",
        "Snow and rain land on an ordinary page. Its buttons throw confetti.",
    ),
    "wells": (
        "Wells",
        "Drag to launch a comet. Tap to make a well, and drag it to size. Or use arrows and Enter.",
    ),
    "arm": (
        "Arm",
        "Nested divs reach for the lamp. Move it by touch, mouse or arrow keys.",
    ),
    "fractals": (
        "Fractals",
        "One rule, applied again and again. Bend it by touch, mouse or arrow keys.",
    ),
    "cloth": (
        "Cloth",
        "Pull it, tap to pin or unpin, and slash in from outside to tear. Or use the arrow keys.",
    ),
    "motion": (
        "Motion",
        "A workbench of easings, springs and inertia. Drag the ring and the lists, or Tab to them.",
    ),
    "swirl": (
        "Swirl",
        "The same rings, turned by the clock and by the frame. Slow the frames: one keeps time.",
    ),
    "zoetrope": (
        "Zoetrope",
        "Look through the slits, and 24 drawings move. Flick the drum, or use the arrow keys.",
    ),
    "walker": (
        "Walker",
        "Nested divs out for a stroll. Python writes the keyframes once; CSS does the walking.",
    ),
    "building": (
        "Building",
        "Size a metal building. Drag or use the arrow keys to walk round; pinch or scroll to zoom.",
    ),
    "cubefield": (
        "Cube field",
        "Cubes of punctuation rush out of the dark. Drag or use the arrow keys to look round.",
    ),
    "invaders": (
        "Invaders",
        "Slide a thumb or the mouse to steer, and hold to fire. Or use the arrow keys and Space.",
    ),
    "wave": (
        "Wave",
        "A sine wave of digits, each its own height. Push it along by hand or with the arrow keys.",
    ),
    "cube": (
        "Cube",
        "Three angles, one matrix and a grid of type. Drag to turn it, or use the arrow keys.",
    ),
    "model": (
        "Model",
        "Open or drop an OBJ file, and see it in SVG or ASCII. Drag to turn it, or use the arrows.",
    ),
    "sudoku": (
        "Sudoku",
        "Type or paste a puzzle, and it is solved as you go. Ask, and it explains every step.",
    ),
    "device": (
        "Device",
        "How much rain can this device bear? Press Measure, try several fingers, copy the report.",
    ),
    "playground": (
        "Playground",
        "Edit the Python, HTML and CSS, and press Run. Then download it, or share a link.",
    ),
}

FOLDERS = {
    *("arm", "building", "device", "fractals", "invaders", "model", "motion"),
    *("playground", "sudoku", "walker", "weather", "wells", "zoetrope"),
}
"""The scenes of several files. A built site cannot look, since it has not fetched them yet."""

WORK_PAUSED = {"building", "cube", "cubefield", "device", "model", "playground", "sudoku", "walker"}
"""The scenes whose sentences hold while they are paused. The others' give way to a hint."""


def module_of(name: str) -> str:
    """The module that has a scene's `CONTROLS` and `start`."""
    return f"gallery.scenes.{name}.scene" if name in FOLDERS else f"gallery.scenes.{name}"


def scene_parameter() -> Choice:
    """The `?scene=` of the address. The first scene is the front page."""
    parameter = Choice("scene", next(iter(SCENES)), options=list(SCENES))
    parameter.accepts = "a name from the Scenes menu"
    return parameter
