"""One gallery page that many tests share, so that Python starts once."""

from itertools import count

from support import tour
from support.lab import HERE

SIZE = (900, 600)
CLOCK = """driven => {
  window.keptClock ??= mizzleClock;
  driven ? window.mizzleClock = keptClock : delete window.mizzleClock }"""
# What is left of a visit: a dialog, a hidden tab, a pinch.
TIDY = """() => {
  document.querySelectorAll('dialog[open]').forEach(dialog => dialog.close());
  delete document.hidden, delete document.visibilityState }"""


class Visitor:
    def __init__(self, page, url, *, watchful=False):
        """A `watchful` page also counts a NaN in a style as a fault, which slows it a little."""
        self.page = page
        self._visits = count()
        page.add_init_script(path=HERE / "probes.js")
        page.add_init_script(tour.WATCH + (HERE / "nonsense.js").read_text() * watchful)
        page.goto(url + "?scene=wave")
        page.wait_for_selector("html[data-mizzle=running]", state="attached", timeout=60_000)

    def show(self, query, *, driven=True, motion="no-preference", size=SIZE, frames=3):
        """Start a scene afresh. `query` is its name, then any other parameters."""
        self.resize(*size)
        self.page.emulate_media(reduced_motion=motion)
        self.page.evaluate(
            f"""async ([query, driven, frames]) => {{
              ({TIDY})(), ({CLOCK})(driven);
              await ({tour.GO})(query);
              document.querySelector('#stage').focus();
              await realFrames(frames) }}""",
            [f"scene={query}&visit={next(self._visits)}", driven, frames],
        )
        return self.page

    def resize(self, width, height):
        if self.page.viewport_size != (size := {"width": width, "height": height}):
            self.page.set_viewport_size(size)

    def faults(self):
        """The errors since this was last asked."""
        return self.page.evaluate("faults.splice(0)")

    def notice(self):
        return self.page.text_content("#notice-text")
