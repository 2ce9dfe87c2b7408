"""Tilt, with the sensor's readings and Safari's question played by the test."""

from math import sqrt

import pytest

from mizzle.input.tilt import downhill
from support.lab import PythonError

# Only the test's readings get through: this machine's own say that it has no sensor.
SENSOR = """() => {
  window.real ??= DeviceOrientationEvent;
  window.hush ??= event => event.isTrusted && event.stopImmediatePropagation();
  addEventListener('deviceorientation', hush, true);
  window.DeviceOrientationEvent = {};
  window.tip = (beta, gamma) => dispatchEvent(new real('deviceorientation', {beta, gamma}));
}"""
SAFARI = """answer => void (DeviceOrientationEvent.requestPermission = async () => {
  if (!['click', 'touchend'].includes(window.event?.type)) throw new Error('NotAllowedError');
  return answer;
})"""
STAGE = "stage = mizzle.Stage(gravity=100); ball = stage.add('o', 200, 100)"


@pytest.fixture
def sensor(phone):
    phone.js(SENSOR)
    phone.py(STAGE)
    yield phone
    phone.js("void (window.DeviceOrientationEvent = real)")


@pytest.mark.parametrize(
    ("screen", "upright", "right_side_down"),
    [
        (0, (90, 0), (45, 90)),
        (90, (0, -90), (45, -90)),
        (180, (-90, 0), (-45, -90)),
        (270, (0, 90), (-45, 90)),
        (-90, (0, 90), (-45, 90)),
    ],
)
def test_down_is_down_however_the_screen_is_turned(screen, upright, right_side_down):
    assert downhill(*upright, screen) == pytest.approx((0, 1))
    assert downhill(*right_side_down, screen) == pytest.approx((sqrt(0.5), sqrt(0.5)))


def test_it_turns_gravity_keeps_its_strength_and_is_undone_by_stop(sensor):
    before = sensor.traces()
    sensor.py("tilt = mizzle.Tilt(stage)")
    sensor.js("tip(60, 90)")
    assert sensor.py("tilt.state, tilt.reason, round(stage.lean)") == ["on", "", 30]
    sensor.py("tilt.stop()")
    assert sensor.py("stage.lean") == 0
    assert sensor.traces() | {"markup": ""} == before | {"markup": ""}

    sensor.py("tilt = mizzle.Tilt(stage)")
    sensor.js("tip(60, 90)")
    sensor.advance(1)
    assert sensor.py("ball.vx, ball.vy") == pytest.approx([50, 86.6], abs=1.5)
    sensor.py("tilt.stop()")


def test_a_flat_or_upturned_phone_keeps_a_floor_and_a_tremor_or_a_pause_changes_nothing(sensor):
    sensor.py("tilt = mizzle.Tilt(stage)")
    for reading, lean in (
        ("0, 0", 0),
        ("-90, 0", 0),
        ("0, -90", -73),
        ("60, 90", 30),
        ("61, 90", 30),
    ):
        sensor.js(f"tip({reading})")
        assert sensor.py("round(stage.lean)") == lean
    sensor.py("tilt.pause()")
    sensor.js("tip(90, 0)")
    assert sensor.py("round(stage.lean)") == 30
    sensor.py("tilt.stop()")


def test_it_follows_the_screen_when_that_turns(sensor):
    sensor.py("tilt = mizzle.Tilt(stage)")
    own = sensor.page.evaluate_handle("Object.getOwnPropertyDescriptor(window, 'orientation')")
    sensor.js("Object.defineProperty(window, 'orientation', {value: 90, configurable: true}), 0")
    sensor.js("tip(30, -90)")
    sensor.js("d => void (d ? Object.defineProperty(window, 'orientation', d) : 0)", own)
    sensor.js("d => d || delete window.orientation", own)
    assert sensor.py("lean = stage.lean; tilt.stop(); round(lean)") == 30


@pytest.mark.parametrize(("answer", "state"), [("granted", "waiting"), ("denied", "refused")])
def test_permission_is_asked_at_the_next_tap(sensor, answer, state):
    sensor.js(SAFARI, answer)
    sensor.py(
        "tilt = mizzle.Tilt(stage); seen = []; tilt.on_state(lambda: seen.append(tilt.state))"
    )
    sensor.page.wait_for_function("python.runPython(\"scope['tilt'].state\") == 'untapped'")
    sensor.page.touchscreen.tap(100, 300)
    sensor.page.wait_for_function("python.runPython(\"scope['tilt'].state\") != 'untapped'")
    assert sensor.py("tilt.stop(); seen") == ["waiting", "untapped", state]


def test_it_says_why_it_cannot_steer(sensor):
    sensor.py("tilt = mizzle.Tilt(stage)")
    sensor.js("tip(null, null)")
    assert "no tilt sensor" in sensor.py("tilt.stop(); tilt.reason")
    sensor.js("Object.defineProperty(window, 'isSecureContext', {value: false}), 0")
    reason = sensor.py("mizzle.Tilt(stage).reason")
    sensor.js("Object.defineProperty(window, 'isSecureContext', {value: true}), 0")
    assert "needs HTTPS" in reason
    with pytest.raises(PythonError, match=r"TypeError: .* a stage or an effect"):
        sensor.py("mizzle.Tilt('#hero')")
