"""Device: what this browser is, and how many drops it can draw, as a report to copy."""

from collections.abc import Generator

import mizzle
from gallery import page
from gallery.controls import Control
from gallery.scene import GROUND, Scene
from gallery.scenes.device.benchmark import CAPACITY, PATHS, SCREEN, Trial, plan_trials
from gallery.tilting import TiltButton
from js import navigator, performance, window

CONTROLS: list[Control] = []

DRIZZLE = Trial("", 200)
MEASURED = [SCREEN, *PATHS, CAPACITY]
ROWS = ["Start-up", "Sniffer", *MEASURED, "Touch", "Tilt", "Window", "Browser"]
WARM_UP, TIMED = 0.3, 1.0
"""Seconds of each shower that are ignored, and then timed."""

STYLE = """
.scene-device .desk { position: absolute; inset: var(--top) var(--right) 0 var(--left);
  display: flex; align-items: end; justify-content: end; pointer-events: none }
.scene-device .card { display: flex; flex-direction: column; box-sizing: border-box;
  width: min(100%, 31rem); max-height: 100%; padding: 14px 20px 16px; pointer-events: auto;
  border: 1px solid var(--rule); border-top: 2px solid var(--lamp); background: var(--panel) }
.scene-device .report { overflow-y: auto; overscroll-behavior: contain; touch-action: pan-y }
.scene-device .report, .scene-device .report * { -webkit-user-select: text; user-select: text;
  -webkit-touch-callout: default }
.scene-device table { width: 100%; border-collapse: collapse; color: var(--ink);
  font-size: 0.9375rem; font-variant-numeric: tabular-nums }
.scene-device tr + tr { border-top: 1px solid #1f2b4d }
.scene-device :is(th, td) { padding: 5px 0; text-align: left; vertical-align: baseline }
.scene-device th { width: 7.4em; color: var(--quiet); font-style: italic; font-weight: normal }
.scene-device td { overflow-wrap: anywhere }
.scene-device tr:last-child td { color: var(--quiet); font-size: 0.75rem }
.scene-device .busy :is(th, td) { color: var(--lamp) }
.scene-device .actions { display: flex; gap: 8px; margin-top: 12px }
.scene-device .actions button { flex: 1; padding: 0 }
.scene-device .actions :first-child { border-color: var(--lamp); color: var(--lamp) }
@media (max-width: 720px) {
  .scene-device .card { width: 100%; max-height: 84%; padding: 8px 14px 12px }
  .scene-device table { font-size: 0.8125rem }
  .scene-device :is(th, td) { padding: 3px 0 }
}
"""


class Benchmark:
    """Runs the trials one after another, and times their frames."""

    def __init__(self, scene: Scene, report: dict[str, str]) -> None:
        self.scene, self.report = scene, report
        # The region outlasts the showers, to keep time and to count fingers.
        self.region = mizzle.Region(scene.element, touch="capture")
        self.region.longest_frame = 5  # A slow frame must be counted at its full length.
        self.tilt: TiltButton | None = None
        self.trials: Generator[Trial, float, None] | None = None
        self.begin(DRIZZLE)

    def show(self, trial: Trial) -> None:
        self.shower.stop()
        self.begin(trial)

    def begin(self, trial: Trial) -> None:
        self.shower = mizzle.rain(
            self.scene.element,
            drops=trial.drops,
            transform=trial.transform,
            layer="behind",
            background=GROUND if trial.fade == "gradient" else None,
        )
        self.shower.stage.skip(3)  # Time the full shower, not its first few drops.
        if self.tilt and not self.trials:
            self.tilt.steer(self.shower)
        self.trial, self.warmed, self.frames, self.seconds = trial, -1.0, 0, 0.0
        if trial.row:
            self.report[trial.row] = f"Timing {trial.drops:,} drops…" if trial.drops else "Timing…"

    def measure(self) -> None:
        self.report.update(dict.fromkeys(MEASURED, "…"))
        self.trials = plan_trials(self.report, has_3d=mizzle.has_3d())
        self.show(next(self.trials))
        self.region.until_still(self.count_frame)
        self.scene.play()

    def count_frame(self, seconds: float) -> bool:
        if self.warmed < WARM_UP:
            # The first frame's length is the cost of making the shower, so it is not counted.
            self.warmed = 0 if self.warmed < 0 else self.warmed + seconds
            return True
        self.frames += 1
        self.seconds += seconds
        if self.trials and self.seconds >= TIMED:
            row, plain = self.trial.row, self.shower.stage.path.plain
            try:
                self.show(self.trials.send(self.frames / self.seconds))
            except StopIteration:
                self.trials = None
                self.show(DRIZZLE)
            if plain and row in PATHS:  # The sniffer changed over while it was being timed.
                self.report[row] += ", plain"
        return self.trials is not None


