"""One run of a sketch, in its frame: how it goes, how it ends, and undoing what it started."""

import asyncio
import builtins
import sys
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from types import ModuleType
from typing import Any

from pyodide.ffi import create_once_callable

import mizzle
from gallery.scenes.playground.console import Input, Output
from gallery.scenes.playground.watchdog import FILENAME, NAME, TIMEOUT, StoppedError, Watchdog
from js import window

HUNG = (
    f"Stopped after {TIMEOUT} seconds without a break. Is this loop endless? "
    "To repeat something, use stage.on_frame, or await asyncio.sleep() in the loop."
)
LISTENS = {
    *("when", "addEventListener", "add_event_listener", "add_listener", "create_proxy"),
    *("set_interval", "set_timeout", "create_once_callable", "call_later"),
}
"""A sketch that uses one of these may be called again, so its last line is not its end."""


class Run:
    """Starts at once. `tell(kind, text, line)` gets its news, for the gallery."""

    def __init__(self, source: str, tell: Callable[[str, str, int], object]) -> None:
        self._tell = tell
        self._undo = undo = ExitStack()
        self._failed = self._ended = False
        self._others = asyncio.all_tasks()
        self._imported: set[ModuleType] = set()
        self._output = Output(lambda text: tell("output", text, 0))
        self._watchdog = Watchdog(
            lambda rest: window.queueMicrotask(create_once_callable(rest)), self._hung
        )
        self._keep(sys)
        self._keep(builtins)
        undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        vars(sys).update(stdout=self._output, stderr=self._output)
        vars(sys).update(stdin=Input(self._output, self._ask))
        sys.excepthook = self._uncaught
        if random := sys.modules.get("random"):
            random.seed()

        loop = asyncio.get_event_loop()
        loop.set_exception_handler(lambda _, context: self._report(context.get("exception")))
        self._scope = mizzle.Scope(on_error=self._report)
        tell("running", "", 0)
        self._task = loop.create_task(self._execute(source))

    def follow(self, paused: Any, reduced_motion: Any) -> None:
        """Do as the gallery's Pause and Play say."""
        if not self._ended:
            self._scope.reduced_motion = reduced_motion
            self._scope.pause() if paused else self._scope.resume()

    def close(self) -> None:
        self._end()
        self._scope.stop()
        self._undo.close()

    async def _execute(self, source: str) -> None:
        names = {
            "__name__": "__main__",
            "__builtins__": vars(builtins) | {"__import__": self._import},
            NAME: self._watchdog,
        }
        try:
            started = eval(self._watchdog.compile(source), names)
            if started is not None:  # It has an `await` at the top level.
                await started
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            self._report(error)
        self._output.show()
        if self._listens():
            return
        while not self._ended and (self._scope.children or self._tasks()):
            await asyncio.sleep(0.2)
        if not (self._ended or self._failed):
            self._tell("finished", "Finished.", 0)

    def _listens(self) -> bool:
        used = self._watchdog.names
        handlers = {name.replace("_", "") for name in used if name.startswith("on")}
        return bool(used & LISTENS) or any(hasattr(window, name) for name in handlers)

    def _tasks(self) -> "set[asyncio.Task[Any]]":
        return asyncio.all_tasks() - self._others - {asyncio.current_task()}

    def _end(self) -> None:
        """Run no more of the sketch, and keep its picture."""
        self._ended = True
        self._watchdog.end()
        self._scope.pause()
        self._output.show()
        for task in self._tasks():
            if getattr(task.get_coro(), "cr_code", None) is asyncio.sleep.__code__:
                continue  # Pyodide's `time.sleep`, which is noisy if cancelled.
            task.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
            task.cancel()

    def _import(self, *args: Any, **options: Any) -> ModuleType:
        module = builtins.__import__(*args, **options)
        if type(module) is ModuleType:
            self._keep(module)
        return module

    def _keep(self, module: ModuleType) -> None:
        """One Python serves every run, and `math.pi = 3` must not outlast this one."""
        if module not in self._imported:
            self._imported.add(module)
            self._undo.callback(vars(module).update, dict(vars(module)))

    def _ask(self, question: str) -> str:
        answer = window.prompt(question)
        self._watchdog.rest()
        if not isinstance(answer, str):
            self._end()
            self._tell("finished", "Stopped, as the question was cancelled.", 0)
            raise StoppedError
        return answer

    def _hung(self, line: int) -> None:
        self._end()
        self._tell("error", HUNG, line)
        asyncio.get_event_loop().call_soon(self._scope.clear)

    def _uncaught(self, _kind: object, error: BaseException, _trace: object) -> None:
        """Pyodide calls this as an exception leaves a listener or a timer for JavaScript.

        The window's `error` event would not do: WebKit hides its details from a sandboxed frame.
        """
        traceback.print_exception(error, file=sys.__stderr__)  # for the browser's console
        self._report(error)

    def _report(self, error: BaseException | None) -> None:
        if self._ended or not error or isinstance(error, StoppedError | asyncio.CancelledError):
            return
        if isinstance(error, SystemExit):
            self._exit(error.code)
            return
        self._failed = True
        self._output.show()
        if isinstance(error, SyntaxError) and error.filename == FILENAME:
            self._tell("error", f"{type(error).__name__}: {error.msg}", error.lineno or 0)
            return
        details = traceback.TracebackException.from_exception(error, lookup_lines=False)
        lines = [frame.lineno or 0 for frame in details.stack if frame.filename == FILENAME]
        message = "".join(details.format_exception_only()).strip()
        self._tell("error", message[:2000], lines[-1] if lines else 0)

    def _exit(self, code: object) -> None:
        if not isinstance(code, int | None):
            self._output.write(f"{code}\n")
        self._end()
        numbered = code and isinstance(code, int)
        self._tell("finished", f"Finished, with exit code {code}." if numbered else "Finished.", 0)
