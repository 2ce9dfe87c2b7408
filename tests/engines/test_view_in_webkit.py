"""Both painters of a 3D view in Debian's WebKitGTK."""

import subprocess
import sys

import pytest

from support import webdriver
from support.server import ROOT

SQUARE = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4"
INK = """async (text) => {
  show(text, 'svg', 0), show(text, 'ascii', 0);
  for (let k = 0; k < 3; k++) await new Promise(requestAnimationFrame);
  const {left, right} = document.querySelector('polygon').getBoundingClientRect();
  const letters = document.querySelector('pre').firstChild, range = new Range();
  const boxes = [...letters.data.matchAll(/\\S+/g)].map((run) => {
    range.setStart(letters, run.index), range.setEnd(letters, run.index + run[0].length);
    return range.getBoundingClientRect();
  });
  const ascii = [Math.min(...boxes.map(b => b.left)), Math.max(...boxes.map(b => b.right))];
  return {svg: [left, right], ascii};
}"""


def test_the_painters_agree_on_where_a_model_is(webkit, serve, tmp_path):
    project, out = ROOT / "bench/projects/space", tmp_path / "site"
    subprocess.run([sys.executable, "-m", "mizzle", "build", project, "--out", out], check=True)
    webdriver.open_running(webkit, serve(out))
    seen = webdriver.evaluate(webkit, INK, SQUARE)
    assert seen["svg"][1] - seen["svg"][0] > 200
    assert seen["ascii"] == pytest.approx(seen["svg"], abs=12)
