"""The zoetrope's drum. One em is the width of one frame."""

from base64 import b64encode
from math import cos, pi, radians, sin, tan

FRAMES = 24
RADIUS = 0.5 / tan(pi / FRAMES)
"""To the middle of a frame. At this radius each frame's edges meet its neighbours'."""

EYE = 3 * RADIUS
"""From here the near wall looks twice as large as the far, so a slit frames a whole picture."""

NEAR = EYE / (EYE - RADIUS)

AXLE, PICTURE_TOP, PICTURE_BOTTOM = 115, 112, 242
"""Hundredths of an em below the rim. The drum tilts about its axle."""


def picture(shapes: str, height: int = 130) -> str:
    """SVG shapes, 100 wide, as a CSS image."""
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 {height}" '
        f'preserveAspectRatio="none" stroke-linecap="round" stroke-linejoin="round">{shapes}</svg>'
    )
    return f'url("data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}")'


def wall(paint: str, trim: str, top: float = 14, bottom: float = 92) -> str:
    """One frame's wall, 250 high. A slit that reaches the rim is a notch in it."""
    top = top if top > 6 else -20
    slit = f"M27 {bottom:.1f}V{top + 14:.1f}q0-14 23-14t23 14V{bottom:.1f}z"
    rim = "M-1 0H101V4H-1z" if top > 0 else "M-1 0H27V4H-1zM73 0H101V4H73z"
    return picture(
        f'<path d="M-1 -30H101V250H-1z{slit}" fill-rule="evenodd" fill="{paint}"/>'
        f'<path d="{slit}" fill="none" stroke="#b8935a" stroke-width="1.2"/>'
        f'<path d="{rim}" fill="#e9c37f"/>{trim}',
        250,
    )


def sight_line(tilt: float, height: float) -> float:
    """Where the eye's line to this height of the far wall crosses the near one. Both run down."""
    eye_height, eye_distance = AXLE - 100 * EYE * sin(radians(tilt)), EYE * cos(radians(tilt))
    return eye_height + (height - eye_height) * (eye_distance - RADIUS) / (eye_distance + RADIUS)


def walls(tilt: float) -> dict[str, str]:
    """The custom properties that cut the slits to frame a whole picture from this tilt."""
    top, bottom = sight_line(tilt, PICTURE_TOP) - 10, sight_line(tilt, PICTURE_BOTTOM) + 4
    bottom = max(bottom, 92)
    band = bottom + 20
    squeeze = (232 - band) / 120
    trim = (
        f'<g transform="translate(0 {band:.1f}) scale(1 {squeeze:.3f})">'
        '<path d="M-1 0H101V120H-1z" fill="#6e2634"/>'
        '<path d="M0 7Q25 29 50 7Q75 29 100 7M0 113Q25 91 50 113Q75 91 100 113"'
        ' fill="none" stroke="#c99a5b"/></g>'
        f'<path d="M-1 {band:.1f}H101M-1 232H101" stroke="#e9c37f" stroke-width="2.5"/>'
        '<path d="M-1 246H101V250H-1z" fill="#b8935a"/>'
    )
    return {
        "--outside": wall("#1a2850", trim, top, bottom),
        "--inside": wall("#2b3c6b", '<path d="M-1 100H101V250H-1z" fill="#f6ecd3"/>', min(top, 14)),
        "--beads": f"{(band + 232) / 200 - 0.09:.3f}em",
        "--swing": f"{0.22 * squeeze**2:.3f}em",
    }


STAND = picture(
    '<ellipse cx="50" cy="31" rx="46" ry="5" fill="#050914"/>'
    '<path d="M20 27v2.5a30 4.5 0 0 0 60 0V27z" fill="#6f5430"/>'
    '<ellipse cx="50" cy="27" rx="30" ry="4" fill="#b8935a"/>'
    '<path d="M45 0v12q-5 3.5 1 7q0 5-12 7q16 4 32 0q-12-2-12-7q6-3.5 1-7V0z" '
    'fill="#94713f"/><path d="M48 0v12q-2.5 3.5 .5 7q0 5-4 7.5" fill="none" '
    'stroke="#e9c37f" stroke-width=".8"/>',
    36,
)

# The beads on the outside are a strip too: a wave, which shows which way the drum is going.
MARKUP = (
    '<div class="stand"></div><div class="camera"><div class="floor"></div><div class="drum">'
    + "".join(
        f'<div class="frame" style="--k: {k}; --bead: {cos(4 * pi * k / FRAMES):.3f}"></div>'
        for k in range(FRAMES)
    )
    + '</div></div><div class="shade"></div>'
)

