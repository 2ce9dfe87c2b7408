"""Which names may come next in a sketch, and their help. None of the sketch is run to find out."""

import inspect
import re
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

import mizzle

KNOWN = {"mizzle", "pyscript", "asyncio", "math", "random", "time"}
"""Only these are imported to be looked into, since a sketch may be a stranger's."""
DOTTED = r"[A-Za-z_][\w.]*"
LOOK_BACK = 2000
LONGEST_SIGNATURE, LONGEST_DEFAULT = 120, 20


class Name(NamedTuple):
    label: str
    owner: Any
    """The module or class that has it, or the function that takes it."""

    @property
    def help(self) -> tuple[str, str]:
        """How it is written, and what it does."""
        if self.label.endswith("="):
            parameter = _parameters(self.owner)[self.label[:-1]]
            return _plain(str(parameter))[:LONGEST_SIGNATURE], _about(self.owner, parameter.name)
        value = _member(self.owner, self.label)
        if not (callable(value) or isinstance(value, property | ModuleType)):
            kind = _annotations(self.owner).get(self.label)
            written = f": {_plain(inspect.formatannotation(kind))}" if kind else ""
            if isinstance(value, mizzle.Setting):
                return self.label, _about(self.owner, self.label) or "Set it at any time."
            if isinstance(value, int | float | str):
                written = f" = {value!r}"[:LONGEST_SIGNATURE]
            return self.label + written, ""
        shown = map(_brief, _parameters(value).values())
        call = f"({', '.join(shown)})" if callable(value) else ""
        if len(call) > LONGEST_SIGNATURE:
            call = call[:LONGEST_SIGNATURE].rpartition(", ")[0] + ", …)"
        paragraphs = (inspect.getdoc(value) or "").split("\n\n")
        return self.label + call, paragraphs[0].replace("\n", " ")


def complete(code: str, position: int) -> tuple[str, list[Name]]:
    """The start of a name that ends at `position`, and all the names that could stand there."""
    before = code[max(0, position - LOOK_BACK) : position]
    path = re.split(r"[^\w.]", before)[-1]
    owner, dot, typed = path.rpartition(".")
    if not dot and (source := re.search(rf"from ({DOTTED}) import [\w, ]*$", before)):
        return typed, _members(_module(source[1]))
    if dot:
        return typed, _members(_resolve(owner, code))
    function = _resolve(_open_call(before), code)
    if re.search(r"[(,]\s*$", before.removesuffix(typed)):
        named = (inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY)
        options = [name for name, each in _parameters(function).items() if each.kind in named]
        return typed, [Name(f"{name}=", function) for name in options]
    return typed, []


def _brief(parameter: inspect.Parameter) -> str:
    name, equals, default = str(parameter.replace(annotation=parameter.empty)).partition("=")
    return name + equals + (default if len(default) <= LONGEST_DEFAULT else "…")


def _about(owner: Any, name: str) -> str:
    """The sentences of a docstring that mention a name."""
    sentences = re.split(r"(?<=\.) +", " ".join((inspect.getdoc(owner) or "").split()))
    return " ".join(each for each in sentences if f"`{name}`" in each)


def _open_call(before: str) -> str:
    """What is called by the bracket that is still open."""
    depth = 0
    for at in reversed(range(len(before))):
        depth += (before[at] in ")]}") - (before[at] in "([{")
        if depth < 0:
            return re.split(r"[^\w.]", before[:at])[-1] if before[at] == "(" else ""
    return ""


def _module(name: str) -> ModuleType | None:
    return import_module(name) if name in KNOWN else None


def _resolve(path: str, code: str, depth: int = 0) -> Any:
    """The module, class or function that a dotted name stands for. A class stands for its kind."""
    first, *rest = path.split(".")
    if not first.isidentifier() or depth > 5:
        return None
    value: Any = _module(first)
    if made := re.search(rf"^[ \t]*{first} *= *(?:await )?({DOTTED})\(", code, re.MULTILINE):
        value = _result(_resolve(made[1], code, depth + 1))
    elif alias := re.search(rf"^import (\w+) as {first}\b", code, re.MULTILINE):
        value = _module(alias[1])
    elif source := re.search(rf"^from (\w+) import .*\b{first}\b", code, re.MULTILINE):
        value, rest = _module(source[1]), [first, *rest]
    for step in rest:
        value = _member(value, step)
        if isinstance(value, property):
            value = _result(value.fget)
        if not (inspect.isclass(value) or inspect.isroutine(value)):
            return None
    return value


def _result(function: Any) -> type | None:
    if inspect.isclass(function):
        return function
    kind = _annotations(function).get("return")
    if isinstance(kind, str):
        kind = _member(mizzle, kind)
    return kind if inspect.isclass(kind) else None


def _member(owner: Any, name: str) -> Any:
    if name.startswith("_") or not isinstance(owner, ModuleType | type):
        return None
    return getattr(owner, name, None)


def _members(owner: Any) -> list[Name]:
    if not isinstance(owner, ModuleType | type):
        return []
    names = {*dir(owner), *_annotations(owner)} if isinstance(owner, type) else dir(owner)
    return [Name(name, owner) for name in sorted(names) if not name.startswith("_")]


def _annotations(owner: Any) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for each in reversed(getattr(owner, "__mro__", [owner])):
        with suppress(NameError, TypeError):  # One may name what only a type checker imports.
            found |= inspect.get_annotations(each)
    return found


def _parameters(function: Any) -> dict[str, inspect.Parameter]:
    with suppress(NameError, TypeError, ValueError):
        found = inspect.signature(function).parameters
        return {name: each for name, each in found.items() if name != "self"}
    return {}


def _plain(annotation: str) -> str:
    return re.sub(r"\b(?:[a-z_]+\.)+(?=[A-Z])", "", annotation)
