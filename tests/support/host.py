"""A static host that sends headers of the test's choosing."""

from contextlib import contextmanager

from support.server import QuietHandler, static_server


@contextmanager
def host(folder, headers):
    class Handler(QuietHandler):
        def send_head(self):
            del self.headers["If-Modified-Since"]  # Two builds may fall within one second.
            return super().send_head()

        def end_headers(self):
            for name, value in headers.items():
                self.send_header(name, value)
            super().end_headers()

    with static_server(folder, Handler) as url:
        yield url
