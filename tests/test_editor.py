"""What an editor, a type checker and `help()` can tell a user about the library."""

import inspect
import pydoc
import re
import subprocess
import sys
from random import Random

import jedi
import pytest

import mizzle
from mizzle import motion, physics, space
from mizzle.settings import Tunable
from mizzle.space.shape import ShapeOptions
from support.server import ROOT

SCRIPT = ROOT / "tests/support/typed_script.py"
MISTAKES = """\
import mizzle
from mizzle.motion import wave
from mizzle.physics import Wind
from mizzle.space import Camera, Shape, box

stage = mizzle.Stage(gravity=900)
ball = stage.add("o")
mizzle.rian()  # wrong
mizzle.rain(dorps=3)  # wrong
mizzle.Stage(sede=1)  # wrong
stage.swarm().emit((0, 0), 5, sped=3)  # wrong
mizzle.View("#a").add(box(), colour="#fff")  # wrong
mizzle.rain().dorps = 3  # wrong
stage.gravty = 3  # wrong
ball.yv = 3  # wrong
Wind(3).sped = 3  # wrong
Camera().haeding = 3  # wrong
mizzle.rain().drops = "many"  # wrong
mizzle.rain(layer="under")  # wrong
mizzle.Stage(touch="all")  # wrong
mizzle.confetti(shapes=["blob"])  # wrong
mizzle.draggable("p", axis="z")  # wrong
mizzle.animate("p", x=1, reduced_motion="never")  # wrong
mizzle.View("#a").painter = "canvas"  # wrong
stage.reduced_motion = "never"  # wrong
stage.cloth("a").show = "all"  # wrong
Shape(box(), wire="back")  # wrong
wave("sin")  # wrong
stage.on_drag(lambda gesture: gesture.zom)  # wrong
mizzle.draggable("p", on_drop=lambda card: card.rest)  # wrong
stage.on_tap(lambda x: None)  # wrong
"""


@pytest.fixture(scope="module")
def complaints(tmp_path_factory):
    """mypy's errors as (file, line, text), run in a user's folder with the package on its path."""
    folder = tmp_path_factory.mktemp("user")
    (folder / "good.py").write_text(SCRIPT.read_text())
    (folder / "bad.py").write_text(MISTAKES)
    command = [sys.executable, "-m", "mypy", "--strict", "good.py", "bad.py"]
    result = subprocess.run(
        command,
        cwd=folder,
        env={"PYTHONPATH": ROOT / "py"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert "checked 2 source files" in result.stdout, result
    return re.findall(r"^(.+?):(\d+): error: (.*)", result.stdout, re.MULTILINE)


def test_a_script_that_follows_the_docs_passes_mypy(complaints):
    assert [each for each in complaints if each[0] != "bad.py"] == []


def test_mypy_finds_each_mistake_and_nothing_else(complaints):
    lines = MISTAKES.splitlines()
    found = {lines[int(number) - 1] for file, number, _ in complaints if file == "bad.py"}
    assert found == {line for line in lines if line.endswith("# wrong")}


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("mizzle.", " ".join(mizzle.__all__)),
        ("mizzle.rain(", "drops= wind= seed= reduced_motion="),
        ("mizzle.animate('p', ", "opacity= ease= stagger="),
        ("mizzle.Stage(", "gravity= touch= rate= layer="),
        ("mizzle.Stage().swarm().emit(", "speed= spread= life="),
        ("mizzle.rain().", "drops pause stage"),
        ("mizzle.shatter().", "restore resting"),
        ("mizzle.Stage().", "add walls on_tap gravity width"),
        ("mizzle.Stage().add('o').", "vx pinned size"),
        ("mizzle.Stage().cloth('o').", "tear rows"),
        ("mizzle.View().camera.", "heading orbit"),
        ("def carry(gesture: mizzle.Gesture):\n    gesture.", "dx zoom"),
        ("def save(card: mizzle.Card):\n    card.", "rest_x element"),
    ],
    ids=lambda text: text[:34],
)
def test_an_editor_completes_names_options_and_attributes(typed, offered):
    project = jedi.Project(ROOT / "py")
    script = jedi.Script(
        f"import mizzle\n{typed}", project=project, environment=jedi.InterpreterEnvironment()
    )
    assert set(offered.split()) - {each.name for each in script.complete()} == set()


