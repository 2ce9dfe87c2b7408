"""A sketch as a project that `mizzle serve` runs, in a zip file, and back again."""

import html
import io
import posixpath
import re
import zipfile
import zlib

from gallery.scenes.playground.sketch import HEAD, Sketch, tidy_name

MOST_FILE_BYTES = 20_000_000
MOST_TEXT_BYTES = 1_000_000
PYSCRIPT = "https://cdn.jsdelivr.net/npm/@pyscript/core@0.7.31/dist/core.js"
PAGE = """\
<!doctype html>
<html lang="en">
<head>
{head}  <title>{title}</title>
  <link rel="icon" href="data:,">
  <link rel="stylesheet" href="style.css">
  <script type="module" src="{pyscript}"></script>
{asking}  <script type="py" src="main.py" config="pyscript.toml"></script>
</head>
<body>
{body}</body>
</html>
"""
ASKING = """\
  <script type="py" config="pyscript.toml">
    # input() asks in a dialog, under what has been printed since the last answer.
    import io, sys, js

    class Dialog(io.StringIO):
        def write(self, text):
            sys.__stdout__.write(text)
            return super().write(text)

        def readline(self):
            answer = js.prompt(self.getvalue().strip()[-1000:])
            self.truncate(self.seek(0))
            return answer + "\\n" if isinstance(answer, str) else sys.exit()

    sys.stdin = sys.stdout = Dialog()
  </script>
"""
CONFIG = """\
# Run `mizzle serve` in this folder. It supplies Python and the mizzle library.
# Other packages go here, such as:  packages = ["numpy"]

# List your own modules here, such as:  "weather.py" = ""
[files]
"""
PARTS = ("main.py", "index.html", "style.css", "pyscript.toml")
NOT_A_PROJECT = "Open takes a zip file that holds a main.py, as Download makes, or a .py file."
FLAGS = re.DOTALL | re.IGNORECASE


def folder_name(sketch: Sketch) -> str:
    return "-".join(re.findall(r"\w+", sketch.name.lower())) or "sketch"


def pack(sketch: Sketch) -> bytes:
    page = PAGE.format(
        head=HEAD,
        title=html.escape(sketch.name),
        pyscript=PYSCRIPT,
        asking=ASKING if re.search(r"\binput\s*\(", sketch.python) else "",
        body=sketch.html,
    )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in zip(PARTS, (sketch.python, page, sketch.css, CONFIG), strict=True):
            archive.writestr(f"{folder_name(sketch)}/{name}", text.encode(errors="replace"))
    return buffer.getvalue()


def check_size(size: int, most: int = MOST_FILE_BYTES) -> None:
    if size > most:
        raise ValueError(f"Open takes at most {most:,} bytes, and this has {size:,}.")


def unpack(filename: str, data: bytes) -> tuple[Sketch, list[str]]:
    """The sketch in a project or a Python file, and the names of the files that it leaves out."""
    name, suffix = posixpath.splitext(filename)
    if suffix.lower() == ".py":
        check_size(len(data), MOST_TEXT_BYTES)
        return Sketch(tidy_name(name), _text(filename, data)), []
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            texts, others = _read(archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError):
        raise ValueError(NOT_A_PROJECT) from None
    sketch = Sketch(tidy_name(name), texts["main.py"])
    if "index.html" in texts:
        sketch = _with_page(sketch, texts["index.html"], texts.get("style.css", ""))
    return sketch, others


def _read(archive: zipfile.ZipFile) -> tuple[dict[str, str], list[str]]:
    entries = {
        entry.filename: entry
        for entry in archive.infolist()
        if not entry.is_dir() and not re.search(r"(^|/)(\.|__MACOSX/)", entry.filename)
    }
    mains = [name for name in entries if posixpath.basename(name) == "main.py"]
    if not mains:
        raise ValueError(NOT_A_PROJECT)
    folder, texts = min(mains, key=len).removesuffix("main.py"), {}
    for part in PARTS:
        if entry := entries.pop(folder + part, None):
            check_size(entry.file_size, MOST_TEXT_BYTES)
            texts[part] = _text(part, archive.read(entry))
    others = [name.removeprefix(folder) for name in entries]
    if re.search(r"^[^#\n]*=", texts.get("pyscript.toml", ""), re.MULTILINE):  # It sets something.
        others.append("pyscript.toml")
    return texts, others


def _text(name: str, data: bytes) -> str:
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        raise ValueError(f"{name} is not UTF-8 text. Save it as UTF-8.") from None


def _with_page(sketch: Sketch, page: str, css: str) -> Sketch:
    """By patterns and not by a parser, which would not give the markup back as it was typed."""
    head, *rest = re.split(r"<body\b[^<>]*>\n?", page, maxsplit=1, flags=FLAGS)
    body = "</body>".join(rest[0].split("</body>")[:-1] or rest) if rest else head
    body = re.sub(r"""<script\b[^<>]*\bsrc=["']?(\./)?main\.py[^<>]*></script>\n?""", "", body)
    styles = re.findall(r"<style\b[^<>]*>([^<]*)", head, FLAGS) if rest else []
    title = re.search(r"<title>([^<]*)", head, FLAGS)
    name = tidy_name(html.unescape(title[1])) if title else sketch.name
    return Sketch(name, sketch.python, body, "".join([css, *styles]))
