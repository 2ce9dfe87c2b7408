"""A project's folder, sorted into what may be published and what never is."""

import os
import posixpath
import re
from functools import cached_property
from pathlib import Path

from mizzle.cli import kinds
from mizzle.cli.errors import Refusal
from mizzle.cli.ignores import OURS, Rule, read_ignores
from mizzle.cli.output import RECORD
from mizzle.cli.runtime import library
from mizzle.cli.urls import resolve

INSTALLED = {"node_modules", "site-packages", "__pypackages__", "__pycache__"}
ENVIRONMENT = ("pyvenv.cfg", "conda-meta", "bin/activate")
KEY = re.compile(r"(?i).*\.(pem|key|p12|pfx|jks|ppk|kdbx|env)|id_(rsa|dsa|ecdsa|ed25519)")
SECRET = r"secrets?|credentials?|creds|passw(?:or)?ds?|service.?account(?:.?key)?"
SECRET += r"|(?:api|private|access|auth).?(?:keys?|tokens?)|token(?=\.(?:json|txt|pickle))"


def why_private(path: Path, is_folder: bool) -> str | None:
    """Why this file or folder is never part of a site, if it is not."""
    if path.name.startswith("."):
        return "hidden"
    if path.name in INSTALLED:
        return "installed or generated"
    if not is_folder:
        return "a key or secret" if KEY.fullmatch(path.name) else None
    if not os.access(path, os.R_OK | os.X_OK):
        return "unreadable"
    if any(os.path.lexists(f"{path}/{sign}") for sign in ENVIRONMENT):
        return "an environment"
    return "an earlier build" if os.path.lexists(f"{path}/{RECORD}") else None


def says_secret(name: str) -> bool:
    """secret-garden.jpg does not: for a page or a picture, the word must be a whole name."""
    if kinds.is_shown(name):
        return bool(re.search(rf"(?i)(?:^|/)(?:{SECRET})[./]", name))
    words = re.sub("(?<=[a-z])(?=[A-Z])", "_", name)
    return bool(re.search(rf"(?i)(?<![a-z])(?:{SECRET})(?![a-z])", words))


class Project:
    """`files` may be published and `private` may not. Names are relative, with forward slashes."""

    def __init__(self, root: Path) -> None:
        if (root / RECORD).exists():
            raise Refusal(f"{root} is a built site. Give the folder that it was built from.")
        self.root = root.resolve()
        self.files: dict[str, Path] = {}
        self.private: dict[str, str] = {}
        self.stamps: dict[str, tuple[int, ...]] = {}  # Each changes when its file does.
        self.library = frozenset(library().items())
        self._targets: dict[str, str] = {}  # where links lead
        self._ruled = [""]
        self._walk(self.root, "", (self.root,))
        self.ignores = read_ignores(self.root, dict.fromkeys(self._ruled))

    def _walk(self, folder: Path, prefix: str, above: tuple[Path, ...]) -> None:
        prefix_is_link = folder != self.root / prefix
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            name, path = prefix + entry.name, folder / entry.name
            if entry.name in {".git", ".gitignore", OURS}:
                self._ruled.append(prefix)
            # Windows' junctions are links that only `realpath` knows of.
            plain = entry.is_file(follow_symlinks=False)
            real = path if plain else Path(os.path.realpath(path))
            is_folder = not plain and real.is_dir()
            reason = why_private(path, is_folder)
            if real != path:
                reason = reason or self._why_not_followed(real, above)
            if reason:
                self.private[name] = reason
            elif is_folder:
                self._walk(real, f"{name}/", (*above, real))
            elif plain or real.is_file():
                self.files[name], status = real, entry.stat()
                self.stamps[name] = (status.st_mtime_ns, status.st_ctime_ns, status.st_size)
                if real != path or prefix_is_link:
                    self._targets[name] = real.relative_to(self.root).as_posix()
            else:
                self.private[name] = "not a file"

    def _why_not_followed(self, target: Path, above: tuple[Path, ...]) -> str | None:
        if not target.is_relative_to(self.root):
            return "a link out of the folder"
        if any(folder.is_relative_to(target) for folder in above):
            return "a link to its own folder"
        steps = [target, *target.parents][: len(target.parts) - len(self.root.parts)]
        hidden = any(why_private(step, step.is_dir()) for step in steps)
        return "a link to something private" if hidden else None

    def same_as(self, other: "Project") -> bool:
        facts = ("stamps", "private", "ignores", "library")
        return all(getattr(self, fact) == getattr(other, fact) for fact in facts)

    @cached_property
    def _verdicts(self) -> dict[str, Rule]:
        return self.ignores.verdicts(self.files)

    def rule_for(self, name: str) -> Rule | None:
        """The line that ignores a file, or else what it links to, or that asks for it."""
        of_target = self._verdicts.get(self._targets.get(name, ""))
        return self._verdicts.get(name) or (of_target if of_target and of_target.ignores else None)

    def is_secret(self, name: str) -> bool:
        """Only a `!` line that itself says so lets out a file whose name says "secret"."""
        if not (says_secret(name) or says_secret(self._targets.get(name, ""))):
            return False
        rule = self._verdicts.get(name)
        return (
            not rule or rule.ignores or not (name in rule.pattern or says_secret(rule.pattern[1:]))
        )

    def find(self, url: str, base: str) -> str | None:
        """The file at a URL. One from the host's root may begin with the site's own path."""
        name = resolve(url, base)
        while name and name not in self.files:
            name = name.partition("/")[2] if url.startswith("/") else None
        return name or None

    def locate(self, url: str, base: str) -> str | None:
        """As `find`, but the name of a file that is not there is given too."""
        return self.find(url, base) or resolve(url, base)

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        """The files, by the last step of their paths."""
        found: dict[str, list[str]] = {}
        for name in self.files:
            found.setdefault(posixpath.basename(name), []).append(name)
        return found

    def read(self, name: str, needed_by: str) -> bytes:
        """A file that the site cannot do without."""
        if name not in self.files:
            raise self.absence(name, needed_by)
        return self.files[name].read_bytes()

    def absence(self, name: str, needed_by: str) -> Refusal:
        problem = "is outside the project" if name.startswith("../") else "does not exist"
        if (self.root / name).is_dir():
            problem = "is a folder"
        if reason := self.why_private(name):
            problem = f"is never published ({reason})"
        return Refusal(f"{needed_by} needs {name}, which {problem}.")

    def why_private(self, name: str) -> str | None:
        while name and name not in self.private:
            name = name.rpartition("/")[0]
        return self.private.get(name)
