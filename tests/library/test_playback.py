import pytest

PAGE = """<style>@keyframes go { to { translate: 100px } } i { display: block; width: 10px;
    animation: go 1s linear infinite }</style><div id=toy><i id=dot>.</i></div>"""


def x(lab):
    return lab.js("dot.getBoundingClientRect().x")


def test_the_driven_clock_seeks_forwards_and_back_past_zero(lab):
    lab.html(PAGE)
    found = lab.traces()
    lab.py("play = mizzle.Playback('#toy')")
    lab.advance(0.25)
    assert x(lab) == pytest.approx(25, abs=0.1)
    lab.py("play.rate = -2")
    lab.advance(0.25)
    assert (x(lab), lab.py("play.time")) == pytest.approx((75, -0.25), abs=0.1)
    lab.py("play.pause(); play.time = 0.4")
    lab.advance(0.25)
    assert x(lab) == pytest.approx(40, abs=0.1)
    lab.py("play.stop()")
    assert lab.traces() == found
    assert lab.js("dot.getAnimations()[0].playState") == "running"


def test_it_plays_backwards_with_no_frames_and_rests_when_unseen_or_held(lab):
    lab.html(PAGE)
    lab.real_time()
    lab.py("play = mizzle.Playback('#toy', rate=-1)")
    state = "dot.getAnimations()[0].playState"
    assert not lab.asks_for_frames()
    assert (lab.js(state), lab.py("play.time < 0")) == ("running", True)
    lab.js("toy.style.translate = '0 -900px'")
    lab.settle()
    assert lab.js(state) == "paused"
    lab.js("toy.style.translate = ''")
    lab.page.emulate_media(reduced_motion="reduce")
    lab.settle()
    assert (lab.js(state), lab.py("play.held")) == ("paused", True)
    lab.py("play.reduced_motion = 'ignore'")
    assert lab.js(state) == "running"
    lab.js("toy.remove()")
    assert lab.py("await play; play.stopped")
