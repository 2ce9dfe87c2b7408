import os
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from mizzle.cli import main


@pytest.fixture
def project(tmp_path):
    """`project({name: text})` writes a project, in a folder with a space in its name."""
    root = tmp_path / "my project"

    def write(files):
        for name, content in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return root

    return write


@pytest.fixture
def mizzle():
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture
def started():
    """`started("serve", folder)` runs the real command, and gives its address."""
    processes = []

    def start(*arguments, python=sys.executable, **options):
        process = subprocess.Popen(
            [python, "-m", "mizzle", *arguments, "--port", "0", "--no-open"],
            stdout=subprocess.PIPE,
            text=True,
            **{"env": os.environ | {"PYTHONUTF8": "1"}} | options,
        )
        processes.append(process)
        return re.search(r"http://\S+", process.stdout.readline())[0]

    yield start
    for process in processes:
        process.terminate()
        process.communicate()