STYLE = f"""
.scene-zoetrope .room {{ overflow: hidden; container-type: size; cursor: grab }}
.scene-zoetrope .room:active {{ cursor: grabbing }}
.toy, .toy div, .toy .frame::before, .toy .frame::after {{ position: absolute }}
.toy {{ left: 50%; width: 1em; margin-left: -0.5em }}

.round {{ top: calc(50% - 0.62em); perspective: {EYE:.4f}em;
  font-size: calc(var(--scale) * min(11.4cqw, 100cqh / (5.1 + 5.2 * var(--lean)))) }}
.round.cropped {{ margin-top: calc(1.5em - 1.5em / var(--scale)) }}
/* With no GPU, Chromium misplaces a face that an edge cuts. Clear shadows widen what it draws.
   In WebKit they would hide the far wall, so this tests for a property that only Chromium has. */
@supports (-webkit-app-region: drag) {{
  .round.cropped {{ filter: drop-shadow(1.6em 2em #0000) drop-shadow(-1em 0 #0000) }}
}}
.round :is(.camera, .drum, .frame) {{ width: 1em; transform-style: preserve-3d }}
.round .camera {{ transform: rotateX(calc(-1 * var(--tilt))) }}
.round .drum {{ animation: zoetrope-turn 1s linear infinite }}
.round.strobe .drum {{ animation-timing-function: steps({FRAMES}) }}
.round .frame {{ top: -1.15em; height: 2.5em;
  transform: rotateY(calc(var(--k) * {-360 / FRAMES}deg)) translateZ({RADIUS:.4f}em) }}
/* Each face is slightly too wide, so that no light shows at the seams. */
.round .frame::before, .round .frame::after {{ content: ""; inset: 0 -0.6px;
  backface-visibility: hidden; -webkit-backface-visibility: hidden }}
.round .frame::before {{ transform: rotateY(180deg);
  background: var(--picture) 0 1.12em / 100% 1.3em no-repeat, var(--inside) 0 0 / 100% 100% }}
/* Firefox hides a back face only if it has a transform of its own. */
.round .frame::after {{ transform: rotateY(0); background:
  radial-gradient(closest-side, #fbe6b4, var(--lamp) 88%, #e9c37f00)
    50% calc(var(--beads) + var(--bead) * var(--swing)) / 0.18em 0.18em no-repeat,
  var(--outside) 0 0 / 100% 100% }}
.round .floor {{ left: {0.52 - RADIUS:.3f}em; top: {1.36 - RADIUS:.3f}em; border-radius: 50%;
  width: {2 * RADIUS - 0.04:.3f}em; aspect-ratio: 1; animation: zoetrope-floor 1s linear infinite;
  background: radial-gradient(closest-side, var(--lamp) 7%, #1a2850 7.4% 12%, #0000 12.4% 58%,
      var(--lamp) 58.4% 59.4%, #1a2850 59.8%),
    repeating-conic-gradient(#6e2634 0 30deg, #8f3a40 30.3deg 59.7deg, #6e2634 60deg) }}
.round .stand {{ left: -1.5em; top: 1.95em; width: 4em; height: 1.45em;
  background: {STAND} 0 0 / 100% 100% }}
/* The light must not turn with the drum, so it is laid over it, in the colour of the ground. */
.round .shade {{ left: -3.8em; top: -6em; width: 8.6em; height: 12em;
  background: linear-gradient(90deg, #0b1226b8, #0b122640 17%, #0b122600 36% 60%,
    #0b122650 82%, #0b1226c8) }}

.flat {{ top: calc(50% - 0.65em); height: 1.3em; overflow: hidden; border-radius: 0.03em;
  font-size: calc(var(--scale) * min(52cqw, 48cqh)); background: #f6ecd3;
  box-shadow: 0.02em 0.02em #c9bb98, 0.04em 0.04em #8d8267, 0.06em 0.06em #6e2634 }}
.flat .drum {{ animation: zoetrope-flip 1s steps({FRAMES}) infinite }}
.flat .frame {{ left: calc(var(--k) * 1em); width: 1em; height: 1.3em;
  background: var(--picture) 0 0 / 100% 100% }}

@keyframes zoetrope-turn {{ from {{ transform: rotateY(0) }} to {{ transform: rotateY(1turn) }} }}
@keyframes zoetrope-floor {{
  from {{ transform: rotateX(90deg) rotate(0) }} to {{ transform: rotateX(90deg) rotate(-1turn) }}
}}
@keyframes zoetrope-flip {{ to {{ transform: translateX(-{FRAMES}em) }} }}
"""
