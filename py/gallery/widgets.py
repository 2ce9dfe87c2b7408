"""Draws a scene's controls, and reports each new value as text for the address."""

from collections.abc import Callable
from typing import Any

from gallery import page
from gallery.controls import MINUS, Choice, Control, Range, Stepper, Text, Toggle
from gallery.scene import Scene
from js import Event
from mizzle.browser import Element

# Gives the widget's value as text, or None for "back to the default".
Reader = Callable[[], str | None]


def draw(
    control: Control, scene: Scene, report: Callable[[Control, str | None], None], *, phone: bool
) -> None:
    parent = page.by_id("controls")
    if isinstance(control, Stepper):
        parent = _buttons(parent, control, scene)
    label = page.add(parent, "label", class_="control")
    page.add(label, "span", control.label, class_="label")
    value = scene.values[control.name]
    if isinstance(control, Text) and value == control.default(phone):
        value = ""
    read = BUILDERS[type(control)](label, control, value)
    label.control.name = control.name
    scene.listen(label, "input", lambda _: report(control, read()))


def set_stepper(name: str, value: float) -> None:
    """Move a stepper to one of its stops, as if the visitor had."""
    slider = page.by_id("controls").querySelector(f"[name={name}]")
    stops = [float(stop) for stop in slider.dataset.stops.split()]
    _slide(slider, stops.index(value))


def _slide(slider: Element, stop: int) -> None:
    slider.value = stop
    for kind in ("input", "change"):
        slider.dispatchEvent(Event.new(kind, bubbles=True))


def _buttons(parent: Element, control: Stepper, scene: Scene) -> Element:
    row = page.add(parent, "div", class_="stepper")
    for sign, verb, step in ((MINUS, "Decrease", -1), ("+", "Increase", 1)):
        name = f"{verb} {control.label.lower()}"
        # The slider has the arrow keys, so Tab skips these.
        page.add(row, "button", sign, type="button", value=step, aria_label=name, tabindex=-1)

    def press(event: Any) -> None:
        if button := event.target.closest("button"):
            slider = row.querySelector("input")
            _slide(slider, int(slider.value) + int(button.value))

    scene.listen(row, "click", press)
    return row


def _slider(label: Element, control: Range, value: float) -> Reader:
    # A value from the address gets a stop of its own, so the slider shows exactly what runs.
    stops = sorted({*control.stops(), value})
    figure = page.LiveText(page.add(label, "span", class_="value", aria_hidden="true"))
    slider = page.add(label, "input", type="range", max=len(stops) - 1, value=stops.index(value))
    if isinstance(control, Stepper):
        slider.dataset.stops = " ".join(map(str, stops))

    def read() -> str:
        stop = stops[int(slider.value)]
        figure.set(control.describe(stop))
        slider.setAttribute("aria-valuetext", control.describe(stop))
        return control.format(stop)

    read()
    return read


def _field(label: Element, control: Text, value: str) -> Reader:
    field = page.add(
        label,
        "input",
        type="text",
        value=value,
        placeholder=control.prompt,
        autocomplete="off",
        autocapitalize="off",
        spellcheck="false",
    )
    return lambda: field.value if field.value.strip() else None


def _list(label: Element, control: Choice, value: str) -> Reader:
    select = page.add(label, "select")
    for option in control.options:
        page.add(select, "option", option)
    select.value = value
    return lambda: str(select.value)


def _switch(label: Element, control: Toggle, value: bool) -> Reader:
    switch = page.add(label, "input", type="checkbox", role="switch")
    switch.checked = value
    return lambda: control.format(switch.checked)


BUILDERS: dict[type[Control], Callable[[Any, Any, Any], Reader]] = {
    Range: _slider,
    Stepper: _slider,
    Text: _field,
    Choice: _list,
    Toggle: _switch,
}
