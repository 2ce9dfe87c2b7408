"""Real installs, each in a clean environment. They are slow, so only `make installs` runs them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.server import ROOT


def site_packages(environment):
    [folder] = environment.glob("lib/python*/site-packages")
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_every_command_works_from_a_clean_install(source, tmp_path, started, serve, page):
    environment, work = tmp_path / "an environment", tmp_path / "Zoë's 课 work"
    work.mkdir()
    python = environment / "bin/python"
    clean = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
    # No Node, and the encoding that Python gets for a pipe on Windows.
    bare = clean | {"PATH": str(python.parent), "PYTHONIOENCODING": "cp1252"}

    def run(*command, env=bare):
        subprocess.run(command, cwd=work, env=env, check=True)

    def shows(url, selector):
        page.goto(url)
        page.wait_for_selector(selector, state="attached", timeout=90_000)
        page.goto("about:blank")

    run(sys.executable, "-m", "venv", environment)
    if source == "wheel":
        wheel = max(Path(ROOT, "dist").glob("*.whl"), key=lambda path: path.stat().st_mtime)
        run(python, "-m", "pip", "install", "--quiet", wheel)
    else:
        run(python, "-m", "pip", "install", "--quiet", f"git+{ROOT.as_uri()}", env=clean)

    [record] = site_packages(environment).glob("mizzle-*.dist-info/RECORD")
    tops = {line.partition("/")[0] for line in record.read_text("utf-8").splitlines()}
    assert tops == {"mizzle", record.parent.name, ".."}  # The last holds the command.
    assert (site_packages(environment) / "mizzle/py.typed").exists()

    run("mizzle", "new", "my page")
    config = work / "my page/pyscript.toml"
    config.write_text(config.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    run("mizzle", "build", "my page", "--out", "my site")
    run("mizzle", "library")
    assert (work / "mizzle.zip").exists()
    shows(serve(work / "my site"), ".mizzle-drop")
    for command in (["serve", "my page"], ["demo"]):
        url = started(*command, python=python, cwd=work, env=bare, encoding="cp1252")
        shows(url, ".mizzle-drop")
