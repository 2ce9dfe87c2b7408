"""Regenerates the pictures in docs/pictures from the built gallery."""

import io
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from gallery.scenes import SCENES
from tests.support.server import ROOT, static_server
from tests.support.tour import SHOW
from tests.support.webdriver import chromium_options

SECONDS = {"rain": 4, "weather": 14, "waterfall": 14, "shatter": 0.7, "sudoku": 4}
BUTTONS = {"shatter": "Shatter", "sudoku": "Demo"}
MOUSE = {"rain": (790, 380), "arm": (860, 220), "fractals": (660, 340)}
COLUMNS, TILE, GAP, GROUND = 4, (448, 252), 6, "#2a3558"


def shoot(page: Page, scene: str) -> Image.Image:
    page.evaluate(SHOW, scene)
    if scene == "playground":
        stage = page.frame_locator("iframe").locator(".mizzle-stage").first
        stage.wait_for(state="attached")
        stage.evaluate("() => mizzleClock.advance(3, 20)")
    if scene in BUTTONS:
        page.get_by_text(BUTTONS[scene], exact=True).and_(page.locator("button")).dispatch_event(
            "click"
        )
    page.wait_for_timeout(300)  # For observers, which keep real time.
    page.mouse.move(*MOUSE.get(scene, (640, 719)))
    page.evaluate("seconds => mizzleClock.advance(seconds, 20)", SECONDS.get(scene, 1.5))
    # A driven clock's frame rate is no measurement, so it is not shown.
    return Image.open(io.BytesIO(page.screenshot(style="#readout { visibility: hidden }")))


def contact_sheet(pictures: list[Image.Image]) -> Image.Image:
    across, down = TILE[0] + GAP, TILE[1] + GAP
    rows = -(-len(pictures) // COLUMNS)
    sheet = Image.new("RGB", (COLUMNS * across - GAP, rows * down - GAP), GROUND)
    for k, picture in enumerate(pictures):
        row, column = divmod(k, COLUMNS)
        sheet.paste(picture.resize(TILE, Image.Resampling.LANCZOS), (column * across, row * down))
    return sheet


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = Path(scratch) / "site"
        subprocess.run([sys.executable, "-m", "mizzle", "build", ROOT, "--out", site], check=True)
        browser = playwright.chromium.launch(**chromium_options())
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.add_init_script("window.mizzleClock = {}")
        with static_server(site) as home:
            page.goto(home)
            page.wait_for_selector("#loading", state="detached", timeout=60_000)
            rain = shoot(page, "rain")
            page.click("#fold")
            shots = {scene: shoot(page, scene) for scene in SCENES if scene != "rain"}
    pictures = {
        "rain": rain,
        "weather": shots["weather"],
        "scenes": contact_sheet([*shots.values()]),
    }
    for name, picture in pictures.items():
        picture.save(ROOT / f"docs/pictures/{name}.webp", quality=82, method=6)


if __name__ == "__main__":
    main()
