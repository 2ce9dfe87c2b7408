"""Mixes the numbers in SVG attributes, which a browser cannot do for us, and in plain colours."""

import re
from functools import lru_cache

from mizzle.motion.tracks import Mix

NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"


@lru_cache(maxsize=512)
def _split(text: str) -> tuple[list[str], list[str]]:
    """The words round the numbers, and the numbers."""
    parts = re.split(f"({NUMBER})", text)
    words = [word.replace(",", " ").strip().removesuffix("px") for word in parts[::2]]
    return words, parts[1::2]


def alike(a: str, b: str) -> bool:
    """Whether two texts have numbers, and differ in nothing else."""
    return _split(a)[0] == _split(b)[0] and bool(_split(a)[1])


def spell(mix: Mix) -> str:
    if not alike(mix.start, mix.end):
        return mix.start if mix.share < 0.5 else mix.end
    (words, starts), ends = _split(mix.start), _split(mix.end)[1]
    leads = _split(mix.lead)[1] if alike(mix.lead, mix.start) else starts
    text = words[0]
    for start, lead, end, word in zip(starts, leads, ends, words[1:], strict=True):
        number = start  # As it was spelt, since "01" may be two flags of an arc.
        if not start == lead == end:
            drifted = float(start) + (float(lead) - float(start)) * mix.drift
            number = f"{drifted + (float(end) - drifted) * mix.share:.7g}"
        text += f" {number}{word}"
    return text.strip()


@lru_cache(maxsize=512)
def is_rgb(text: str) -> bool:
    """Whether it is one opaque colour, as a browser computes it."""
    return bool(re.fullmatch(r"rgb\(\d+, \d+, \d+\)", text))


@lru_cache(maxsize=4096)
def rgb(start: str, end: str, share: float) -> str:
    """Writing such a colour is three times as fast as having the browser blend it."""
    channels = zip(map(float, _split(start)[1]), map(float, _split(end)[1]), strict=True)
    return "#" + "".join(
        f"{min(255, max(0, int(a + (b - a) * share + 0.5))):02x}" for a, b in channels
    )
