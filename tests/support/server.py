"""The server of `python -m http.server`, quiet and on a free loopback port."""

import functools
import http.server
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, Response

ROOT = Path(__file__).resolve().parents[2]


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def static_server(folder: Path | str, kind: type[QuietHandler] = QuietHandler) -> Iterator[str]:
    handler = functools.partial(kind, directory=str(folder))
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def count_bytes(page: Page) -> dict[str, int]:
    """The bytes, with headers, that the page is sent from each address from now on."""
    sent: Counter[str] = Counter()

    def count(response: Response) -> None:
        headers = response.headers
        size = int(headers.get("content-length", 0))
        sent[response.url] += size + sum(len(k) + len(v) + 4 for k, v in headers.items())

    page.on("response", count)
    return sent
