"""The whole gallery, under a sub-path and the Content-Security-Policy that the docs give."""

import re

from gallery.scenes import SCENES
from support import tour
from support.host import host
from support.server import ROOT

DOCS = (ROOT / "docs/deploying.md").read_text("utf-8")
POLICY = re.search("^Content-Security-Policy: (.*)", DOCS, re.MULTILINE)[1]
WATCH = """window.refused = [];
addEventListener("securitypolicyviolation", event =>
    refused.push(`${event.effectiveDirective} ${event.blockedURI}`), true)"""


def test_every_scene_runs_under_the_documented_policy(visit, page, gallery_folder):
    errors, requests = [], []
    page.on("pageerror", errors.append)
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    page.add_init_script(WATCH)
    with host(gallery_folder.parent, {"Content-Security-Policy": POLICY}) as url:
        site = f"{url}{gallery_folder.name}/"
        visit(site=site)
        for name, (title, _) in SCENES.items():
            page.evaluate(tour.SHOW, name)
            page.evaluate(tour.RUN, 0.1)
            assert page.text_content("#title") == title
            assert page.locator("#notice").is_hidden(), name
            page.wait_for_selector(f".scene-{name} *", state="attached")
            if name == "playground":  # Its editor comes later, and then runs an example.
                page.wait_for_selector(".cm-editor")
                page.frame_locator("iframe").locator(".mizzle-stage").wait_for(state="attached")
        assert (errors, page.evaluate("refused")) == ([], [])
        assert [each for each in requests if not each.startswith((site, "blob:", "data:"))] == []

        page.evaluate("document.body.appendChild(document.createElement('script')).text = '1'")
        page.wait_for_function("refused.length")  # So the policy was in force.
