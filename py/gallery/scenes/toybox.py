"""Toy box: a slingshot, a swinging sign, a seesaw and a pile, all ordinary elements."""

from math import hypot, sqrt
from typing import Any

import mizzle
from gallery import page
from gallery.controls import Range, Seed
from gallery.scene import Scene
from gallery.tilting import TiltButton

CONTROLS = [
    Range("gravity", 1100, 100, 3000, unit="px/s²", curve=2),
    Range("bounce", 0.15, 0, 0.8, step=0.05),
    Seed(),
]

WORDS = "dew fog hail sleet smirr haar squall virga frost thaw gale mist flurry rime".split()  # noqa: SIM905
TOWER = ("I", "AM", "THE", "RAIN")
HUES = ("#f2808a", "#f5a672", "#e9c37f", "#86d3b3", "#8bb8f3", "#b9a2f0")
RELOAD = 1.4

STYLE = """
.scene-toybox .room { overflow: clip; border-bottom: 1px solid var(--rule) }
.toy-shaft { position: absolute; inset: auto 0 0; height: 4000px }
.scene-toybox .toy-shaft > p { position: absolute; display: grid; place-items: center;
  box-sizing: border-box; translate: -50% -50%; white-space: nowrap; line-height: 1;
  color: var(--ground); background: var(--hue) }
.toy-word { height: 1.9em; padding: 0 0.8em; border-radius: 1em; font-style: italic }
.toy-block { width: 1.6em; height: 1.6em; border-radius: 0.14em; font-size: 1.3em;
  font-weight: bold }
.toy-ball, .toy-shot { width: 1.9em; height: 1.9em; border-radius: 50% }
.toy-shot { --hue: radial-gradient(circle at 35% 30%, #fff, var(--ink) 45%, #b9b3a4);
  z-index: 2147483647 }
.toy-weight { width: 3.4em; height: 2.8em; padding-top: 0.4em; --hue: var(--quiet);
  clip-path: polygon(20% 0, 80% 0, 100% 100%, 0 100%); font-weight: bold }
.scene-toybox .toy-shaft > .toy-sign {
  width: 5em; height: 1.9em; font-size: 2em; font-style: italic;
  border: 2px solid var(--lamp); border-radius: 0.2em; color: var(--lamp); --hue: var(--panel) }
.toy-plank { width: 13em; height: 0.55em; border-radius: 0.2em; --hue: #c89b6b }
.toy-stand { width: 2.6em; height: 2.4em; clip-path: polygon(50% 0, 100% 100%, 0 100%);
  --hue: var(--rule) }
.toy-shelf { width: 12em; height: 0.4em; border-radius: 0.2em; --hue: var(--rule) }
.toy-fork { width: 3.4em; height: 11em; --hue: #c89b6b; clip-path:
  polygon(0 0, 13% 0, 50% 24%, 87% 0, 100% 0, 58% 30%, 58% 100%, 42% 100%, 42% 30%) }
"""


