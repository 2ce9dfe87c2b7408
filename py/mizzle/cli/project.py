"""A project's folder, sorted into what may be published and what never is."""

import os
import re
from pathlib import Path

from pathspec import GitIgnoreSpec

from mizzle.cli.errors import Refusal
from mizzle.cli.output import RECORD

IGNORE_FILES = (".gitignore", ".mizzleignore")
INSTALLED = {"node_modules", "site-packages", "__pypackages__", "__pycache__"}
KEY = re.compile(r"(?i).*\.(pem|key|p12|pfx|jks|ppk|kdbx|env)|id_(rsa|dsa|ecdsa|ed25519)")


def why_private(path: Path) -> str | None:
    """Why this file or folder is never part of a site, if it is not."""
    if path.name.startswith("."):
        return "hidden"
    if path.name in INSTALLED:
        return "installed or generated"
    if not path.is_dir():
        return "a key or secret" if KEY.fullmatch(path.name) else None
    if not os.access(path, os.R_OK | os.X_OK):
        return "unreadable"
    if any((path / sign).exists() for sign in ("pyvenv.cfg", "conda-meta", "bin/activate")):
        return "an environment"
    return "an earlier build" if (path / RECORD).exists() else None


class Project:
    """`files` may be published and `private` may not. Names are relative, with forward slashes."""

    def __init__(self, root: Path) -> None:
        if (root / RECORD).exists():
            raise Refusal(f"{root} is a built site. Give the folder that it was built from.")
        self.root = root.resolve()
        self.files: dict[str, Path] = {}
        self.private: dict[str, str] = {}
        self._rules: list[tuple[str, str, GitIgnoreSpec]] = []
        self._walk(self.root, "", (self.root,))

    def _walk(self, folder: Path, prefix: str, above: tuple[Path, ...]) -> None:
        for name in IGNORE_FILES:
            if (folder / name).is_file():
                lines = (folder / name).read_text("utf-8-sig", "replace").splitlines()
                try:
                    self._rules.append((prefix, name, GitIgnoreSpec.from_lines(lines)))
                except ValueError as error:
                    raise Refusal(f"{prefix}{name}: {error}") from error
        for path in sorted(folder.iterdir()):
            name, real = prefix + path.name, Path(os.path.realpath(path))
            reason = why_private(path) or (real != path and self._why_not_followed(real, above))
            if reason:
                self.private[name] = reason
            elif real.is_dir():
                self._walk(real, f"{name}/", (*above, real))
            elif real.is_file():
                self.files[name] = real
            else:
                self.private[name] = "not a file"

    def _why_not_followed(self, target: Path, above: tuple[Path, ...]) -> str | None:
        if not target.is_relative_to(self.root):
            return "a link out of the folder"
        if any(folder.is_relative_to(target) for folder in above):
            return "a link to its own folder"
        steps = [target, *target.parents][: len(target.parts) - len(self.root.parts)]
        return "a link to something private" if any(map(why_private, steps)) else None

    def ignored_by(self, name: str) -> str | None:
        """The ignore file that leaves this out. The last rule that matches decides, as in Git."""
        source, ignored = self._last_rule(name)
        return source if ignored else None

    def is_wanted(self, name: str) -> bool:
        """Whether a `!` line of a .mizzleignore asks for this file."""
        return self._last_rule(name) == (".mizzleignore", False)

    def _last_rule(self, name: str) -> tuple[str | None, bool]:
        for prefix, source, spec in reversed(self._rules):
            if name.startswith(prefix):
                verdict = spec.check_file(name.removeprefix(prefix)).include
                if verdict is not None:
                    return source, verdict
        return None, False

    def read(self, name: str, needed_by: str) -> bytes:
        """A file that the site cannot do without."""
        if name in self.files:
            return self.files[name].read_bytes()
        problem = "is outside the project" if name.startswith("../") else "does not exist"
        if (self.root / name).is_dir():
            problem = "is a folder"
        for private, reason in self.private.items():
            if f"{name}/".startswith(f"{private}/"):
                problem = f"is never published ({reason})"
        raise Refusal(f"{needed_by} needs {name}, which {problem}.")
