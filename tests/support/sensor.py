"""JavaScript that stands in for a phone's tilt sensor."""

HUSH = """addEventListener('deviceorientation',
    event => event.isTrusted && event.stopImmediatePropagation(), true);
    DeviceOrientationEvent.requestPermission = async () => window.answer ?? 'granted'"""
TIP = "dispatchEvent(new DeviceOrientationEvent('deviceorientation', {beta: 60, gamma: 90}))"
