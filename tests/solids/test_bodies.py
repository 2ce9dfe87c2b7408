"""Shapes, materials, queries and collisions."""

from math import radians, sin, sqrt

import pytest
from pytest import approx  # noqa: PT013

from support.lab import PythonError

LOOKS = [
    "",
    "border-radius: 50%",
    "border-radius: 999px",
    "border-radius: 24px",
    "border-radius: 0 60px 10px 30% / 0 40px 10px 50%",
    "clip-path: polygon(50% 0, 64% 33%, 100% 36%, 73% 60%, calc(100% - 20px) 95%, 50% 70%, 0 99px)",
    "clip-path: circle(40px)",
    "clip-path: ellipse(40% 30%)",
    "border-radius: 20px; transform: rotate(25deg)",
    "border-radius: 99px; rotate: -40deg; scale: 0.8",
]


@pytest.mark.parametrize("style", LOOKS)
def test_a_body_has_the_shape_that_the_browser_hits(yard, style):
    wrong, hits = yard.py(f"""
        stage = mizzle.Stage()
        body = box(300, 300, 160, 100, {style!r})
        body.x, body.angle = 400, 30
        js.mizzleClock.advance(0.1)
        seen = lambda x, y: document.elementFromPoint(x, y) == body.element
        near = (-3, 0, 3)
        clear = lambda x, y: len({{seen(x + a, y + b) for a in near for b in near}}) == 1
        points = [(x, y) for x in range(300, 500, 7) for y in range(200, 400, 7)]
        wrong = [at for at in points if seen(*at) != (stage.body_at(*at) is body) and clear(*at)]
        wrong, sum(seen(*at) for at in points)""")
    assert (wrong, hits > 60) == ([], True)


def test_a_shape_can_be_given_and_a_body_follows_its_elements_size(yard):
    yard.py("""
        stage = room()
        ball, crate = box(200, 500, shape="circle"), box(400, 500)
        wedge = box(600, 500, shape=[(-20, 10), (20, 10), (0, -20)])
        stage.skip(2)""")
    assert yard.py("ball.y, crate.y, wedge.y") == approx([580, 580, 590], abs=0.5)
    assert yard.py("stage.body_at(217, 597), stage.body_at(417, 597) is crate") == [None, True]
    yard.py("crate.element.style.height = '100px'")
    yard.settle()
    yard.advance(2)
    assert yard.js(
        "document.querySelectorAll('body > div[style*=teal]')[1].getBoundingClientRect().bottom"
    ) == approx(600, abs=1)
    assert yard.py("crate.y") == approx(550, abs=0.5)


def test_bounce_friction_and_rotate_are_live(yard):
    yard.py("stage = room(); a = box(100, 580); stage.skip(1); a.friction = 0; a.vx = 200")
    assert yard.py("stage.skip(1); a.vx") == approx(200, abs=1)
    yard.py("a.vx, a.y, a.angle, a.rotate, a.bounce = 0, 200, 30, False, 0.5")
    heights = yard.py("trace(1.8, lambda: a.y)")
    lowest = 600 - 20 * (sin(radians(30)) + sin(radians(60)))
    assert lowest - min(heights[60:]) == approx((lowest - 200) / 4, rel=0.03)
    assert yard.py("stage.skip(4); a.angle") == approx(30, abs=0.1)
    assert yard.py("a.rotate = True; stage.skip(4); a.angle") == approx(0, abs=0.5)


def test_walls_keep_a_bounce_that_was_asked_for_until_contacts_says_otherwise(yard):
    yard.py("stage = mizzle.Stage(); stage.walls(bounce=0.8); a = disc(900, 99, vx=300)")
    assert yard.py("stage.grab(); stage.skip(1); a.vx") == approx(-240, abs=1)
    assert yard.py("stage.contacts(bounce=0.5); stage.skip(4); a.vx") == approx(120, abs=1)


def test_a_group_passes_through_itself_and_a_sensor_only_notices(yard):
    yard.py("""
        stage = mizzle.Stage(); heard = []
        a, b = disc(100, 100, vx=300, group="us"), disc(200, 100, group="us")
        goal = box(400, 100, pinned=True, sensor=True)
        goal.on_collide(lambda other, contact: heard.append(("in", other is a, contact.speed)))
        goal.on_separate(lambda other: heard.append(("out", other is a)))
        stage.skip(1)""")
    assert yard.py("goal.touching == [a], b.x") == [True, 200]
    assert yard.py("stage.skip(1); heard, goal.touching") == [
        [["in", True, 300], ["out", True]],
        [],
    ]


def test_a_collision_has_its_speed_point_and_normal_and_is_heard_once(yard):
    yard.py("""
        stage = room(bounce=0); heard, mine = [], []
        ball = disc(300, 180)
        stage.on_collide(lambda a, b, contact: heard.append((a is ball, b, *contact)))
        ball.on_collide(lambda other, contact: mine.append(other == "bottom"))
        stage.skip(3)""")
    ((is_ball, wall, speed, *rest),) = yard.py("heard")
    assert (is_ball, wall, speed) == (True, "bottom", approx(sqrt(2 * 900 * 400), rel=0.01))
    assert rest == approx([300, 600, 0, 1], abs=1)
    assert yard.py("mine, ball.touching") == [[True], ["bottom"]]


