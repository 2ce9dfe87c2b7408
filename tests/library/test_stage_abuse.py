"""Every bad value, given to every argument and setting of the stage and of its effects."""

import pytest

from support import abuse

PAGE = '<div id="box" style="width: 300px; height: 200px"><h1>Hi</h1><p>there</p></div>'

SETUP = """
import abuse
from math import isfinite
from mizzle.runtime.handle import ROOT

class Watch(abuse.PageAbuse):
    def play(self, result):
        super().play(result)
        for each in [s for each in ROOT.children if each.stage for s in each.stage.world.sets]:
            assert all(isfinite(each.x[i] + each.y[i] + each.angle[i]) for i in each.live), "NaN"

def stage():
    made = mizzle.Stage("#box", gravity=900, seed=1)
    made.walls()
    return made

def peopled():
    made = stage()
    made._pair = made.add("a", 90, 90), made.add("b", 120, 90)
    return made

def swarm():
    made = stage().swarm("ab", count=4)
    made.add(9, 9)
    return made

def call(function, **good):
    trial.arguments(function.__name__, lambda: (function, good))

def effect(function, **good):
    call(function, **good)
    trial.settings(function.__name__, lambda: function(**good))

GOOD = {"text": "a", "element": "h1", "onto": "h1", "at": (9, 9), "rate": 9, "count": 2, "key": "a",
        "seconds": 0.1, "a()": lambda made: made._pair[0], "b()": lambda made: made._pair[1]}
GOOD |= {"elements": "p", "template": "p"}
GOOD |= dict.fromkeys("x y dx dy x1 y1 x2 y2 width height".split(), 50)
GOOD |= dict.fromkeys("callback function force constraint rule".split(), lambda *_: None)
INNER = "guard wake own play_on starting".split()
"""

CASES = {
    "rain": "effect(mizzle.rain, target='#box', drops=9, cloud=False)",
    "cloud": "effect(mizzle.cloud, target='#box')",
    "snow": "effect(mizzle.snow, target='#box', flakes=9, onto='p')",
    "confetti": "effect(mizzle.confetti, source='#box', pieces=4)",
    "waterfall": "effect(mizzle.waterfall, target='#box', text='ab')",
    "stage": """
        trial.arguments("Stage", lambda: (mizzle.Stage, {}))
        trial.settings("stage", peopled)
        trial.methods("stage", peopled, GOOD, INNER)
        trial.arguments("first", lambda: (stage().add, {"text": "a"}))
        trial.methods("pointer", lambda: (s := stage(), s.umbrella())[0].pointer, GOOD)
    """,
    "region": """
        trial.arguments("Region", lambda: (mizzle.Region, {}))
        trial.methods("region", mizzle.Region, GOOD, INNER)
        trial.methods("cursor", lambda: mizzle.Region().cursor(), GOOD, ["rescale"])
    """,
    "parts": """
        trial.settings("body", lambda: stage().add("a"))
        trial.settings("adopted", lambda: stage().adopt("h1"))
        trial.settings("link", lambda: (s := peopled()).link(*s._pair))
        for kind in ("rope", "spring", "hinge", "slider"):
            trial.settings(kind, lambda: getattr(s := peopled(), kind)(*s._pair))
        trial.methods("body", lambda: stage().add("a"), GOOD)
        effect(mizzle.pile, target="h1, p")
        trial.settings("threads", lambda: peopled().threads())
        trial.settings("contacts", lambda: peopled().contacts())
        trial.settings("umbrella", lambda: peopled().umbrella())
        trial.settings("obstacles", lambda: peopled().obstacles("h1"))
        trial.settings("cloth", lambda: stage().cloth(columns=3, rows=3))
        trial.methods("cloth", lambda: stage().cloth(columns=3, rows=3), GOOD)
    """,
    "swarm": """
        trial.settings("swarm", swarm)
        trial.methods("swarm", swarm, GOOD)
        trial.settings("emitter", lambda: swarm().emit("h1", 9))
    """,
    "tilt and scope": """
        call(mizzle.Tilt)
        trial.methods("tilt", mizzle.Tilt, GOOD | {"stage()": lambda _: stage()}, INNER)
        effect(mizzle.Scope)
    """,
}


@pytest.mark.parametrize("code", CASES.values(), ids=CASES)
def test_a_bad_value_is_refused_by_name_or_plays_on(lab, code):
    lab.html(PAGE)
    abuse.load(lab)
    before = lab.traces()
    lab.py(SETUP)
    lab.py("trial = Watch()")
    try:
        lab.py(code)
    finally:
        lab.py("trial.close()")

    assert lab.py("trial.cases")
    assert lab.py("trial.faults") == []
    assert lab.traces() == before