def callables():
    """Each function and class of `mizzle`, with the public methods that the classes have."""
    for name in mizzle.__all__:
        if inspect.isfunction(thing := getattr(mizzle, name)) or inspect.isclass(thing):
            yield name, thing
            for method, member in inspect.getmembers(thing, inspect.isfunction):
                if not method.startswith("_"):
                    yield f"{name}.{method}", member


def test_each_public_callable_has_a_docstring_of_its_own():
    assert [name for name, thing in callables() if not thing.__doc__] == []
    texts = [thing.__doc__ for name, thing in callables() if "." not in name]
    assert len(set(texts)) == len(texts) > 15


def test_no_signature_hides_its_options():
    """Three take any CSS property, and one a Shape's options, which an editor can see."""
    signatures = {name: str(inspect.signature(thing)) for name, thing in callables()}
    assert [name for name, text in signatures.items() if "**" in text] == [
        "Layer.style",
        "Timeline.add",
        "View.add",
        "animate",
    ]
    assert list(ShapeOptions.__annotations__) == list(inspect.signature(space.Shape).parameters)[1:]


def test_help_shows_an_effects_own_text_and_options():
    text = pydoc.render_doc(mizzle.animate, renderer=pydoc.plaintext)
    assert "function animate" in text
    assert "stagger" in text
    assert mizzle.animate.__doc__.splitlines()[0] in text


WORLD = physics.World()
MAKERS = {
    physics.Attractor: (0, 0),
    physics.Boxes: (),
    physics.Breeze: (9,),
    physics.Circle: (0, 0, 9),
    physics.Drag: (),
    physics.Emitter: (print, 9),
    physics.Field: (print,),
    physics.Gravity: (),
    physics.Links: (WORLD.add_set(),),
    physics.Liquid: (),
    physics.Net: (WORLD, 2, 2, 99, 99),
    physics.Particles: (),
    physics.Spoon: (0, 0),
    physics.Spray: (print, Random()),
    physics.Walls: (9, 9),
    physics.Wind: (9,),
    physics.World: (),
    motion.Inertia: (),
    motion.Spring: (),
    space.Camera: (),
    space.Grid: (2, 2),
    space.Mesh: ([],),
    space.Shape: (space.box(),),
}


def with_options():
    """The public callables that need no browser and have an argument with a default."""
    for package in (physics, motion, space):
        for thing in (getattr(package, name) for name in package.__all__):
            records = inspect.isclass(thing) and issubclass(thing, tuple)
            if (
                (inspect.isfunction(thing) or inspect.isclass(thing))
                and not records
                and thing is not motion.Easing
            ):
                parameters = inspect.signature(thing).parameters.values()
                if options := [p.name for p in parameters if p.default is not p.empty]:
                    yield pytest.param(thing, options, id=thing.__name__)


@pytest.mark.parametrize(("function", "options"), list(with_options()))
def test_an_unknown_option_names_the_accepted_ones(function, options):
    with pytest.raises(TypeError, match="nonsense") as refusal:
        function(*MAKERS.get(function, ()), nonsense=1)
    assert [name for name in options if name not in str(refusal.value)] == []


@pytest.mark.parametrize(
    "kind", [each for each in MAKERS if issubclass(each, Tunable)], ids=lambda kind: kind.__name__
)
def test_a_misspelt_attribute_raises_and_suggests_the_right_one(kind):
    thing = kind(*MAKERS[kind])
    settable = [name for name in vars(thing) if name[0] != "_" and len(name) > 3]
    name = settable[0] if settable else None
    with pytest.raises(AttributeError, match=f"(?i)did you mean '{name}'" if name else "nonsense"):
        setattr(thing, name + name[-1] if name else "nonsense", 1)