def start_up() -> str:
    marks = performance.getEntriesByName("mizzle:running")
    return f"{marks[0].startTime / 1000:.1f} s to the first frame" if marks.length else "…"


def tilt_status(button: TiltButton) -> str:
    if button.tilt:
        return button.tilt.reason or f"Gravity leans {round(button.tilt.lean)}°"
    if not button.offered:
        return "Not a handheld device"
    return "Press Tilt to try it" if window.isSecureContext else "Needs HTTPS; this page is HTTP"


def start(scene: Scene) -> None:
    scene.style(STYLE)
    desk = page.add(scene.element, "div", class_="desk")
    scene.keep_clear(desk)
    card = page.add(desk, "div", class_="card")
    sheet = page.add(card, "div", class_="report", tabindex=0, role="group", aria_label="Report")
    table = page.add(page.add(sheet, "table"), "tbody")
    rows = {name: page.add(table, "tr") for name in ROWS}
    cells = {}
    for name, row in rows.items():
        page.add(row, "th", name, scope="row")
        cells[name] = page.LiveText(page.add(row, "td"))

    report = dict.fromkeys(MEASURED, "Not measured yet")
    benchmark = Benchmark(scene, report)
    actions = page.add(card, "div", class_="actions")
    measure = page.add(actions, "button", "Measure", type="button")
    scene.listen(measure, "click", lambda _: benchmark.measure())
    copy = page.add(actions, "button", "Copy", type="button", aria_live="polite")

    def copy_report(_event: object) -> None:
        # `navigator.clipboard` needs HTTPS, and a phone on the local network has none.
        window.getSelection().selectAllChildren(table)
        copy.textContent = "Copied" if window.document.execCommand("copy") else "Selected"

    scene.listen(copy, "click", copy_report)
    scene.listen(measure, "click", lambda _: setattr(copy, "textContent", "Copy"))
    tilt = benchmark.tilt = TiltButton(scene, actions)

    pointer, touches = benchmark.region.pointer, 0

    @benchmark.region.on_draw
    def count_touches() -> None:
        nonlocal touches
        touches = max(touches, len(pointer.points) if pointer.down else 0)

    @scene.readout
    def write_report() -> str:
        stage, points = benchmark.shower.stage, navigator.maxTouchPoints
        if not benchmark.trials:
            report["Sniffer"] = (
                f"{'3D works' if mizzle.has_3d() else 'No 3D'}; drawing {stage.path}"
            )
        report["Start-up"] = start_up()
        report["Touch"] = f"{touches} felt at once, of {points}" if points else "No touch screen"
        report["Tilt"] = tilt_status(tilt)
        size = f"{window.innerWidth} by {window.innerHeight} px"
        report["Window"] = f"{size}, pixel ratio {window.devicePixelRatio:.3g}"
        report["Browser"] = navigator.userAgent
        for name, row in rows.items():
            cells[name].set(report.get(name, "…"))
            row.classList.toggle("busy", name == benchmark.trial.row)
        return f"{benchmark.shower.count:,} in the air · {scene.frame_rate(stage)}"
