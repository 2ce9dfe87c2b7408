"""A user's script, with every documented form of call and setting, for mypy to check."""

import math
from itertools import pairwise

import mizzle
from mizzle.motion import towards, wave
from mizzle.physics import Area, Attractor, Box, Boxes, Breeze, Circle, Line, Liquid, Particles
from mizzle.space import Camera, Drawing, Grid, box


def weather() -> list[mizzle.Handle]:
    shower = mizzle.rain("#hero", text="héllo", drops=300, layer="behind", touch="capture", seed=1)
    shower.drops, shower.wind, shower.fade = shower.count + 500, -40, False
    shower.text, shower.color, shower.onto = mizzle.LETTERS, "skyblue", "h1, .card"
    shower.color = shower.onto = None
    shower.reduced_motion = "ignore"
    shower.stage.apply(Breeze(30))
    tilt = mizzle.Tilt(shower)
    tilt.on_state(lambda: print(tilt.state == "on" or tilt.reason, tilt.lean + tilt.x))

    flurry = mizzle.snow(onto="h1", flakes=100, shelter=True, transform="2d")
    flurry.melt, flurry.depth = 5, flurry.settled / 10
    clouds = mizzle.cloud("#hero", text="cumulus")
    clouds.text = clouds.text.upper()
    fall = mizzle.waterfall("#hero", text="downhill", letters=200, at=0.3)
    fall.viscosity, fall.foam, fall.letters = 0.8, "white", None
    if fall.settled:
        fall.drain()
    return [shower, tilt, flurry, clouds, fall]


async def celebrate() -> None:
    await mizzle.confetti("#buy", shapes=["star", "curl"], speed=(300, 900), color=["red", "gold"])
    burst = mizzle.confetti((200, 300), text=["well", "done"], pieces=20)
    burst.color = "red"
    burst.color = ["red", "gold"]
    wreck = mizzle.shatter("main", by="letter", bounds="#hero", wave=0)
    wreck.gravity, wreck.grab = 600, not wreck.resting
    await wreck.restore(0.5)


async def tween() -> None:
    await mizzle.animate("#box", x=240, opacity=(0, 1), ease="out-back", stagger=0.05)
    await mizzle.animate(".card", scale=2, ease=lambda t: t * t, reduced_motion="ignore")
    mizzle.animate("#box", {"--glow": 1}, color="red", x=[0, "50%", 0], y=lambda i: 10 * i)
    mizzle.tween(0, 9, on_update=print, scroll=True).stop()
    mizzle.in_view(".card", print, amount=0.5).stop()
    show = mizzle.Timeline(paused=True).add("#box", height="auto").label("open")
    show.time = "open"
    await show.reverse()
    endless = mizzle.animate("#box", rotate=90, ease=mizzle.Spring(bounce=0.3), repeat=math.inf)
    endless.on_stop(lambda: print(mizzle.easing("ease")(0.5)))
    endless.finish()

    def save(card: mizzle.Card) -> None:
        card.element.textContent = f"{card.rest_x + card.x + card.vx:.0f}"

    drag = mizzle.draggable(".card", bounds=(0, 0, 300, 200), axis="x", snap=20, on_drop=save)
    drag.snap = [0, 100]
    drag.snap = [(0, 0), (300, 0)]
    drag.on_drop = None
    playback = mizzle.Playback("#box")
    playback.rate, playback.time = -0.5, playback.time + 0.25


def game() -> None:
    stage = mizzle.Stage("#hero", gravity=900, touch="capture", rate=120, seed="one")
    stage.gravity, stage.lean = 500, 10
    stage.walls(bounce=0.8, top=False).friction = 0
    stage.obstacles("h1").bounce = 0.5
    stage.contacts().friction = 0.3
    stage.umbrella().radius = 60
    stage.constrain(Boxes([Box(0, 0, 40, 20), Box(0, 40, 40, 60, (1, 2, 3, 4))]))
    stage.constrain(Circle(0, 0, 20)).x = 50
    ball = stage.add("⚽", x=100, y=50, vx=200)
    ball.text, ball.size, ball.color = "🏀", 48, "orange"
    beads: list[mizzle.Body] = [ball, stage.adopt("#box", mass=2, pinned=True)]
    for a, b in pairwise(beads):
        stage.link(a, b, stiffness=0.5).length = 80
    stage.threads().color = "grey"
    beat = wave("heartbeat", period=0.9)

    @stage.on_frame
    def follow(seconds: float) -> None:
        x, _ = stage.pointer.position or (ball.x, ball.y)
        ball.x = towards(ball.x, x, 0.1, seconds) + beat(stage.time)
        ball.pinned = "a" in stage.keys

    @stage.on_drag
    def carry(gesture: mizzle.Gesture) -> None:
        ball.vx, ball.size = gesture.vx, ball.size * gesture.zoom

    @stage.on_key
    def jump(key: str) -> bool:
        return key == " "

    @stage.force
    def spring(x: float, y: float, _vx: float, _vy: float) -> tuple[float, float]:
        return stage.width / 2 - x, stage.height / 2 - y

    def updraft(particles: Particles, _dt: float) -> None:
        for i in particles.live:
            particles.push(i, 0, -50)

    follow(0.1)
    stage.off(follow)
    stage.on_key(stage.pointer.steer)
    stage.discard(stage.apply(updraft))
    sun = stage.apply(Attractor(0, 0, strength=200))

    sparks = stage.swarm("*+", count=200, color=["white", "gold"], opacity=[1, 0])
    sparks.color, sparks.scale, sparks.opacity, sparks.count = "red", 2, 0.5, 300
    sparks.color, sparks.scale, sparks.opacity = ["red", "blue"], [1, 0.5], [1, 0]
    sparks.emit(Line(0, 0, 99, 0), 40, speed=(50, 200), life=None).rate = 0
    sparks.burst(Area(0, 0, 99, 99), 10, direction=0, spread=90)
    sparks.burst("#buy", 10, spin=(-90, 90))
    sparks.add(60, 0, *sun.orbit(60, 0), text="x").remove()
    sparks.fade((0, 1), (300, 0))
    sparks.particles.forces.append(Liquid(14, viscosity=0.5))

    cloth = stage.cloth("warp and weft", columns=12, show="links")
    cloth.show, cloth.rows, cloth.link_color = "both", 8, None
    stage.on_press(lambda at: cloth.grab(at.x, at.y))
    stage.on_release(lambda _: cloth.release())
    stage.on_tap(cloth.toggle_pin)


def model() -> str:
    view = mizzle.View("#hero", box(), painter="ascii", camera=Camera(heading=30), spin=30)
    row = view.add(box(), copies=[(-2, 0, 0), (2, 0, 0)], color="#e60", wire="front")
    row.color, row.position, row.wire, row.copies = (1, 0, 0), (0, 1, 0), True, None
    view.painter, view.light, view.columns = "svg", (0, 1, 0), 80
    view.camera.heading += 10
    view.on_frame(lambda seconds: row.turn(50 * seconds))

    @view.on_paint
    def caption(painted: Grid | Drawing) -> None:
        if isinstance(painted, Grid):
            painted.center(0, "CUBES")

    def heading(grid: Grid) -> None:
        grid.write(0, 0, "ASCII")

    view.on_paint(heading)
    return view.svg(title="Cubes")


async def main() -> None:
    scope = mizzle.Scope("main", on_error=print)
    for handle in weather():
        handle.pause()
        print(handle.paused, handle.stopped, handle.held)
    game()
    await celebrate()
    await tween()
    scope.clear()
    scope.stop()
    await scope
