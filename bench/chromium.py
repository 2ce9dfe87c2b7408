"""Pages in Chromium, and the rate at which they reach the screen."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

from click import ClickException
from playwright.sync_api import Page, sync_playwright

from bench.probes import PRODUCED_RATE
from tests.support.webdriver import chromium_options

DESKTOP: dict[str, Any] = {"viewport": {"width": 1280, "height": 720}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
}


class Chromium:
    def __init__(self, undo: ExitStack, pixels: int = 1, slowed: int = 1) -> None:
        """It has `pixels` device pixels to one, and a processor `slowed` so many times."""
        self._desktop, self._slowed = DESKTOP | {"device_scale_factor": pixels}, slowed
        playwright = undo.enter_context(sync_playwright())
        self._browser = playwright.chromium.launch(**chromium_options())
        undo.callback(self._browser.close)
        self.name = f"headless Chromium {self._browser.version}"
        self.name += f" at {pixels} pixels to one" * (pixels > 1) + f", slowed {slowed}×" * (
            slowed > 1
        )

    @contextmanager
    def open(
        self,
        url: str,
        *,
        before: str = "",
        device: Mapping[str, Any] | None = None,
        commands: Mapping[str, dict[str, Any]] = {},
    ) -> Iterator[Page]:
        """A page with an empty cache, once it has drawn a frame.

        The DevTools `commands` are sent first, and the script `before` runs first.
        """
        if self._slowed > 1:
            commands = {"Emulation.setCPUThrottlingRate": {"rate": self._slowed}, **commands}
        with self._browser.new_page(**device or self._desktop) as page:
            if commands:
                session = page.context.new_cdp_session(page)
                for command, options in commands.items():
                    session.send(command, options)
            errors: list[object] = []
            page.on("pageerror", errors.append)
            if before:
                page.add_init_script(before)
            page.goto(url, timeout=180_000)  # GSAP is slow to set up many thousands of tweens.
            begun = "html:is([data-mizzle=running], [data-mizzle=error])"
            root = page.wait_for_selector(begun, state="attached", timeout=60_000)
            if root and root.get_attribute("data-mizzle") == "error":
                raise ClickException(f"{url} says: {page.inner_text('body')}")
            yield page
            if errors:
                raise ClickException(f"{url} failed while it was measured: {errors[0]}")

    def frame_rate(self, url: str, *, settle: float = 4, seconds: float = 2) -> float:
        """Open a page, let it run for `settle` seconds, and measure the next `seconds`."""
        with self.open(url) as page:
            return self.watch(page, settle=settle, seconds=seconds)

    def watch(
        self, page: Page, *, settle: float = 4, seconds: float = 2, composited: bool = False
    ) -> float:
        """Frames a second that the page produced and the screen showed: either alone can flatter.

        `composited` is for animations that the compositor plays. Only shown frames count then,
        since asking the main thread for frames would slow them.
        """
        if settle:
            page.evaluate(PRODUCED_RATE, settle)
        if composited:
            produced, shown = self.traced(page, lambda: page.wait_for_timeout(1000 * seconds))
        else:
            produced, shown = self.traced(page, lambda: page.evaluate(PRODUCED_RATE, seconds))
        if not shown:
            raise ClickException(f"Too few frames to measure at {page.url}. Ask for less work.")
        return shown if composited else min(float(produced), shown)

    def traced(self, page: Page, work: Callable[[], Any]) -> tuple[Any, float]:
        """What `work()` gives, and the frames a second that reached the screen, or 0 if too few."""
        self._browser.start_tracing(page=page, categories=["viz"])
        result = work()
        events = json.loads(self._browser.stop_tracing())["traceEvents"]
        shown = sorted(event["ts"] for event in events if event["name"] == "Display::DrawAndSwap")
        return result, (len(shown) - 1) * 1e6 / (shown[-1] - shown[0]) if len(shown) > 2 else 0.0