@pytest.mark.parametrize("speed", [8, 60, 400, 3000])
def test_a_brick_that_a_callback_removes_has_turned_the_ball(yard, speed):
    yard.py(f"""
        stage = mizzle.Stage()
        brick = box(300, 100, pinned=True)
        ball = disc(250, 100, vx={speed}, bounce=1)
        @stage.on_collide
        def hit(a, b, contact):
            b.remove()
            disc(700, 500)
        stage.skip(2)""")
    assert yard.py("ball.vx, brick.removed, len(stage.bodies)") == [
        approx(-speed, abs=0.1),
        True,
        2,
    ]


def test_an_obstacle_is_named_and_off_ends_the_hearing(yard):
    yard.py("""
        stage = room(); heard = []
        shelf = div(300, 300, 200, 20); stage.obstacles(shelf)
        ball = disc(300, 100, bounce=0.8)
        hear = ball.on_collide(lambda other, contact: heard.append(other.element == shelf))
        stage.skip(0.8); stage.off(hear); stage.skip(3)""")
    assert yard.py("heard") == [True]


def test_a_callback_may_fail_or_stop_the_stage(yard):
    before = yard.traces()
    for act in ("stage.stop()", "1 / 0", "stage.discard(solid)"):
        yard.py(f"""
            stage = room(); solid = stage.contacts(); stage.grab()
            stage.rope(disc(100, 570), disc(200, 570))
            stage.on_collide(lambda *_: {act})
            stage.skip(1); stage.stop()""")
        assert len(yard.errors()) == (act == "1 / 0")
        assert yard.traces() == before


def test_a_ray_and_a_push(yard):
    yard.py("stage = room(0); a = box(300, 300, 120, 40, mass=2); box(99, 300, sensor=True)")
    assert yard.py("hit = stage.ray(10, 300, 900, 300); hit.body is a, *hit[1:]") == approx(
        [True, 230, 240, 300, -1, 0], abs=0.01
    )
    assert yard.py("stage.ray(300, 300, 300, 900)[:2], stage.ray(9, 9, 99, 9)") == [
        ["bottom", approx(300, abs=0.01)],
        None,
    ]
    yard.py("a.push(0, -400, at=(30, 0)); a.push(100, 0); stage.skip(0.1)")
    inertia = 2 * (120**2 + 40**2) / 12
    assert yard.py("a.vx, a.vy, radians(a.spin)") == approx([50, -200, -12000 / inertia], abs=0.01)


@pytest.mark.parametrize("source", ["#crate", "#hidden", "template"])
def test_a_spawned_clone_looks_like_its_source_and_goes_with_its_body(yard, source):
    yard.html("""<style>#crate, #hidden, .shelf .crate { width: 60px; height: 30px; color: red }
        </style><div class=shelf><div id=crate>A</div><div id=hidden hidden>A</div>
        <template><div class=crate>A</div></template></div>
        <div id=box style="height: 300px; margin: 20px"></div>""")
    before = yard.traces()
    yard.py(f"""
        stage = mizzle.Stage("#box", gravity=900); stage.walls()
        crates = [stage.spawn({source!r}, x=200, y=20 + 40 * k) for k in range(3)]""")
    yard.advance(3)
    looks = """[...document.querySelectorAll('.mizzle-spawned')].map(each => {
        const {x, bottom, width, height} = each.getBoundingClientRect();
        return [x, bottom, width, height, each.id, getComputedStyle(each).color]; })"""
    assert yard.js(looks) == [
        approx([190, 290 + 30 * k, 60, 30, "", "rgb(255, 0, 0)"], abs=1.5) for k in range(3)
    ]
    yard.py("crates[0].remove()")
    assert len(yard.js(looks)) == 2
    yard.py("stage.stop()")
    assert yard.traces() == before


def test_adopt_all_gives_a_list_and_a_refusal_changes_nothing(yard):
    yard.py("stage = mizzle.Stage(); [div(99 * k, 99, tag='p') for k in range(3)]")
    before = yard.traces()
    with pytest.raises(PythonError, match="edges do not cross"):
        yard.py("stage.adopt_all('p', shape=[(0, 0), (30, 9), (30, 0), (0, 20)])")
    assert yard.traces() == before
    assert yard.py("stage.adopt_all([]), stage.adopt_all('p') == stage.bodies") == [[], True]
    assert yard.py("[each.x for each in stage.bodies]") == [0, 99, 198]


@pytest.mark.parametrize("fps", [30, 60, 144])
def test_a_paddle_that_code_moves_carries_and_strikes(yard, fps):
    yard.py("""
        stage = room()
        tray, cup = box(200, 300, 200, 20, pinned=True), box(200, 270)
        bat, ball = box(100, 580, pinned=True), disc(300, 580, bounce=1, friction=0)
        stage.skip(2)
        @stage.on_frame
        def move(seconds):
            tray.x += 100 * seconds
            bat.x += 200 * seconds""")
    yard.advance(1.5, fps)
    assert yard.py("tray.x - cup.x") == approx(100**2 / (2 * 0.6 * 900), abs=4)
    assert yard.py("ball.vx") == approx(400, rel=0.01)


def test_an_obstacle_that_moves_carries_and_an_umbrella_pushes(yard):
    yard.py("""
        stage = room(); lift = div(200, 500, 200, 20); stage.obstacles(lift); stage.umbrella(50)
        cup, ball = box(200, 470), disc(700, 580)
        stage.skip(2)""")
    for k in range(1, 41):
        yard.py(f"lift.style.translate = '0 {-2 * k}px'; stage.pointer.place({600 + 3 * k}, 580)")
        yard.advance(1 / 60)
    assert yard.py("cup.y, cup.vy") == approx([390, -120], abs=12)
    assert yard.py("ball.x") > 785
