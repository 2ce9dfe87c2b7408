"""Seeded, aimless use of a scene, through the browser's own input pipeline."""

import random

from playwright.sync_api import Error

from support.touch import Fingers

KEYS = [
    *("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter") * 3,
    *("Escape", "Space", "Tab", "Backspace", "Home", "End", "PageDown", "Control+z", "Shift+Tab"),
    *"gtpadw159+-0",
]
TEXTS = [
    "",
    " ",
    "<img src=x onerror=faults.push(1)>",
    "👋🏽 é",
    "مرحبا",
    "\u0301",
    "steps(2)",
]
TINY = [(1, 1), (2, 700), (700, 2), (60, 60), (320, 150)]
USUAL = [(320, 568), (390, 844), (844, 390), (1280, 720)]
HUGE = [(3840, 2160), (7000, 300), (300, 5000)]

# Scripted, since a widget may be folded away or beyond the edge of a tiny window.
CHANGE = """([which, share, text]) => {
  const all = document.querySelectorAll(':is(#controls, #stage) :is(input:not([hidden]), select)');
  const widget = all[Math.floor(which * all.length)];
  if (!widget) return;
  if (widget.type === 'range') widget.value = Math.round(share * widget.max);
  else if (widget.type === 'checkbox') widget.checked = !widget.checked;
  else if (widget.type === 'text') widget.value = text;
  else widget.selectedIndex = Math.round(share * (widget.length - 1));
  for (const kind of ['input', 'change']) widget.dispatchEvent(new Event(kind, {bubbles: true}));
}"""
PRESS = """which => {
  const all = [...document.querySelectorAll('#controls button, #stage :is(button, a), #fold')];
  all[Math.floor(which * all.length)].click();
}"""
SWITCH_TAB = """hidden => {
  const state = {hidden, visibilityState: hidden ? 'hidden' : 'visible'};
  for (const [name, value] of Object.entries(state))
    Object.defineProperty(document, name, {value, configurable: true});
  dispatchEvent(new Event(hidden ? 'blur' : 'focus'));
  document.dispatchEvent(new Event('visibilitychange', {bubbles: true}));
}"""
# The menu would lead to another scene, and the source would cover this one.
AFTER = """seconds => {
  document.querySelectorAll('#menu[open], #source[open]').forEach(dialog => dialog.close());
  if (seconds) mizzleClock.advance(seconds, 20);
  const said = document.querySelector('#readout').textContent;
  return [...faults.splice(0), ...(/\\b(nan|inf)\\b/i.test(said) ? [said] : [])];
}"""


class Monkey:
    """Plans steps as (method, *arguments), so that a failure can list them. Places are shares."""

    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page
        self.fingers = Fingers(self.page)

    @staticmethod
    def plan(seed, rounds, *, heavy):
        """Each round has every kind of step once. `heavy` allows huge windows and full sliders."""
        dice = random.Random(seed)
        pick, steps = dice.choice, []

        def share():
            return dice.randrange(1000) / 1000

        def places(count):
            return [(share(), share()) for _ in range(count)]

        for _ in range(rounds):
            fingers = dice.randint(1, 4)
            slid = pick([0, 1, share(), share()]) if heavy else pick([0, share() / 2])
            kinds = [
                ("tap", pick(["mouse", "finger"]), places(1)),
                ("drag", places(2), pick(["left", "left", "right"]), pick(["up", "up", "held"])),
                ("touch", places(fingers), places(fingers), pick(["up", "cancel", "held"])),
                ("wheel", pick([0, 300]), pick([-100_000, -120, 3, 120, 100_000])),
                ("keys", dice.choices(KEYS, k=3), pick([None, pick(KEYS[:5])])),
                ("change", share(), slid, pick(TEXTS)),
                ("press", share()),
                ("pause",),
                ("resize", *pick(pick([TINY, USUAL, USUAL, TINY + HUGE] if heavy else [TINY]))),
                ("reduce_motion", pick([True, False])),
                ("switch_tab", pick([True, False, False])),
            ]
            steps += dice.sample(kinds, len(kinds))
        return [(step, pick([0, 0.05, 0.05, 0.3 if heavy else 0])) for step in steps]

    def play(self, steps):
        """Stop at the first fault, and give it with the steps that led there."""
        title = self.page.title()
        try:
            for done, ((kind, *arguments), seconds) in enumerate(steps, 1):
                getattr(self, kind)(*arguments)
                if faults := self.page.evaluate(AFTER, seconds):
                    return faults, steps[:done]
                if self.page.title() != title:
                    return [f"The scene gave way to {self.page.url}"], steps[:done]
        except Error as error:
            return [error], steps[:done]
        finally:
            self.let_go()
        self.page.evaluate("realFrames(2)")
        return self.page.evaluate(AFTER, 0.1), steps

    def let_go(self):
        self.fingers.cancel()
        self.page.mouse.up()
        for key in KEYS[:5]:
            self.page.keyboard.up(key)

    def pixels(self, places):
        size = self.page.viewport_size
        return [(x * size["width"], y * size["height"]) for x, y in places]

    def tap(self, hand, places):
        if hand == "mouse":
            self.page.mouse.click(*self.pixels(places)[0])
        else:
            self.touch(places, None, "up")

    def drag(self, places, button, end):
        start, stop = self.pixels(places)
        self.page.mouse.move(*start)
        self.page.mouse.down(button=button)
        self.page.mouse.move(*stop)
        if end == "up" or button == "right":
            self.page.mouse.up(button=button)

    def touch(self, starts, stops, end):
        self.fingers.cancel()
        self.fingers.down(*self.pixels(starts))
        if stops:
            self.fingers.move(*self.pixels(stops))
        if end != "held":
            getattr(self.fingers, end)()

    def wheel(self, across, down):
        self.page.mouse.wheel(across, down)

    def keys(self, pressed, held):
        for key in pressed:
            self.page.keyboard.press(key)
        if held:
            self.page.keyboard.down(held)

    def change(self, *how):
        self.page.evaluate(CHANGE, how)

    def press(self, which):
        self.page.evaluate(PRESS, which)

    def pause(self):
        self.page.evaluate("document.querySelector('#pause').click()")

    def resize(self, width, height):
        self.visitor.resize(width, height)
        self.page.evaluate("realFrames(1)")

    def reduce_motion(self, reduce):
        self.page.emulate_media(reduced_motion="reduce" if reduce else "no-preference")

    def switch_tab(self, stay_away):
        for hidden in (True, stay_away):
            self.page.evaluate(SWITCH_TAB, hidden)
