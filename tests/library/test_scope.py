"""One handle over many effects."""

BOX = '<div id="box" style="margin: 100px 300px; width: 400px; height: 300px"><p>one two</p></div>'


def test_a_scope_holds_pauses_and_takes_away_all_that_starts_in_it(lab):
    lab.html(BOX + "<h1>outside</h1>")
    before = lab.traces()
    lab.py("""
        errors = []
        scope = mizzle.Scope("#box", on_error=errors.append)
        shower, stage, broken = mizzle.rain(), mizzle.Stage(), mizzle.Stage()
        stage.on_stop(lambda: mizzle.snow())
        stage.until_still(lambda seconds: not mizzle.confetti("#box", speed=1, gravity=0))
        broken.on_frame(lambda seconds: 1 / 0)
        mizzle.animate("h1", x=50, duration=0.05)
        for _ in range(70):
            mizzle.Handle().stop()
        for refused in (mizzle.rain, mizzle.Stage, mizzle.animate, mizzle.draggable):
            try:
                refused("#nothing")
            except ValueError as error:
                errors.append(error)
    """)
    try:
        lab.advance(0.2)
        assert lab.py("[shower.stage.width, stage.height]") == [400, 300]
        assert lab.js("document.querySelectorAll('#box .mizzle-stage').length") == 3
        assert lab.py("type(errors[-1]).__name__") == "ZeroDivisionError"
        lab.py("mizzle.shatter()")
        lab.advance(0.1)
        assert [piece["text"] for piece in lab.shown(".mizzle-piece")] == ["one", "two"]
        lab.py("stage.pause(); scope.pause(); late = mizzle.Stage(); await asyncio.sleep(0)")
        assert lab.py("[shower.paused, late.paused, scope.held]") == [True, True, False]
        lab.py("scope.reduced_motion = 'ignore'; scope.resume()")
        assert lab.py("[shower.paused, stage.paused]") == [False, True]
        assert lab.py("shower.reduced_motion") == "ignore"
    finally:
        lab.py("scope.stop()")
    assert lab.traces() == before
    assert lab.py("mizzle.Stage().width") == 1000


def test_an_open_scope_forgets_ended_animations_and_still_puts_their_elements_back(lab):
    lab.html(BOX + "<h1>outside</h1>")
    before = lab.traces()
    lab.py("""
        import gc, weakref
        from mizzle.render import pose
        scope, alive = mizzle.Scope(), weakref.WeakSet()
        mizzle.animate("h1", y=30, duration=0)
        for k in range(600):
            alive.add(mizzle.animate("#box", x=k + 1, duration=0))
            js.mizzleClock.advance(0.02, 50)
        gc.collect()
    """)
    try:
        assert lab.py("len(alive)") < 100
        assert lab.py("max(len(f) for p in pose._poses.values() for f in p._found.values())") < 100
        assert lab.js("document.querySelector('#box').getBoundingClientRect().x") == 900
    finally:
        lab.py("scope.stop()")
    lab.settle()
    assert lab.traces() == before
