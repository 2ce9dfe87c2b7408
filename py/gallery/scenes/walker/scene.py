"""Walker: Python writes CSS keyframes from a gait table, once, and the browser does the walking."""

import mizzle
from gallery import page
from gallery.controls import Range
from gallery.scene import Scene
from gallery.scenes.walker import figure, gait, landscape
from js import location

CONTROLS = [Range("speed", 1, 0.1, 2, step=0.05, unit="×")]

# Sizes are in em, and 1em is a metre, so one font size scales the whole picture.
STYLE = f"""
.scene-walker .room {{ container-type: size; overflow: clip; }}
.view {{ position: absolute; inset: 0;
         font-size: max(min(100cqh / 2.55, 100cqw / 1.8), 100cqw / {landscape.TILE / 100});
         background: linear-gradient(to top, var(--ground), #27375f .22em, #2f4070 .5em,
                                     #4a5c94 .5em 1.1em, #1b2850 1.9em, var(--ground) 3em); }}
.moon {{ position: absolute; left: calc(50% + min(20%, .95em)); top: max(.3em, 100% - 2.75em);
         width: .34em; height: .34em; border-radius: 50%; background: var(--ink);
         box-shadow: 0 0 .5em #c5d7f755; }}
.origin {{ position: absolute; left: 50%; bottom: .4em; }}
.figure {{ position: absolute; }}
.shadow {{ --shade: #0e1630; transform: scaleY(-.19) skewX(14deg); }}

.figure div {{ animation: {gait.CYCLE}s linear infinite; }}
.figure .left {{ animation-delay: {-gait.CYCLE / 2}s; }}

.switch {{ position: absolute; z-index: 1; top: var(--top); left: var(--left); padding: 0 20px;
           border: 1px solid var(--rule); border-radius: 22px; background: var(--ground);
           color: var(--ink); font-size: .9375rem; line-height: 42px; text-decoration: none; }}
.switch:hover {{ border-color: var(--lamp); }}
#borders:not(:target), #borders:target ~ #plain {{ display: none; }}
#borders:target ~ .room .body div {{ outline: 1px solid var(--ink); }}
#borders:target ~ .room .body svg {{ opacity: .45; }}
#borders:target ~ .room .layer {{ outline: 1px dashed var(--rule); }}
"""


def keyframes() -> str:
    """An animation for each part, with a keyframe at every hundredth of the cycle."""
    poses = [gait.joints(percent / 100) for percent in range(101)]
    rules = []
    for part in poses[0]:
        frames = []
        for percent, pose in enumerate(poses):
            move = f"rotate({-pose[part]:.2f}deg)"  # CSS turns clockwise.
            if part == "torso":
                # Not in em, which Chromium fails to update in a running animation on a resize.
                dip = (gait.HIP - gait.hip_height(percent / 100)) / figure.TORSO
                move = f"translateY({dip:.2%}) {move}"
            frames.append(f"{percent}% {{ transform: {move} }}")
        rules.append(f".figure .{part} {{ animation-name: {part} }}")
        rules.append(f"@keyframes {part} {{ {' '.join(frames)} }}")
    return "\n".join(rules)


def start(scene: Scene) -> None:
    scene.style(figure.STYLE + landscape.STYLE + STYLE + keyframes())

    # Each link is the other's target, so the focus passes to whichever one shows.
    page.add(scene.element, "a", "Hide borders", id="borders", href="#plain", class_="switch")
    page.add(scene.element, "a", "Show borders", id="plain", href="#borders", class_="switch")
    if location.hash == "#borders":
        location.replace(location.href)  # The browser looked for the target before it existed.

    picture = "A figure in a yellow raincoat walks along a country road by moonlight."
    room = scene.room(gap=0, role="img", aria_label=picture)
    body = figure.markup()
    room.innerHTML = f"""
        <div class="view"><div class="moon"></div><div class="origin">
            {landscape.markup()}
            <div class="figure shadow">{body}</div>
            <div class="figure body">{body}</div>
        </div></div>"""

    walk = mizzle.Playback(room)
    walk.rate = scene.values["speed"]
    scene.on_change(lambda _, speed: setattr(walk, "rate", speed))

    @scene.readout
    def status() -> str:
        if not scene.playing:
            return "still"
        speed = scene.values["speed"]
        return f"{120 / gait.CYCLE * speed:.0f} steps a minute · {gait.SPEED * speed / 100:.2f} m/s"
