"""Shatter: an ordinary article, which knows nothing of Mizzle, and one call that drops it."""

import asyncio

import mizzle
from gallery import page
from gallery.controls import Choice, Range, Seed
from gallery.scene import Scene
from gallery.tilting import TiltButton
from mizzle import browser
from mizzle.browser import Element

CONTROLS = [
    Choice("pieces", "words", options=["words", "letters", "blocks"]),
    Range("gravity", 1200, 20, 5000, unit="px/s²", curve=3),
    Range("bounce", 0.1, 0, 0.8, step=0.05),
    Seed(),
]

BY = {"words": "word", "letters": "letter", "blocks": "article > :not(.columns), .columns > *"}
READING_TIME = 1.6
WIDE = 900
"""Pixels. A wider room has four columns."""

ARTICLE = """
<p class="kicker">Field notes · Walls</p>
<h2>Nothing holds it up <em>but falling</em></h2>
<p class="standfirst">A dry stone wall has no mortar. Every stone in it is on its way to the
  ground, and has been politely stopped by two others.</p>
<div class="columns">
  <p>The waller begins by taking the old wall down. She lays it out on the grass in rows, the
    <b>footings</b> nearest and the <b>copes</b> furthest off, until the field looks like a page
    of very heavy type.</p>
  <p>Her rules are few. <i>One on two, and two on one.</i> Length into the wall, never along it.
    Pick a stone up once, and do not put it down until it has a <u>place</u>.</p>
  <p class="more">The small stuff, called <b>hearting</b>, goes in the middle where nobody will
    praise it. Leave it out and the two faces lean together, winter by winter, like tired
    horses.</p>
  <p class="more">A good wall lasts a century, and then one wet night it sits down. Nothing is
    lost. All the stones are still there, in a heap, waiting to be <i>read in order</i>.</p>
</div>
"""

STYLE = """
.scene-shatter .room { overflow: hidden; cursor: grab; touch-action: none;
  border-bottom: 1px solid var(--rule); color: var(--ink); container-type: size }
.scene-shatter .room:active { cursor: grabbing }
.scene-shatter article { max-width: 1040px; margin: auto; padding: 6cqh var(--right) 0 var(--left);
  font-size: clamp(14px, min(3.3cqh, 4.2cqw), 21px); line-height: 1.45 }
.scene-shatter article > :not(.columns) { width: fit-content }
.scene-shatter .kicker { color: var(--lamp); font-size: 0.72em; letter-spacing: 0.18em;
  text-transform: uppercase }
.scene-shatter h2 { margin: 0.08em 0 0.16em; font-size: clamp(2.2em, 6.6cqw, 3.9em);
  font-weight: normal; line-height: 1.1; letter-spacing: -0.015em; font-variant-ligatures: none }
.scene-shatter em { white-space: nowrap }
.scene-shatter em, .scene-shatter b { color: var(--lamp) }
.scene-shatter .standfirst { max-width: 36em; font-size: 1.25em; font-style: italic;
  line-height: 1.35 }
.scene-shatter .columns { display: grid; grid-template-columns: repeat(4, 1fr); gap: 0.7em 1.8em;
  align-items: start; margin-top: 1.3em; color: var(--rain) }
.scene-shatter i, .scene-shatter u { color: var(--ink); text-underline-offset: 0.18em }
@container (max-width: 900px) {
  .scene-shatter .columns { grid-template-columns: 1fr 1fr }
}
@container (max-width: 560px) {
  .scene-shatter .columns { grid-template-columns: 1fr; margin-top: 0.9em }
  .scene-shatter .standfirst { font-size: 1.1em }
}
"""


def trim(article: Element, room: Element) -> None:
    """Leave out the paragraphs that the room would cut. Only what shows can fall."""
    paragraphs = list(article.querySelectorAll(".standfirst, .columns > p"))
    for each in paragraphs:
        each.hidden = each.matches(".more") and room.clientWidth <= WIDE
    floor = room.getBoundingClientRect().bottom
    for each in [each for each in paragraphs if each.getBoundingClientRect().bottom > floor]:
        each.hidden = True


def start(scene: Scene) -> None:
    scene.style(STYLE)
    room = scene.room()
    article = page.add(room, "article")
    article.innerHTML = ARTICLE

    can_hide_text = hasattr(browser.window().CSS, "highlights")
    scene.show_control("pieces", shown=can_hide_text)

    # The region hears taps and keys, and follows Pause, while there is no wreck to do so.
    region = mizzle.Region(room)
    wreck: mizzle.Shatter | None = None

    def refit(*_: float) -> None:
        """While the article lies in pieces, a paragraph that came back would hang in the air."""
        if not wreck or wreck.stopped:
            trim(article, room)

    region.on_resize(refit)
    refit()

    def shatter() -> None:
        nonlocal wreck
        opening.cancel()
        if wreck:
            wreck.stop()
        refit()
        scene.resume()
        options = dict(scene.values)
        pieces = options.pop("pieces")
        wreck = mizzle.shatter(
            article, BY[pieces if can_hide_text else "blocks"], bounds=room, **options
        )
        wreck.on_stop(refit)
        tilt.steer(wreck)

    def restore() -> None:
        opening.cancel()
        if wreck:
            wreck.restore(1.1 if scene.playing else 0)

    def toggle() -> None:
        if wreck and not wreck.stopped:
            restore()
        else:
            shatter()

    async def open_the_scene() -> None:
        await asyncio.sleep(READING_TIME)
        while not scene.playing:
            await asyncio.sleep(0.2)
        shatter()

    opening = asyncio.ensure_future(open_the_scene())
    scene.on_leave(opening.cancel)
    scene.action("Shatter")(shatter)
    scene.action("Restore")(restore)
    tilt = TiltButton(scene)

    @region.on_key
    def use_keys(key: str) -> None:
        if key == "Enter":
            toggle()

    @region.on_tap
    def tap(_x: float, _y: float) -> None:
        if not (wreck and wreck.grabbed):
            toggle()

    @scene.on_change
    def adjust(name: str, value: object) -> None:
        if name == "pieces" and scene.paused:
            restore()
        elif name == "pieces":
            shatter()
        elif wreck:
            setattr(wreck, name, value)

    @scene.readout
    def status() -> str:
        if not wreck or wreck.stopped:
            return "In one piece"
        rate = "at rest" if wreck.resting else scene.frame_rate(wreck.stage)
        return f"{page.plural(wreck.count, 'piece')} · {rate}"
