"""Regenerates the pictures in docs/pictures from the built gallery."""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from tests.support.server import ROOT, static_server
from tests.support.webdriver import chromium_options

# The scene, where the mouse is, and how many seconds pass.
PICTURES = {"rain": ((790, 380), 4.0), "weather": ((0, 0), 14.0)}


def shoot(page: Page, url: str, mouse: tuple[int, int], seconds: float) -> Image.Image:
    page.goto(url)
    page.wait_for_selector("html[data-mizzle=running]", state="attached")
    page.mouse.move(*mouse)
    page.evaluate("seconds => mizzleClock.advance(seconds)", seconds)
    page.wait_for_timeout(1000)  # For the readout, which keeps real time.
    return Image.open(io.BytesIO(page.screenshot()))


def main() -> None:
    out = ROOT / "docs/pictures"
    out.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = Path(scratch) / "site"
        subprocess.run([sys.executable, "-m", "mizzle", "build", ROOT, "--out", site], check=True)
        browser = playwright.chromium.launch(**chromium_options())
        page = browser.new_page(viewport={"width": 1280, "height": 720}, device_scale_factor=1.5)
        page.add_init_script("window.mizzleClock = {}")
        with static_server(site) as home:
            for scene, (mouse, seconds) in PICTURES.items():
                picture = shoot(page, f"{home}?scene={scene}&seed=1", mouse, seconds)
                picture.save(out / f"{scene}.webp", quality=85)


if __name__ == "__main__":
    main()
