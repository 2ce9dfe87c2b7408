"""Solid bodies, used in any order and from inside their own callbacks."""

import pytest
from pytest import approx  # noqa: PT013

MONKEY = """
import random
pick = random.Random(SEED)
stage = room()
stage.grab()
template, shelf, joints = div(50, 50, style="border-radius: 30%"), div(500, 400, 300, 20), []
stage.obstacles(shelf)
anywhere = lambda: (pick.uniform(-99, 1099), pick.uniform(-99, 699))
VALUES = dict(
    pinned=(True, False), sensor=(True, False), rotate=(True, False), group=(None, 1),
    mass=(0.01, 99), bounce=(0, 1), friction=(0, 5),
    shape=(None, "circle", [(0, 0), (30, 0), (9, 9), (0, 30)]),
    x=(5, 900), vy=(-3000, 0), spin=(0, 999), angle=(0, 720),
)

def act(*_):
    bodies, roll = stage.bodies, pick.randrange(12)
    if len(bodies) < 3 or (roll < 2 and len(bodies) < 25):
        stage.spawn(template, *anywhere()) if pick.random() < 0.5 else disc(*anywhere())
        return
    a, b = pick.sample(bodies, 2)
    if roll == 2:
        a.remove() if pick.random() < 0.5 or hasattr(a, "text") else a.element.remove()
    elif roll == 3:
        kind = pick.choice("rope spring hinge weld slider link".split())
        joints.append(getattr(stage, kind)(a, b))
    elif roll == 4 and joints:
        joints.pop(0).cut()
    elif roll == 5:
        a.push(*anywhere(), at=(3, 3)), a.touching
        stage.ray(*anywhere(), *anywhere()), stage.body_at(a.x, a.y)
    elif roll == 6:
        shelf.style.width = f"{pick.randrange(400)}px"
    else:
        name = pick.choice(list(VALUES))
        setattr(a, name, pick.choice(VALUES[name]))

for hear in (stage.on_frame, stage.on_collide, stage.on_separate):
    hear(act)
"""


@pytest.mark.parametrize("seed", range(4))
def test_aimless_use_raises_nothing_and_leaves_no_trace(yard, seed):
    before = yard.traces()
    yard.py(MONKEY.replace("SEED", str(seed)))
    for _ in range(12):
        yard.advance(1)
        assert yard.py("all(abs(each.x + each.y + each.angle) < 1e9 for each in stage.bodies)")
    assert (yard.errors(), yard.py("stage.time")) == ([], approx(12))
    yard.py("stage.stop(); template.remove(); shelf.remove()")
    assert yard.traces() == before


@pytest.mark.parametrize("act", ["body.remove()", "stage.stop()", "hands.stop()", "hands.pause()"])
@pytest.mark.parametrize("when", ["on_grab", "on_drop"])
def test_a_hand_may_lose_its_body_or_its_stage(yard, when, act):
    yard.py(f"stage = room(); disc(99, 580); hands = stage.grab({when}=lambda body: {act})")
    mouse = yard.page.mouse
    mouse.move(99, 580), mouse.down(), mouse.move(99, 300)
    yard.advance(0.3)
    mouse.up()
    yard.advance(3)
    assert yard.py("hands.bodies, [each.y > 570 for each in stage.bodies]") in (
        [[], []],
        [[], [True]],
    )


def test_a_body_that_falls_out_of_the_world_lets_the_stage_rest(yard):
    yard.py("stage = mizzle.Stage(gravity=900); stage.contacts(); disc(9, 9)")
    yard.advance(9, fps=10)
    assert not yard.py("stage.moving")


def test_a_swarm_that_shrinks_or_expires_stays_solid(yard):
    yard.py("""
        stage = room(); sparks = stage.swarm("o", count=60, size=20); stage.contacts(sparks)
        sparks.burst((500, 500), 20, life=0.5); sparks.burst((500, 400), 40, life=None)
        stage.skip(1); sparks.count = 30; stage.skip(8)
        places = [(sparks.particles.x[i], sparks.particles.y[i]) for i in sparks.particles.live]""")
    assert yard.py("len(places)") == 20
    assert yard.py("min(dist(a, b) for a in places for b in places if a != b)") > 19
