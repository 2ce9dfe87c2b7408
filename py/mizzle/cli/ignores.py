"""What .gitignore and .mizzleignore files say of a project's files, as Git judges it."""

import functools
import os
import shutil
import subprocess
import tempfile
from collections.abc import Collection, Iterable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pathspec import GitIgnoreSpec

from mizzle.cli import kinds
from mizzle.cli.errors import Refusal

OURS = ".mizzleignore"
ANY_FILE = "0f3a9c1e"  # a name that only a rule for the whole folder matches


class Rule(NamedTuple):
    """One line. `folder` is where it applies: empty, or a path that ends in a slash."""

    folder: str
    pattern: str
    place: str

    @property
    def ignores(self) -> bool:
        return not self.pattern.startswith("!")


class Ignores(NamedTuple):
    """Git's rules start from the repository's top, from where `prefix` leads to the project."""

    gits: tuple[Rule, ...]
    ours: tuple[Rule, ...]
    prefix: str
    fold_case: bool

    def verdicts(self, names: Collection[str]) -> dict[str, Rule]:
        """The line that decides for each file. A `!` line is one of ours, and asks for the file."""
        ours = judge(self.ours, tuple(names), self.fold_case)
        # Git reports a `!` line only for the path that it names, not for what is inside a folder.
        asks = {r._replace(pattern=r.pattern[1:]): r for r in self.ours if not r.ignores}
        inside = judge(tuple(asks), tuple(names), self.fold_case)
        return self._by_git(names) | {name: asks[rule] for name, rule in inside.items()} | ours

    def _by_git(self, names: Collection[str]) -> dict[str, Rule]:
        paths = tuple(self.prefix + name for name in (*names, ANY_FILE))
        rules = self.gits
        while True:
            found = judge(rules, paths, self.fold_case).items()
            ignored = {path[len(self.prefix) :]: rule for path, rule in found if rule.ignores}
            whole = ignored.pop(ANY_FILE, None)
            if not whole or any(kinds.is_page(name) for name in names if name not in ignored):
                return ignored
            rules = tuple(rule for rule in rules if rule != whole)


def read_ignores(root: Path, folders: Iterable[str]) -> Ignores:
    """`folders` are those of the project that hold an ignore file or a repository."""
    top = next((each for each in (root, *root.parents) if (each / ".git").exists()), root)
    gits: list[Rule] = []
    ours: list[Rule] = []
    above = [each for each in reversed(root.parents) if each.is_relative_to(top)]
    for folder in (*above, *(root / name for name in folders)):
        for path in (*excludes(folder), folder / ".gitignore"):
            gits += read_rules(path, prefix_of(folder, top), root)
        if folder not in above:
            ours += read_rules(folder / OURS, prefix_of(folder, root), root)
    other_case = root.with_name(root.name.swapcase()) if root.name else root
    case_blind = root.name != other_case.name and other_case.exists() and root.samefile(other_case)
    fold_case = case_blind or ask_git(top, "config", "--bool", "core.ignoreCase") == "true"
    return Ignores(tuple(gits), tuple(ours), prefix_of(root, top), fold_case)


def prefix_of(folder: Path, top: Path) -> str:
    return "".join(f"{step}/" for step in folder.relative_to(top).parts)


def excludes(folder: Path) -> list[Path]:
    """The ignore files that a repository has outside its tree, the weakest first."""
    if not (folder / ".git").exists():
        return []
    usual = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "git/ignore")
    return [
        folder / (ask_git(folder, "config", "--path", "core.excludesFile") or usual),
        folder
        / (ask_git(folder, "rev-parse", "--git-path", "info/exclude") or ".git/info/exclude"),
    ]


def read_rules(path: Path, folder: str, root: Path) -> list[Rule]:
    if not path.is_file():
        return []
    name = path.relative_to(root).as_posix() if path.is_relative_to(root) else path
    lines = enumerate(path.read_text("utf-8-sig", "replace").split("\n"), 1)
    rules = [
        Rule(folder, line, f"line {n} of {name}") for n, line in lines if line and line[0] != "#"
    ]
    if any("\0" in rule.pattern or "\ufffd" in rule.pattern for rule in rules):
        raise Refusal(f"{name} is not UTF-8 text (it may be UTF-16). Save it as UTF-8.")
    return rules


def ask_git(top: Path, *question: str) -> str:
    """Naming the repository lets Git answer even if another user owns it."""
    if not (shutil.which("git") and (top / ".git").exists()):
        return ""
    return os.fsdecode(git(top, "--git-dir=.git", *question).stdout).strip()


def git(folder: Path, *arguments: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    # In a hook, these point Git at the repository that called it.
    others = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE")
    env = {key: value for key, value in os.environ.items() if key not in others}
    command = ["git", *arguments]
    return subprocess.run(
        command, cwd=folder, env=env, input=given, capture_output=True, check=False
    )


@functools.lru_cache(16)  # `serve` plans the site again at every change.
def judge(rules: tuple[Rule, ...], paths: tuple[str, ...], fold_case: bool) -> dict[str, Rule]:
    """The rule that decides for each path that any matches."""
    by_folder: dict[str, list[Rule]] = {}
    for rule in rules:
        by_folder.setdefault(rule.folder, []).append(rule)
    if not (rules and shutil.which("git")):
        return judge_without_git(by_folder, paths, fold_case)
    # A scratch repository holds just these rules, so Git can judge ours too, in any folder.
    with tempfile.TemporaryDirectory() as scratch:
        for folder, lines in by_folder.items():
            Path(scratch, folder).mkdir(parents=True, exist_ok=True)
            text = "\n".join(rule.pattern for rule in lines)
            Path(scratch, folder, ".gitignore").write_bytes(text.encode())
        git(Path(scratch), "init", "--quiet", "--template=")
        answer = git(
            Path(scratch),
            *("-c", f"core.ignoreCase={fold_case}", "-c", "core.excludesFile="),
            *("check-ignore", "--no-index", "--verbose", "--stdin", "-z"),
            given=b"".join(os.fsencode(f"./{path}\0") for path in paths),
        )
    if answer.returncode > 1:
        raise Refusal(f"Git could not read the ignore files: {os.fsdecode(answer.stderr).strip()}")
    fields = os.fsdecode(answer.stdout).split("\0")
    return {
        path.removeprefix("./"): by_folder[source.removesuffix(".gitignore")][int(line) - 1]
        for source, line, path in zip(fields[::4], fields[1::4], fields[3::4], strict=False)
    }


def judge_without_git(
    by_folder: dict[str, list[Rule]], paths: Iterable[str], fold_case: bool
) -> dict[str, Rule]:
    fold = str.lower if fold_case else str
    found = {}
    for folder, rules in by_folder.items():
        try:
            spec = GitIgnoreSpec.from_lines(fold(rule.pattern) for rule in rules)
        except ValueError as error:
            raise Refusal(f"An ignore file in {folder or 'the project'}: {error}") from error
        for path in paths:
            if path.startswith(folder):
                inner = PurePosixPath(fold(path[len(folder) :]))
                results = [spec.check_file(f"{step}/") for step in reversed(inner.parents[:-1])]
                result = next((each for each in results if each.include), spec.check_file(inner))
                if result.index is not None:
                    found[path] = rules[result.index]
    return found
