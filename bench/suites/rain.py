"""The front page's frame rate at 3,000 drops in Chromium, against other ways to rain."""

import click

from bench.lab import Lab
from bench.probes import require_rain
from bench.race import FPS, race

OURS = {
    "mizzle": "The whole front page",
    "see-through": "Mizzle over a background that it cannot paint on",
}
RIVALS = {
    "classic": "The 2011 recipe: `translate3d`, and an opacity on each drop",
    "gsap": "GSAP",
    "gsap-2d": "GSAP with `force3D: false`",
    "anime": "anime.js",
    "motion": "Motion, played by the compositor",
}
REFERENCES = {
    "anime-veil": "For reference: anime.js, faded by one gradient on top",
    "floor": "For reference: the cheapest write to every drop, with no physics",
}
NOTES = OURS | RIVALS | REFERENCES


def pages(lab: Lab, drops: int) -> dict[str, str]:
    """Each row's address."""
    return {
        "mizzle": lab.gallery(drops=drops, size=16, seed=1),
        "see-through": lab.project("see-through", drops=drops),
        **{peer: lab.peer("rain", peer=peer, drops=drops) for peer in RIVALS | REFERENCES},
    }


def run(lab: Lab) -> None:
    drops, chromium = lab.drops or 3000, lab.chromium
    urls = pages(lab, drops)

    def measure(url: str) -> float:
        with chromium.open(url) as page:
            rate = chromium.watch(page, composited=url == urls["motion"])
            require_rain(page.evaluate, drops, url)
        return rate

    title = f"Rain, {drops:,} drops"
    medians = race(lab, title, urls, measure, FPS, chromium.name, NOTES.__getitem__)
    if rivals := [row for row in medians if row in RIVALS]:
        best = max(rivals, key=medians.__getitem__)
        ratio = medians["mizzle"] / medians[best]
        click.echo(f"The front page runs at {ratio:.2f}× the rate of its fastest rival, {best}.\n")
    if max(medians.values()) > 55:
        click.echo("A row is near the screen's 60 fps, which caps it. Raise `--drops`.\n")
