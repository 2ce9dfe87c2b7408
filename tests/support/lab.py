"""A page of bare Pyodide with the library, shared by many tests and cleaned between them."""

import io
import json
import shutil
import textwrap
from pathlib import Path

from PIL import Image, ImageChops

from support.server import ROOT

HERE = Path(__file__).parent
BLANK = "<style>body { margin: 0; color: #123; background: #fff }</style>"

PRELUDE = """
import asyncio, json, sys, js, mizzle
from js import document
from pyodide.code import eval_code_async
from mizzle.render import sniffer
from mizzle.runtime.handle import ROOT

async def run(code):
    try:
        return json.dumps({"value": await eval_code_async(code, scope)}, default=repr)
    except Exception as error:
        import traceback
        return json.dumps({"kind": type(error).__name__, "text": str(error),
                           "traceback": traceback.format_exc()})

def reset():
    global scope
    for handle in reversed(ROOT.children):
        handle.stop()
    if pose := sys.modules.get("mizzle.render.pose"):  # What has come to rest is still watched.
        pose.Pose.release_all(list(pose._poses.values()))
    sniffer.has_3d.cache_clear()
    scope = {"mizzle": mizzle, "js": js, "document": document, "asyncio": asyncio}
"""


class PythonError(Exception):
    """An exception in the page. Its message starts with the original's type."""


def write_site(folder):
    (folder / "pyodide").symlink_to(ROOT / "node_modules/pyodide", target_is_directory=True)
    shutil.make_archive(str(folder / "mizzle"), "zip", _library(folder), "mizzle")
    (folder / "index.html").write_text(
        '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
        '<meta name="viewport" content="width=device-width"><body>'
    )
    return folder


def _library(folder):
    skip = shutil.ignore_patterns("cli", "__pycache__")
    shutil.copytree(ROOT / "py/mizzle", folder / "source/mizzle", ignore=skip)
    return folder / "source"


class Lab:
    def __init__(self, page, url):
        self.page = page
        self.console = []
        self._size = page.viewport_size
        page.on("console", lambda message: self.console.append((message.type, message.text)))
        page.on("pageerror", lambda error: self.console.append(("error", str(error))))
        page.add_init_script(path=HERE / "probes.js")
        page.goto(url)
        page.evaluate("prelude => startLab(prelude)", PRELUDE)

    def reset(self):
        self.page.evaluate("python.globals.get('reset')(), window.mizzleClock ??= {}, null")
        self.page.emulate_media(reduced_motion="no-preference")
        if self.page.viewport_size != self._size:
            self.page.set_viewport_size(self._size)
        self.html("")
        self.console.clear()

    def html(self, markup):
        self.page.evaluate("markup => setPage(markup)", BLANK + markup)

    def py(self, code):
        """Run Python in the page, and return its last expression."""
        run = "code => python.globals.get('run')(code)"
        result = json.loads(self.page.evaluate(run, textwrap.dedent(code)))
        if "kind" in result:
            raise PythonError(f"{result['kind']}: {result['text']}\n\n{result['traceback']}")
        return result["value"]

    def js(self, code, argument=None):
        return self.page.evaluate(code, argument)

    def advance(self, seconds, fps=60):
        self.js("([seconds, fps]) => mizzleClock.advance(seconds, fps)", [seconds, fps])

    def settle(self, frames=3):
        """Let real frames pass, so that observers report and redraws happen. No time passes."""
        self.js("count => realFrames(count)", frames)

    def real_time(self):
        """Let the browser's clock run the effects that start from here on."""
        self.js("delete window.mizzleClock")

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.settle()

    def shown(self, selector=".mizzle-drop"):
        """The centre `x`, `y` and `text` of each match that is not hidden, and its index `i`."""
        return self.js("selector => shown(selector)", selector)

    def asks_for_frames(self):
        self.settle()
        before = self.js("probes.frames")
        self.settle()
        return self.js("probes.frames") > before

    def traces(self):
        """All that an effect could leave behind."""
        return self.js("traces()")

    def errors(self):
        found = [text for kind, text in self.console if kind == "error"]
        self.console.clear()
        return found

    def picture(self, **options):
        return Image.open(io.BytesIO(self.page.screenshot(scale="css", **options))).convert("RGB")


def differing(a, b, tolerance=24):
    """How many pixels differ between two pictures by more than a tolerance."""
    return sum(ImageChops.difference(a, b).convert("L").histogram()[tolerance + 1 :])
