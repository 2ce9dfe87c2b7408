"""A sketch's standard streams: what it prints, and what it is told."""

import asyncio
import io
from collections.abc import Callable

MAX_OUTPUT = 20_000
QUESTION_LINES, QUESTION_LENGTH = 12, 1000


class Output(io.TextIOBase):
    """Shows the end of what was printed. A flood of prints costs one call of `show`."""

    def __init__(self, show: Callable[[str], object]) -> None:
        self._show = show
        self._text = self._unanswered = ""
        self._due = False

    def write(self, text: str) -> int:
        self._text = (self._text + text)[-MAX_OUTPUT:]
        self._unanswered = (self._unanswered + text)[-QUESTION_LENGTH:]
        if not self._due:
            self._due = True
            asyncio.get_event_loop().call_later(0.03, self.show)
        return len(text)

    def show(self) -> None:
        if self._due:
            self._due = False
            self._show(self._text)

    def question(self) -> str:
        """All since the last answer, since a browser may not draw the output behind a dialog."""
        self.show()
        return "\n".join(self._unanswered.strip().splitlines()[-QUESTION_LINES:])

    def echo(self, answer: str) -> None:
        self.write(answer)
        self._unanswered = ""


class Input(io.TextIOBase):
    """Each line is the answer that `ask(question)` gets."""

    def __init__(self, output: Output, ask: Callable[[str], str]) -> None:
        self._output, self._ask = output, ask

    def readline(self, _size: int = -1, /) -> str:  # type: ignore[override]
        line = self._ask(self._output.question()) + "\n"
        self._output.echo(line)
        return line

    def read(self, _size: int | None = -1, /) -> str:
        return self.readline()
