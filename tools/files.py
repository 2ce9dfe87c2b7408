"""Rewrite the [files] table of pyscript.toml, which lets any static server run a plain clone."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONFIG = ROOT / "pyscript.toml"
PACKAGES = ("gallery", "mizzle")
HOST_ONLY = ("mizzle/cli/", "mizzle/__main__.py")


def browser_files(packages: tuple[str, ...] = PACKAGES) -> list[str]:
    """The files under py/ that the browser needs, relative to py/."""
    names = (
        path.relative_to(ROOT / "py").as_posix()
        for package in packages
        for path in (ROOT / "py" / package).rglob("*")
        if path.suffix in {".py", ".js", ".css"}
    )
    return sorted(name for name in names if not name.startswith(HOST_ONLY))


def refreshed(config: str, packages: tuple[str, ...] = PACKAGES) -> str:
    """The config with a current [files] table at its end."""
    top = re.split(r"^\[files\]", config, flags=re.MULTILINE)[0]
    rows = (f'"py/{name}" = "{name}"\n' for name in browser_files(packages))
    return top + "[files]\n" + "".join(rows)


if __name__ == "__main__":
    CONFIG.write_text(refreshed(CONFIG.read_text("utf-8")), "utf-8", newline="\n")
