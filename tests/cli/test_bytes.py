"""What a visitor downloads, from a host that compresses nothing."""

import pytest

from support.server import count_bytes

MOST_BYTES = 5_000_000


def test_the_front_page_starts_with_a_small_archive(gallery_folder):
    (first,) = gallery_folder.glob("mizzle-runtime/python-*.zip")
    assert first.stat().st_size <= 160_000


@pytest.mark.parametrize("which", ["front", "rain", "landing"])
def test_a_page_fetches_at_most_five_megabytes_and_no_more_when_idle(
    which, page, serve, mizzle, tmp_path, gallery_url
):
    url = gallery_url
    if which != "front":
        mizzle("new", tmp_path / "new", "--template", which)
        mizzle("build", tmp_path / "new", "--out", tmp_path / "site")
        url = serve(tmp_path / "site")
    sent = count_bytes(page)
    page.clock.install()
    page.goto(url)
    page.wait_for_selector("html[data-mizzle=running]", state="attached", timeout=60_000)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.fast_forward(60_000)
    print(sum(sent.values()))
    assert 4_000_000 < sum(sent.values()) <= MOST_BYTES
    assert asked == []
