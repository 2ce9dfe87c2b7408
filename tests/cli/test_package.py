"""The checkout's generated list, and the wheel."""

import os
import subprocess
import sys
import urllib.request
import zipfile

import pytest

from support.server import ROOT


def test_pyscript_toml_lists_every_browser_file():
    check = "from tools.files import *; s = CONFIG.read_text('utf-8'); exit(s != refreshed(s))"
    result = subprocess.run([sys.executable, "-c", check], cwd=ROOT, check=False)
    assert result.returncode == 0, "pyscript.toml is stale: run `make files`"


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "installed")
    return folder / "installed"


def test_the_wheel_has_one_top_level_name_with_types_and_notices(unpacked):
    assert [path.name for path in unpacked.iterdir() if path.suffix != ".dist-info"] == ["mizzle"]
    assert (unpacked / "mizzle/py.typed").exists()
    assert (unpacked / "mizzle/cli/assets/runtime/NOTICES.txt").exists()


def test_the_wheel_serves_the_gallery_from_any_folder_without_node(unpacked, started, tmp_path):
    (unpacked / "mizzle/cli/gallery/css/proof.css").write_text("from the wheel")
    url = started("demo", cwd=tmp_path, env=os.environ | {"PATH": "", "PYTHONPATH": str(unpacked)})
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with fetch(url) as page, fetch(f"{url}css/proof.css") as proof:
        assert b"mizzle-runtime/python-" in page.read()
        assert proof.read() == b"from the wheel"
