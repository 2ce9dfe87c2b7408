"""A cold start of the front page, against stock PyScript doing nothing."""

from click import ClickException

from bench.lab import Lab
from bench.race import MILLISECONDS, race

STAMP = """new MutationObserver(() => {
  if (document.documentElement.dataset.mizzle !== 'running') return;
  const drawn = Boolean(document.querySelector('.mizzle-drop[style*=transl]'));
  window.firstFrame ??= {at: performance.now(), drawn};
}).observe(document, {subtree: true, attributeFilter: ['data-mizzle']})"""

NOTES = {
    "mizzle": "The front page, to its first drop",
    "stock": "An empty PyScript page, to its first line of Python",
}


def run(lab: Lab) -> None:
    urls = {"mizzle": lab.gallery(), "stock": lab.peer("stock")}

    def measure(url: str) -> float:
        with lab.chromium.open(url, before=STAMP) as page:
            first_frame = page.evaluate("firstFrame")
        if url == urls["mizzle"] and not first_frame["drawn"]:
            raise ClickException("The page said that it was running before it had placed a drop.")
        return float(first_frame["at"])

    title = "Cold start, on loopback"
    race(lab, title, urls, measure, MILLISECONDS, lab.chromium.name, NOTES.__getitem__)
