"""Solid bodies, used in any order and from inside their own callbacks."""

import pytest
from pytest import approx  # noqa: PT013

from support.lab import PythonError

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


@pytest.mark.parametrize(
    ("make", "move"),
    [
        ("shelf = box(300, 400, 80, 10, pinned=True)", "shelf.x = 800"),
        ("shelf = box(300, 400, 80, 10, pinned=True)", "shelf.pinned, shelf.x = False, 800"),
        ("shelf = div(300, 400, 80, 10); stage.obstacles(shelf)", "shelf.style.left = '800px'"),
    ],
)
def test_what_sleeps_on_a_shelf_falls_when_that_is_put_elsewhere(yard, make, move):
    yard.py(f"stage = room(); crate = box(300, 374); {make}; stage.skip(1); {move}")
    yard.settle()
    assert yard.py("stage.skip(1); crate.y") == approx(580, abs=1)


def test_a_motor_stays_ample_when_its_body_gains_weight(yard):
    yard.py("""
        stage = room(); lift = box(300, 500); stage.slider(lift, (300, 500), (0, 1), motor=-50)
        lift.mass = 1000; stage.skip(1)""")
    assert yard.py("lift.y") == approx(450, abs=1)


def test_a_template_is_cloned_as_it_is_now(yard):
    yard.py("""
        stage, template = room(), div(9, 9)
        for template.textContent in "aab":
            stage.spawn(template)""")
    assert yard.py("[each.element.textContent for each in stage.bodies]") == list("aab")


@pytest.mark.parametrize("end", ["stage.stop()", "stage.discard(contacts)"])
def test_contacts_that_have_ended_refuse_to_be_asked(yard, end):
    yard.py(f"stage = room(); disc(9, 9); contacts = stage.contacts(); {end}")
    with pytest.raises(PythonError, match="RuntimeError: these contacts have ended"):
        yard.py("contacts.near(9, 9)")


def test_a_pile_ends_with_its_last_element(yard):
    yard.html("<div id=box><p>One</p><p>Two</p></div>")
    yard.py("first = mizzle.pile('p'); second = mizzle.pile('p')")
    assert yard.py("first.stopped, second.stopped") == [True, False]
    yard.js("document.querySelectorAll('p').forEach(each => each.remove())")
    yard.settle()
    assert yard.py("second.stopped")
    assert yard.js("box.outerHTML") == '<div id="box"></div>'


def test_bodies_and_joints_that_come_and_go_on_one_stage_leave_memory_flat(yard):
    yard.py("""
        import gc
        from mizzle.stage.solids.box2d import library
        stage, template = room(), div(9, 9)
        stage.grab(); stage.on_collide(lambda *_: None); stage.on_separate(lambda *_: None)
        def play(rounds):
            for _ in range(rounds):
                a = disc(300, 570, vx=90_000, group=stage.random.getrandbits(30))
                b = stage.spawn(template, 500, 575, shape=[(0, 0), (30, 0), (9, 9), (0, 30)])
                stage.rope(a, b), stage.hinge(b, (500, 575), motor=9), b.on_collide(print)
                stage.off(print); stage.skip(0.03)
                a.remove(), b.remove(), b.on_collide(print)
            stage.skip(0.03); gc.collect()
            nodes = document.querySelectorAll("*").length
            return library().GetMemoryStats().allocatedSpace, len(gc.get_objects()), nodes""")
    before, traces = yard.py("play(10)"), yard.traces()
    assert yard.py("play(100)") == approx(before, abs=60)
    assert yard.traces() | {"markup": ""} == traces | {"markup": ""}
