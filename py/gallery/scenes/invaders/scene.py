"""Invaders: the rules know nothing of the page, and the view nothing of the rules."""

from contextlib import suppress

from pyodide.ffi import JsException

import mizzle
from gallery import page
from gallery.controls import Seed
from gallery.scene import Scene
from gallery.scenes.invaders.renderer import Renderer
from gallery.scenes.invaders.rules import Game
from js import window
from mizzle.browser import Element

CONTROLS = [Seed()]

LEFT, RIGHT, FIRE = {"ArrowLeft", "a"}, {"ArrowRight", "d"}, {" ", "ArrowUp", "w", "Enter"}
KEY_SPEED = 16
BEST = "mizzle-invaders-best"

STYLE = """
.scene-invaders { user-select: none; -webkit-user-select: none; -webkit-touch-callout: none }
.scene-invaders .field { position: absolute; inset: calc(var(--top) + 28px) 0 0; cursor: crosshair;
  --mizzle-weight: bold }
.scene-invaders .board { position: absolute;
  inset: max(4px, env(safe-area-inset-top)) var(--right) auto var(--left);
  display: grid; grid-template-columns: 1fr auto 1fr auto; align-items: baseline;
  color: var(--ink);
  font-size: 1.375rem; font-variant-numeric: lining-nums tabular-nums; white-space: nowrap }
.scene-invaders button { margin-left: 16px; padding: 0; border: 0; background: none;
  color: var(--quiet); font-style: italic; text-decoration: underline 1px var(--rule);
  text-underline-offset: 0.3em }
.scene-invaders button:hover { color: var(--lamp) }
.scene-invaders .bonus { color: var(--lamp); font-size: 1rem; font-style: italic }
.scene-invaders .lives { color: var(--lamp); font-size: 1rem; text-align: right }
.scene-invaders .banner { position: absolute; inset: 66% 12px auto; translate: 0 -50%;
  text-align: center; pointer-events: none }
.scene-invaders .banner p { width: fit-content; margin: auto; padding: 0 12px;
  background: var(--ground) }
.scene-invaders .headline { color: var(--ink); font-size: clamp(1.25rem, 7vmin, 2.25rem);
  font-style: italic }
.scene-invaders .hurt { box-shadow: inset 0 -3px #ff7a6b }
.scene-invaders .hurt .lives { color: #ff7a6b }
"""


def stored_best() -> int:
    with suppress(JsException, TypeError, ValueError):  # Storage may be empty, or forbidden.
        return int(window.localStorage.getItem(BEST))
    return 0


class Scoreboard:
    """The score, the lives and the announcements. They are real text, for a screen reader too."""

    def __init__(self, room: Element) -> None:
        self.room = room
        top = page.add(room, "div", class_="board")
        banner = page.add(room, "div", class_="banner", role="status")
        self.score, self.bonus, self.lives = (
            page.LiveText(page.add(top, "p", class_=name)) for name in ("score", "bonus", "lives")
        )
        self.headline, self.hint = (
            page.LiveText(page.add(banner, "p", class_=name)) for name in ("headline", "hint")
        )
        self.restart = page.add(top, "button", "Restart", type="button", aria_keyshortcuts="R")
        self.best = self.to_beat = stored_best()

    def catch_up(self, *_: object) -> None:
        """Another tab may have set a better score."""
        if (stored := stored_best()) > self.best:
            self.best = self.to_beat = stored

    def show(self, game: Game, *, playing: bool = True) -> None:
        if not game.score:
            self.to_beat = self.best
        if game.score > self.best:
            self.catch_up()
        if game.score > self.best:
            self.best = game.score
            with suppress(JsException):
                window.localStorage.setItem(BEST, self.best)
        self.score.set(f"{game.score:,}")
        self.bonus.set(f"chain ×{game.bonus}" if game.bonus > 1 else "")
        self.lives.set(" ".join("▲" * game.lives))
        self.room.classList.toggle("hurt", game.wrecked)
        headline, hint = self.banner_text(game)
        self.headline.set(headline)
        self.hint.set(hint if playing else "Press Play to go on")

    def banner_text(self, game: Game) -> tuple[str, str]:
        if game.state == "ready":
            return "Here comes the weather", "Tap, click or press Space to start"
        if game.state == "over":
            verdict = "A new best" if game.score > self.to_beat else "Game over"
            return f"{verdict}: {game.score:,}", "Tap, click or press Space to play again"
        if game.wrecked:
            return ("Last ship" if game.lives == 1 else f"{game.lives} ships left"), ""
        if game.between_waves:
            return game.wave.title, f"Wave {game.wave.number}"
        return "", ""


def start(scene: Scene) -> None:
    scene.style(STYLE)
    room = scene.room(gap=4)
    view = mizzle.View(
        page.add(room, "div", class_="field"),
        painter="ascii",
        orbit=False,
        font_size=7.5 if room.clientWidth < 720 or room.clientHeight < 400 else 9,
        light=(-0.25, 0.35, 1),
        label="Ranks of invaders advance on your ship",
    )
    # The pad reaches under the caption, so that a thumb need not cover the ship.
    pad = mizzle.Region(scene.element, touch="capture")
    game = Game(scene.values["seed"])
    renderer, board = Renderer(view, game), Scoreboard(room)
    scene.listen(window, "storage", board.catch_up)

    def restart() -> None:
        game.reset()
        renderer.update()
        board.show(game, playing=scene.playing)

    scene.listen(board.restart, "click", lambda _: restart())

    @pad.on_point
    def steer(x: float, _y: float) -> None:
        game.goal = renderer.field_x(x)

    @pad.on_press
    def press(gesture: mizzle.Gesture) -> None:
        steer(gesture.x, gesture.y)
        game.press()

    @pad.on_key
    def use_keys(key: str) -> bool:
        if key in FIRE:
            game.press()
        elif key.lower() == "r":
            restart()
        return key in LEFT | RIGHT | FIRE

    @view.on_frame
    def play(seconds: float) -> None:
        keys = pad.keys
        if way := bool(keys & RIGHT) - bool(keys & LEFT):
            game.goal = game.ship + way * KEY_SPEED * seconds
        game.firing = pad.pointer.down or bool(keys & FIRE)
        game.advance(seconds)
        renderer.update()
        board.show(game)

    @scene.readout
    def status() -> str:
        board.show(game, playing=scene.playing)  # No frame comes while it is paused.
        return f"Wave {game.wave.number} · best {board.best:,}"
