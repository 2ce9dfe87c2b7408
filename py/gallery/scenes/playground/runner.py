"""Runs one sketch at a time, and stops all that it started."""

import asyncio
import io
import sys
import traceback
from collections.abc import Callable
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from typing import Any

from pyodide.ffi import create_once_callable

import mizzle
from gallery import page
from gallery.scenes.playground.watchdog import FILENAME, NAME, TIMEOUT, StoppedError, Watchdog
from js import window
from mizzle.browser import Element

MAX_OUTPUT = 20_000
HUNG = (
    f"Stopped after {TIMEOUT} seconds without a break. Is this loop endless? "
    "To repeat something, use stage.on_frame, or await asyncio.sleep() in the loop."
)


class Output(io.StringIO):
    """Shows the end of what was printed. A flood of prints costs one change to the page."""

    def __init__(self, element: Element) -> None:
        super().__init__()
        self._element, self._label = element, page.LiveText(element)
        self._text = ""
        self._due = False

    def write(self, text: str) -> int:
        self._text = (self._text + text)[-MAX_OUTPUT:]
        if not self._due:
            self._due = True
            asyncio.get_event_loop().call_later(0.03, self._show)
        return len(text)

    def clear(self) -> None:
        self._text = ""
        self._show()

    def _show(self) -> None:
        self._due = False
        self._label.set(self._text)
        self._element.hidden = not self._text
        self._element.scrollTop = self._element.scrollHeight


class Runner:
    """`show_error(message, line)` gets each error. Effects with no target play in `area`."""

    def __init__(
        self, area: Element, output: Output, show_error: Callable[[str, int | None], object]
    ) -> None:
        self.scope = mizzle.Scope(area, on_error=self._report)
        self._output, self._show_error = output, show_error
        self._undo = ExitStack()

    def run(self, source: str) -> None:
        self.stop()
        self._output.clear()
        undo, loop = self._undo, asyncio.get_event_loop()

        def hung(line: int) -> None:
            self._show_error(HUNG, line)
            loop.call_soon(undo.close)

        watchdog = Watchdog(lambda rest: window.queueMicrotask(create_once_callable(rest)), hung)
        undo.enter_context(redirect_stdout(self._output))
        undo.enter_context(redirect_stderr(self._output))
        undo.callback(loop.set_exception_handler, loop.get_exception_handler())
        loop.set_exception_handler(lambda _, context: self._report(context.get("exception")))
        for kind in ("error", "unhandledrejection"):
            undo.callback(page.listen(window, kind, self._uncaught))
        undo.callback(_cancel_all_but, asyncio.all_tasks())
        undo.callback(watchdog.end)
        undo.callback(self.scope.clear)
        self._task = loop.create_task(self._execute(source, watchdog))

    def stop(self) -> None:
        self._undo.close()
        self._undo = ExitStack()

    async def _execute(self, source: str, watchdog: Watchdog) -> None:
        try:
            started = eval(watchdog.compile(source), {"__name__": "__main__", NAME: watchdog})
            if started is not None:  # It has an `await` at the top level.
                await started
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            self._report(error)

    def _uncaught(self, event: Any) -> None:
        """An exception has left a listener or a timer of the sketch's own."""
        thrown = getattr(event, "error", None) or getattr(event, "reason", None)
        if isinstance(thrown, BaseException) and not hasattr(thrown, "js_id"):
            self._report(thrown)
        elif getattr(thrown, "name", "") == "PythonError":
            self._report(vars(sys).get("last_exc"))
        else:
            return
        event.preventDefault()

    def _report(self, error: BaseException | None) -> None:
        if error is None or isinstance(error, StoppedError | asyncio.CancelledError):
            return
        if isinstance(error, SyntaxError) and error.filename == FILENAME:
            self._show_error(f"{type(error).__name__}: {error.msg}", error.lineno)
            return
        details = traceback.TracebackException.from_exception(error, lookup_lines=False)
        lines = [frame.lineno for frame in details.stack if frame.filename == FILENAME]
        message = "".join(details.format_exception_only()).strip()
        self._show_error(message[:2000], lines[-1] if lines else None)


def _cancel_all_but(others: "set[asyncio.Task[Any]]") -> None:
    for task in asyncio.all_tasks() - others - {asyncio.current_task()}:
        if getattr(task.get_coro(), "cr_code", None) is asyncio.sleep.__code__:
            continue  # Pyodide's `time.sleep`: it ends by itself, and is noisy if cancelled.
        task.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
        task.cancel()
