"""Rain, snow, swarms and cloth as users call them, each against its rivals on the same work."""

import click

from bench.lab import Lab
from bench.race import FPS, race

TWEENERS = ("gsap", "gsap-2d", "anime")
WORKS = {
    "rain": (4000, TWEENERS),
    "snow": (4000, TWEENERS),
    "swarm": (4000, TWEENERS),
    "sparks": (4000, TWEENERS),
    "cloth": (1500, ("matter",)),
}
"""Each work's large size, and its rivals. It is also raced at a tenth of that."""

MOVING = """async () => {
  const elements = [...document.querySelectorAll('#sky div, .mizzle-glyph')];
  const look = () => elements.map(each => each.getBoundingClientRect());
  const shows = (box, i) => elements[i].checkVisibility({visibilityProperty: true})
    && box.bottom > 0 && box.top < innerHeight && box.right > 0 && box.left < innerWidth;
  const before = look();
  await new Promise(done => setTimeout(() => requestAnimationFrame(done), 300));
  const moved = (box, i) => box.x !== before[i].x || box.y !== before[i].y;
  return look().filter((box, i) => shows(box, i) && moved(box, i)).length;
}"""
"""How many glyphs are in the window, and moving."""


def run(lab: Lab) -> None:
    chromium, moving = lab.chromium, dict[str, int]()

    def measure(entry: tuple[str, str, int]) -> float:
        peer, work, count = entry
        if peer == "mizzle":
            url = lab.project("effects")
        elif work == "rain" or peer == "floor":
            url = lab.peer("rain", peer=peer, drops=count)
        else:
            url = lab.peer("particles", work=work, peer=peer, count=count)
        with chromium.open(url) as page:
            if peer == "mizzle":
                page.evaluate("what => startEffect(what)", f"{work} {count}")
            rate = chromium.watch(page)
            moving[peer] = page.evaluate(MOVING)
        if peer != "floor" and moving["mizzle"] < 0.85 * moving[peer]:
            raise click.ClickException(f"Not the same {work}: these moved so many: {moving}.")
        return rate

    lab.rows_seen.update(WORKS)
    lab.works.update(WORKS)
    for work in [work for work in WORKS if work in lab.only] or WORKS:
        large, rivals = WORKS[work]
        for count in [lab.drops] if lab.drops else (large // 10, large):
            rows = ("mizzle", *rivals, *["floor"] * (work != "cloth"))
            entries = {row: (row, work, count) for row in rows}
            race(lab, f"{work.capitalize()}, {count:,}", entries, measure, FPS, chromium.name)
