"""The command on large projects: many modules, many pages and a video."""

import os
import re
import statistics
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.lab import Lab

MIZZLE = (sys.executable, "-m", "mizzle")
PAGE = '<!doctype html><script type="py" src="/main.py" config="/pyscript.toml"></script>'
PROSE = '<p>Soft <a href="../1/">weather</a> today.</p>' * 100


def write(root: Path, files: dict[str, str]) -> Path:
    for name, text in ({"index.html": PAGE, "main.py": "", "pyscript.toml": ""} | files).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")
    return root


def modules(count: int) -> dict[str, str]:
    """Chains of Python and of JavaScript, in which each module imports the one before."""
    files = {f"m/m{n}.py": f"import m.m{max(n - 1, 0)}\nNUMBER = {n}" for n in range(count)}
    config = "[files]\n" + "".join(f'"{name}" = "{name}"\n' for name in files)
    files |= {f"js/{n}.js": f'import "./{max(n - 1, 0)}.js";' for n in range(count)}
    page = f'{PAGE}<script type="module" src="js/{count - 1}.js"></script>'
    return files | {"index.html": page, "pyscript.toml": config, "main.py": "import m.m0"}


def seconds(action: Callable[[], object], rounds: int) -> float:
    times = []
    for _ in range(rounds):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def build(root: Path) -> int:
    """Build into a new folder, and give the most memory that it took, in kilobytes."""
    with TemporaryDirectory() as out:
        command = [*MIZZLE, "build", str(root), "--out", out]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, command)
    return usage.ru_maxrss


def page_views(root: Path, rounds: int) -> tuple[float, float]:
    """The time to get a page from `serve`, and the same straight after that page is saved."""
    command = [*MIZZLE, "serve", str(root), "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            [url] = re.findall(r"http://\S+", server.stdout.readline() if server.stdout else "")
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open

            def view() -> None:
                fetch(url).read()

            def save_and_view() -> None:
                (root / "index.html").write_text(f"{PAGE}{time.time()}", "utf-8")
                view()

            return seconds(view, rounds * 3), seconds(save_and_view, rounds * 3)
        finally:
            server.terminate()


def run(lab: Lab) -> None:
    scratch = Path(lab.undo.enter_context(TemporaryDirectory(prefix="mizzle-bench-")))
    few, many = (write(scratch / str(count), modules(count)) for count in (200, 2000))
    small, large = seconds(lambda: build(few), lab.rounds), seconds(lambda: build(many), lab.rounds)
    pages = write(scratch / "pages", {f"{n}/index.html": PAGE + PROSE for n in range(500)})
    view, after_save = page_views(pages, lab.rounds)
    film = write(scratch / "film", {})
    without = build(film)
    with (film / "film.mp4").open("wb") as file:
        file.truncate(500_000_000)
    rows = {
        "`build`, 200 Python and 200 JavaScript modules": f"{small:.2f} s",
        "`build`, 2,000 of each": f"{large:.2f} s ({large / small:.1f}×)",
        "A page from `serve`, on a site of 500 Python pages": f"{view:.3f} s",
        "The same, straight after a save": f"{after_save:.3f} s",
        "`build`'s extra memory for a 500 MB video": f"{(build(film) - without) / 1000:.0f} MB",
    }
    print("\n### The command\n\n| Work | Takes |\n|---|--:|")
    print("\n".join(f"| {work} | {cost} |" for work, cost in rows.items()))
