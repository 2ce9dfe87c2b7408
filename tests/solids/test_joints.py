"""Each joint against its formula."""

from math import exp, pi, sqrt

import pytest
from pytest import approx  # noqa: PT013

from support.lab import PythonError


def test_a_sign_hangs_level_from_two_ropes_and_swings_down_when_one_is_cut(yard):
    yard.py("""
        stage = mizzle.Stage(gravity=900)
        sign = box(400, 100, 200, 80)
        left = stage.rope((310, 0), sign, 160, at=(-90, -40))
        right = stage.rope(sign, (490, 0), 160, at=(90, -40), color="red")
        stage.skip(0.3)""")
    assert yard.py("sign.y") == approx(100 + 450 * 0.09, abs=0.2)  # They are still slack.
    assert yard.py("stage.skip(3); sign.x, sign.y, sign.angle") == approx([400, 200, 0], abs=0.5)
    yard.advance(0.1)
    ropes = """[...document.querySelectorAll('.mizzle-threads path')]
        .map(each => [each.getTotalLength(), each.getBoundingClientRect().x])"""
    assert sorted(yard.js(ropes), key=max) == [approx([160, x], abs=1.5) for x in (310, 490)]
    yard.py("right.cut(); right.cut(); stage.apply(mizzle.physics.Drag(3)); stage.skip(15)")
    assert yard.py("sign.x, sign.y") == approx([310, 160 + sqrt(90**2 + 40**2)], abs=3)
    yard.py("sign.remove()")
    assert yard.js(ropes) == []


@pytest.mark.parametrize(("k", "mass"), [(40, 1), (40, 4), (900, 0.5)])
def test_a_spring_has_hookes_period_and_keeps_its_energy(yard, k, mass):
    yard.py(f"""
        stage = mizzle.Stage()
        weight = disc(550, 300, mass={mass})
        stage.spring((300, 300), weight, k={k}, length=200)
        xs = trace(20, lambda: weight.x - 500)""")
    assert yard.py("period(xs)") == approx(2 * pi * sqrt(mass / k), rel=0.005)
    assert yard.py("max(xs[-200:])") == approx(50, rel=0.03)


def test_a_damped_spring_off_centre_settles_at_mg_over_k(yard):
    yard.py("""
        stage = mizzle.Stage(gravity=900)
        weight = box(300, 220, mass=2)
        spring = stage.spring((300, 100), weight, k=40, damping=2, at=(0, -20))
        ys = trace(3, lambda: weight.y - 265)""")
    swing = 2 * pi / sqrt(20 - 0.25)
    assert yard.py("min(ys[50:120])") == approx(-45 * exp(-swing / 2), rel=0.03)
    assert yard.py("spring.damping = 12; spring.k = 90; stage.skip(6); weight.y") == approx(
        240, abs=0.7
    )


def test_a_hinge_has_limits_and_a_motor_that_drives_a_car(yard):
    yard.py("""
        stage = room()
        plank = box(700, 250, 200, 10)
        hinge = stage.hinge(plank, (620, 250), limits=(-20, 20))
        car = box(150, 560, 120, 20)
        wheels = [disc(x, 580) for x in (100, 200)]
        motors = [stage.hinge(wheel, car, motor=360) for wheel in wheels]
        stage.skip(2)""")
    assert yard.py("plank.angle") == approx(20, abs=0.5)
    assert yard.py("car.vx, wheels[0].spin") == approx([2 * pi * 20, 360], rel=0.02)
    yard.py("hinge.limits, hinge.motor = None, -90; stage.skip(1)")
    assert yard.py("plank.angle") == approx(-70, abs=2)


def test_a_weld_keeps_its_angle_and_a_slider_its_line(yard):
    yard.py("""
        stage = mizzle.Stage(gravity=900)
        cart, flag = box(300, 100), box(340, 80, 60, 10)
        flag.angle = 45
        stage.weld(flag, cart)
        rail = stage.slider(cart, (300, 100), axis=(4, 3), limits=(0, 250))
        stage.skip(0.5)""")
    gone = 900 * 0.6 * 0.25 / 2
    assert yard.py("cart.x, cart.y") == approx([300 + 0.8 * gone, 100 + 0.6 * gone], abs=0.5)
    yard.py("stage.skip(2)")
    assert yard.py("flag.x, flag.y, flag.angle") == approx([540, 230, 45], abs=0.5)
    assert yard.py("rail.motor = -100; stage.skip(1); cart.x") == approx(420, abs=1.5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("rope(a, a)", "two different bodies"),
        ("weld((0, 0), (9, 9))", "two different bodies"),
        ("spring(a, 'b')", "b must be"),
        ("spring(a, (0, 0), k=-1)", "k must be"),
        ("hinge(a, (0, 0), limits=(9, -9))", "limits must be"),
        ("slider(a, (0, 0), axis=(0, 0))", "axis must be"),
    ],
)
def test_a_bad_joint_is_refused(yard, call, message):
    with pytest.raises(PythonError, match=message):
        yard.py(f"stage = room(); a = disc(9, 9); stage.{call}")
