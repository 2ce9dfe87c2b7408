"""Compiles a sketch so that it can be stopped: when it hangs, and when its run is over."""

import ast
import sys
import time
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

FILENAME = "sketch.py"
TIMEOUT = 2
"""Seconds that a sketch may keep the page from drawing."""

NAME = "__watchdog__"
TOOL = 4
monitoring: Any = vars(sys)["monitoring"]  # The browser's Python has it; 3.11 has not.


class StoppedError(Exception):
    """Raised again on every line of a stopped sketch, so its own `except` cannot swallow it."""


class Watchdog:
    """`when_idle(callback)` must call back as soon as the browser has control again."""

    def __init__(
        self, when_idle: Callable[[Callable[[], None]], object], on_hang: Callable[[int], object]
    ) -> None:
        self.over = False
        self.guard_lines: set[int] = set()
        self._when_idle, self._on_hang = when_idle, on_hang
        self._deadline: float | None = None
        self._codes: list[CodeType] = []

    def compile(self, source: str) -> CodeType:
        tree = ast.parse(source, FILENAME)
        for node in list(ast.walk(tree)):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
                self._add_guard(node)
        flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        code: CodeType = compile(tree, FILENAME, "exec", flags, dont_inherit=True)
        self._codes = list(_nested(code))
        self._watch(monitoring.events.JUMP)
        return code

    @property
    def names(self) -> set[str]:
        """The globals and attributes that the sketch mentions."""
        return {name for code in self._codes for name in code.co_names}

    def end(self) -> None:
        self.over = True
        self._watch(monitoring.events.JUMP | monitoring.events.LINE)

    def __call__(self) -> bool:
        """Called at each function's start and each loop's turn. True if the run is over."""
        if self.over:
            return True
        if self._deadline is None:
            self._deadline = time.monotonic() + TIMEOUT
            self._when_idle(self.rest)
        elif time.monotonic() > self._deadline:
            frame = sys._getframe(1)
            while frame.f_code.co_filename != FILENAME and frame.f_back:
                frame = frame.f_back
            self.end()
            self._on_hang(frame.f_lineno)
            raise StoppedError
        return False

    def rest(self) -> None:
        """Start the count again: the page has had a break, or has waited for an answer."""
        self._deadline = None

    def _watch(self, events: int) -> None:
        for code in self._codes:
            monitoring.set_local_events(TOOL, code, events)

    def _add_guard(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> None:
        """Make a function return at once when the run is over, since a listener may outlive it."""
        ask = ast.Call(ast.Name(NAME, ast.Load()), [], [])
        guard: ast.AST
        if isinstance(node, ast.Lambda):
            guard = node.body = ast.IfExp(ask, ast.Constant(None), node.body)
        else:
            guard = ast.If(ask, [ast.Return(None)], [])
            node.body.insert(ast.get_docstring(node) is not None, guard)
        for part in ast.walk(guard):
            if not hasattr(part, "lineno"):
                vars(part).update(lineno=node.lineno, col_offset=0)
        self.guard_lines.add(node.lineno)


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _on_jump(_code: CodeType, start: int, end: int) -> None:
    if end <= start and sys._getframe(1).f_globals[NAME]():
        raise StoppedError


def _on_line(_code: CodeType, line: int) -> None:
    if line not in sys._getframe(1).f_globals[NAME].guard_lines:
        raise StoppedError


monitoring.use_tool_id(TOOL, "playground")
monitoring.register_callback(TOOL, monitoring.events.JUMP, _on_jump)
monitoring.register_callback(TOOL, monitoring.events.LINE, _on_line)
