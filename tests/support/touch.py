"""Real touches, through Chromium's own input pipeline."""

import pytest


class Fingers:
    def __init__(self, page):
        if page.context.browser.browser_type.name != "chromium":
            pytest.skip("Playwright can hold and move a finger only in Chromium")
        self._session = page.context.new_cdp_session(page)
        self._touching = False

    def _send(self, kind, points):
        touches = [{"x": x, "y": y, "id": k} for k, (x, y) in enumerate(points)]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
        self._touching = bool(points)

    def down(self, *points):
        self._send("touchStart", points)

    def move(self, *points):
        self._send("touchMove", points)

    def up(self):
        self._send("touchEnd", [])

    def cancel(self):
        """Take any fingers away, as a call or a system gesture does."""
        if self._touching:
            self._send("touchCancel", [])
