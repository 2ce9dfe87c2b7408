"""Measurements that run inside a page, in any browser."""

from collections.abc import Callable
from typing import Any

from click import ClickException

PRODUCED_RATE = """async seconds => {
  const frame = () => new Promise(requestAnimationFrame), start = await frame();
  let frames = 0, now = start;
  for (; now - start < 1000 * seconds; frames++) now = await frame();
  return frames * 1000 / (now - start);
}"""

# Over five frames: how many letters show, how few moved in the worst frame, how many turned.
CENSUS = """async () => {
  const drops = [...document.querySelectorAll('.mizzle-drop')];
  const look = () => drops.map(drop => {
    const box = drop.getBoundingClientRect(), style = getComputedStyle(drop);
    const shows = drop.checkVisibility({opacityProperty: true, visibilityProperty: true})
      && drop.textContent.trim() && style.fontSize === '16px'
      && box.bottom > 0 && box.top < innerHeight && box.right > 0 && box.left < innerWidth;
    const angle = new DOMMatrix(style.transform).b + style.rotate;
    return shows && {place: [box.x, box.y].join(), angle};
  });
  const frames = [];
  while (frames.length < 5) {
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    frames.push(look());
  }
  const changed = (a, b, key) => b.filter((drop, i) => drop && drop[key] !== a[i][key]).length;
  return {
    shown: frames[4].filter(Boolean).length,
    moved: Math.min(...frames.slice(1).map((frame, i) => changed(frames[i], frame, 'place'))),
    turned: changed(frames[0], frames[4], 'angle'),
  };
}"""

LEAST_SHARE = {"shown": 0.9, "moved": 0.8, "turned": 0.5}


def require_rain(evaluate: Callable[[str], Any], drops: int, url: str) -> None:
    """Refuse a figure from a page that draws less than the others do."""
    census = evaluate(CENSUS)
    if any(census[count] < share * drops for count, share in LEAST_SHARE.items()):
        raise ClickException(
            f"Not the same work: asked for {drops} falling, spinning drops, saw {census} at {url}"
        )
