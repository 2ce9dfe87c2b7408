"""Building: six measurements make a plan, the plan makes shapes, and a View shows them."""

from typing import Any

import mizzle
from gallery import page, widgets
from gallery.scene import GROUND, Scene
from gallery.scenes.building.labels import MARGIN, write_dimensions, write_order
from gallery.scenes.building.model import building, ground, viewpoint
from gallery.scenes.building.plan import (
    MEASUREMENTS,
    Plan,
    figures,
    fixes,
    measurements,
    why_no_roof,
)
from gallery.scenes.building.style import STYLE
from mizzle.space import Drawing

CONTROLS = MEASUREMENTS


def start(scene: Scene) -> None:
    scene.style(STYLE)
    desk = page.add(scene.element, "div", class_="desk")
    scene.keep_clear(desk, gap=4)
    site = page.add(desk, "div", class_="site")
    sheet = page.add(desk, "div", class_="sheet")
    table = page.add(sheet, "dl")
    save = page.add(sheet, "button", "Save SVG", type="button")
    card = page.add(desk, "div", class_="trouble")
    page.add(card, "h2", "These slopes make no roof")
    reason = page.LiveText(page.add(card, "p", role="status"))
    fix_buttons = page.add(card, "div", class_="remedies")

    plan = Plan(**scene.values)
    cells = {}
    for name in figures(plan):
        row = page.add(table, "div")
        page.add(row, "dt", name, class_="label")
        cells[name] = page.LiveText(page.add(row, "dd"))

    view = mizzle.View(
        site, camera=viewpoint(plan, 1, 1), touch="capture", label="The building on its plot"
    )
    view.light = (-0.25, 0.45, 0.85)
    fitted, saving = view.camera.distance, False

    def fit_camera(*_size: float) -> None:
        """Fit the picture to the building, and keep the visitor's angle and zoom."""
        nonlocal fitted
        old, new = view.camera, viewpoint(plan, view.width or 1, view.height or 1)
        closer, fitted = fitted / old.distance, new.distance
        view.camera = new
        new.heading, new.pitch = old.heading, old.pitch
        new.zoom(closer)

    def show() -> None:
        view.clear()
        for shape in ground(plan) + (building(plan) if plan.has_roof else []):
            view.add(shape)
        fit_camera()
        for name, figure in figures(plan).items():
            cells[name].set(figure if plan.has_roof else "—")
        card.hidden = plan.has_roof
        save.disabled = not plan.has_roof
        save.title = "" if plan.has_roof else "There is no building to save until it has a roof."
        reason.set("" if plan.has_roof else why_no_roof(plan))
        fix_buttons.replaceChildren()
        for words, name, value in [] if plan.has_roof else fixes(plan):
            page.add(fix_buttons, "button", words, type="button", name=name, value=value)

    @scene.on_change
    def adjust(*_: object) -> None:
        nonlocal plan
        plan = Plan(**scene.values)
        show()

    @view.on_paint
    def write_labels(drawing: Drawing) -> None:
        room = write_order(drawing, plan) if saving else (MARGIN, drawing.height - MARGIN)
        write_dimensions(drawing, plan, view.camera.eye, *room)

    def apply_fix(event: Any) -> None:
        if button := event.target.closest("button"):
            widgets.set_stepper(button.name, float(button.value))

    def download(_event: object) -> None:
        nonlocal saving
        title, saving = ", ".join(measurements(plan)), True
        view.save(f"building-{plan.width}x{plan.length}.svg", background=GROUND, title=title)
        saving = False

    view.on_resize(fit_camera)
    scene.listen(fix_buttons, "click", apply_fix)
    scene.listen(save, "click", download)
    scene.readout(lambda: "Areas are gross. Doors and windows are for scale.")
    show()