class Toys:
    """One set of toys, laid out for the room's size in ems of `unit` pixels.

    They are in a shaft that stands on the room's floor, so the ceiling can move and upset nothing.
    """

    def __init__(self, scene: Scene, shaft: Any, room: mizzle.Region) -> None:
        self.shaft, self.knocks = shaft, 0
        self.stage = stage = mizzle.Stage(shaft, touch="capture", seed=scene.values["seed"])
        self.unit = unit = max(4, min(room.width / 27, room.height / 27, 22))
        shaft.style.fontSize = f"{unit}px"
        stage.walls(top=False)
        self.adjust(scene.values)
        width, floor = stage.width, stage.height
        self.hang_sign(floor - room.height)
        self.build_seesaw(max(width * 0.4, 12.5 * unit), floor)
        self.tower = (
            width - max(7 * unit, 0.13 * width),
            floor - max(14 * unit, 0.5 * room.height),
        )
        self.build_tower(*self.tower)
        self.pour_words(width, floor, wide=room.height < width)
        self.pouch = (min(width * 0.2, 12 * unit) - 0.5 * unit, floor - 11 * unit)
        self.element("fork", self.pouch[0], self.pouch[1] + 5.5 * unit)
        self.load()
        stage.grab(on_drop=self.let_fly)

    def adjust(self, values: dict[str, Any]) -> None:
        self.stage.gravity = values["gravity"]
        self.stage.contacts(bounce=values["bounce"])

    def element(self, kind: str, x: float, y: float, text: str = "", hue: int | None = None) -> Any:
        toy = page.add(self.shaft, "p", text, class_=f"toy-{kind}")
        toy.style.cssText = f"left: {x}px; top: {y}px"
        if hue is not None:
            toy.style.setProperty("--hue", HUES[hue % len(HUES)])
        self.stage.undo.callback(toy.remove)
        return toy

    def hang_sign(self, ceiling: float) -> None:
        stage, unit, cord = self.stage, self.unit, "var(--quiet)"
        x, y = stage.width * 0.4 - 2 * unit, ceiling + 7 * unit
        self.sign = sign = stage.adopt(self.element("sign", x, y, "toy box"), mass=3, vx=7 * unit)
        for side in (-4 * unit, 4 * unit):
            stage.rope((x + side, ceiling), sign, at=(side, -1.9 * unit), color=cord, width=1.5)
        stage.spring((x, y), sign, k=0, damping=1, draw=False)  # The air, to slow it.

    def move_ceiling(self, height: float) -> bool:
        """Hang the sign from a new height, if that leaves room for the tower, and not much more."""
        ceiling = self.stage.height - height
        if fits := 8.5 * self.unit < self.tower[1] - ceiling < 30 * self.unit:
            self.sign.remove()
            self.sign.element.remove()
            self.hang_sign(ceiling)
        return fits

    def build_seesaw(self, x: float, floor: float) -> None:
        stage, unit = self.stage, self.unit
        stand = stage.adopt(self.element("stand", x, floor - 1.2 * unit), pinned=True)
        plank = stage.adopt(self.element("plank", x, floor - 2.6 * unit), mass=1.5, friction=1)
        stage.hinge(plank, stand, limits=(-20, 20))
        stage.adopt(
            self.element("ball", x - 5 * unit, floor - 3.9 * unit, hue=0), bounce=0.5, mass=0.6
        )
        stage.adopt(self.element("weight", x + 5 * unit, floor - 10 * unit, "6 kg"), mass=6)

    def build_tower(self, x: float, shelf: float) -> None:
        stage, side = self.stage, 2.08 * self.unit
        stage.adopt(self.element("shelf", x, shelf + 0.2 * self.unit), pinned=True)
        for row, word in enumerate(TOWER):
            y = shelf - (len(TOWER) - row - 0.5) * side
            for k, letter in enumerate(word):
                at = x + (k - (len(word) - 1) / 2) * 1.12 * side, y
                block = stage.adopt(self.element("block", *at, letter, k - row + 3), mass=0.7)
                block.on_collide(self.count_knock)

    def pour_words(self, width: float, floor: float, *, wide: bool) -> None:
        unit, random = self.unit, self.stage.random
        top = self.tower[1] + 3.5 * unit
        rows = max(1, int((floor - top) / (4.5 * unit)) + wide)
        for k, word in enumerate(WORDS[: rows * max(2, int(width / unit / 16))]):
            x, y = (
                width - (3 + k // rows * 4.6) * unit,
                top + k % rows * (floor - top - 2.5 * unit) / rows,
            )
            pill = self.stage.adopt(
                self.element("word", x, y, word, k), spin=random.uniform(-200, 200)
            )
            pill.angle, pill.vx = random.uniform(-50, 50), random.uniform(0, 6) * unit

    def load(self) -> None:
        stage, (x, y) = self.stage, self.pouch
        self.shot = stage.adopt(self.element("shot", x, y), mass=2, bounce=0.35)
        self.bands = [
            stage.spring(
                (x + side, y), self.shot, 330, 6, length=0, coils=0, color="#f2808a", width=3
            )
            for side in (-1.5 * self.unit, 1.5 * self.unit)
        ]

    def let_fly(self, body: mizzle.Body) -> None:
        """Once the bands have thrown the shot past the fork, they let go of it."""
        (x, y), since = self.pouch, self.stage.time
        pull_x, pull_y = body.x - x, body.y - y

        def fly(_seconds: float) -> bool:
            if (body.x + body.vx / 60 - x) * pull_x + (body.y + body.vy / 60 - y) * pull_y < 0:
                self.release()
            return bool(self.bands) and self.stage.time < since + RELOAD / 2

        if body is self.shot and hypot(pull_x, pull_y) > self.unit:
            self.stage.until_still(fly)

    def release(self) -> None:
        due = self.stage.time + RELOAD

        def reload(_seconds: float) -> bool:
            if self.stage.time >= due:
                self.load()
            return not self.bands

        if self.bands:
            self.stage.until_still(reload)
        while self.bands:
            self.bands.pop().cut()

    def shoot(self) -> None:
        """A fair shot at the tower, for those without a pointer."""
        shot, (x, y) = self.shot, self.tower
        seconds = max(0.55, sqrt(2.6 * abs(shot.y - y + 3 * self.unit) / self.stage.gravity))
        if self.bands:
            shot.vx = (x - shot.x) / seconds
            shot.vy = (y - 3 * self.unit - shot.y) / seconds - self.stage.gravity * seconds / 2
            self.release()

    def count_knock(self, _other: object, contact: mizzle.Contact) -> None:
        self.knocks += contact.speed > 100


def start(scene: Scene) -> None:
    scene.style(STYLE)
    outer, tilt = scene.room(), TiltButton(scene)
    shaft, room = page.add(outer, "div", class_="toy-shaft"), mizzle.Region(outer)
    toys: Toys

    def set_out() -> None:
        nonlocal toys
        toys = Toys(scene, shaft, room)
        tilt.steer(toys.stage)
        toys.stage.on_hold(settle)
        if not scene.playing:
            settle()

    def settle() -> None:
        toys.stage.skip(4)

    def tidy() -> None:
        toys.stage.stop()
        set_out()

    @room.on_resize
    def fit(old_width: float, _old_height: float) -> None:
        if not (toys.stage.time and room.width == old_width and toys.move_ceiling(room.height)):
            tidy()

    scene.action("Tidy up")(tidy)

    @scene.action("Shoot")
    def shoot() -> None:
        scene.resume()
        toys.shoot()

    set_out()
    scene.on_change(lambda *_: toys.adjust(scene.values))

    @scene.readout
    def status() -> str:
        bodies, knocks = len(toys.stage.bodies), page.plural(toys.knocks, "knock")
        return f"{bodies} bodies · {knocks} · {scene.frame_rate(toys.stage)}"
