"""Real touches, through Chromium's own input pipeline."""

import pytest


class Fingers:
    def __init__(self, page):
        if page.context.browser.browser_type.name != "chromium":
            pytest.skip("Playwright can hold and move a finger only in Chromium")
        self._session = page.context.new_cdp_session(page)

    def _send(self, kind, points):
        touches = [{"x": x, "y": y, "id": k} for k, (x, y) in enumerate(points)]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def down(self, *points):
        self._send("touchStart", points)

    def move(self, *points):
        self._send("touchMove", points)

    def up(self):
        self._send("touchEnd", [])
