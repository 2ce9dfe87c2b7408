"""The walker's body: nested divs, each holding a drawing of one part. Needs no browser.

Drawings are in centimetres from the part's own joint, with y downward. In CSS, 1em is a metre.
"""

from gallery.scenes.walker.gait import BALL, HIP, SHIN, THIGH

TORSO = 62

# Each part's joint, in its parent's drawing; its box (x, y, width, height); and its shapes.
PARTS: dict[str, tuple[tuple[float, float], tuple[float, ...], list[tuple[str, str]]]] = {
    "torso": ((0, -HIP), (-14, -56, 28, TORSO), [
        ("coat", "M-6-56C-12-52-14-42-13.5-32S-14-6-18 14Q0 19 17.5 12C14-4 12-18 12.5-32"
                 "S9-50 5-55Z"),
        ("sleeve", "M1-3 10-4.5 10.4-2 1.4-.5ZM-18 14Q0 19 17.5 12L17.1 10.4Q0 17.4-17.7 12.4Z"),
        ("hair", "M8-38a1 1 0 1 0 0-.1ZM8.2-27a1 1 0 1 0 0-.1ZM9.2-16a1 1 0 1 0 0-.1Z"),
        ("wool", "M-6-60Q0-59 7-56.5 9.5-53 7.5-49.5-2-50-9-54.5-9-58-6-60Z"),
    ]),
    "head": ((1, -56), (-10, -25, 23, 25), [
        ("skin", "M-4 2V-8L-7-18H10Q11-15 10.6-13.5L13.4-8.8Q13-7.8 11-7.6"
                 "C11-3 10.5-1 7.5-1L4-1.8 3.5 2Z"),
        ("hair", "M-8-18H5Q4-13 2-11.5C0-14-2.5-11-.5-8.5Q-2-4.5-6-4.5-10.5-10-8-18Z"
                 "M7-13a.85 .85 0 1 0 0-.1Z"),
        ("coat", "M-9.5-17C-10-30 8-31 10-19.5L16-17.5Q16.5-16 14-16.2L-6-14.5-14-10"
                 "Q-15.5-10.5-14-12Z"),
        ("sleeve", "M-9.5-17-9.3-19.5 9.4-21.7 10-19.5Z"),
    ]),
    "scarf": ((-6, -56), (-16, -3, 16, 6), [
        ("wool", "M1-2.5Q-7-3.5-15-3a3 3 0 0 0 0 6Q-7 3 1 2Z"),
    ]),
    "fringe": ((-15, 0), (-16, -3, 16, 6), [
        ("wool", "M0-3Q-8-3-17-4.5L-14.5-2.5-17.5-1.5-14.5 0-17 1.5-14 2Q-7 3 0 3Z"),
    ]),
    "upper-arm": ((-1.5, -45), (-6, -5, 12, 34), [
        ("sleeve", "M-6 0a6 6 0 0 1 12 0L4.8 28a4.8 4.8 0 0 1-9.6 0Z"),
    ]),
    "forearm": ((0, 28), (-5, -3, 10, 27), [
        ("sleeve", "M-4.8 0a4.8 4.8 0 0 1 9.6 0L4 21H-4Z"),
        ("cuff", "M-4.3 20H4.3V24H-4.3Z"),
    ]),
    "hand": ((0, 23), (-4, 0, 8, 12), [
        ("skin", "M-2.4-1H2.4L2.8 2.5Q5.5 5.5 4.6 8L3.2 7Q4 10 2.5 12C-2 13-4 8-3 3.5Z"),
    ]),
    "thigh": ((0, 0), (-8, -4, 16, THIGH + 6), [
        ("cloth", "M-8.5 0a8.5 8.5 0 0 1 17 0Q8.5 22 5.6 44a5.6 5.6 0 0 1-11.2 0Z"),
    ]),
    "shin": ((0, THIGH), (-6, -3, 12, SHIN + 3), [
        ("skin", "M-2.6 34H2.6V43a2.6 2.6 0 0 1-5.2 0Z"),
        ("cloth", "M-5.6 0a5.6 5.6 0 0 1 11.2 0L4 34H-4.4Q-6.8 14-5.6 0Z"),
        ("hem", "M-4.9 33H4.6V37H-4.7Z"),
    ]),
    "foot": ((0, SHIN), (-5.5, -2, 19, 9.5), [
        ("shoe", "M-4.5-1Q0 .5 3.5-2 8 1.5 13.5 2.5L15 5 13.5 7.5H-5.5"
                 "Q-6.5 3-4.5-1Z"),
        ("sole", "M-5.8 6H13.5V7.5H-5.5Z"),
    ]),
    "toes": ((BALL.real, -BALL.imag), (0, -5, 7, 5), [
        ("shoe", "M0 0-2-3 0-5C4-4.8 7.5-4 7 0Z"),
        ("sole", "M-1.5-1.5H7.1L7 0H0Z"),
    ]),
}  # fmt: skip

STYLE = """
.figure div, .figure svg { position: absolute; }
.figure svg { inset: 0; width: 100%; height: 100%; overflow: visible; }
.figure { --coat: var(--lamp); --sleeve: #d6a557; --cuff: #f6dfb0; --skin: #f0d5bd; --hair: #3a2c3c;
          --cloth: #9db4e4; --hem: var(--rain); --shoe: #cf6f55; --sole: var(--ink);
          --wool: #cf6f55; }
.figure .left { --sleeve: #a17c48; --cuff: #b9a27f; --skin: #b49f98; --cloth: #5f75ab;
                --hem: #7b8fc0; --shoe: #8f4f48; --sole: #a3a5b4; }
.figure path { fill: var(--shade, var(--paint)); }
"""


def markup() -> str:
    """The whole figure, facing right. What comes first is behind."""
    far_arm, near_arm = (_chain("upper-arm forearm hand", side) for side in ("left", "right"))
    legs = _chain("thigh shin foot toes", "left") + _chain("thigh shin foot toes", "right")
    behind = far_arm + legs + _chain("scarf fringe") + _chain("head")
    return _part("torso", (0, 0), "", behind + _drawing("torso") + near_arm)


def _chain(names: str, side: str = "", parent: str = "torso") -> str:
    """Parts that hang each from the last."""
    name, _, rest = names.partition(" ")
    child = _chain(rest, side, name) if rest else ""
    # A cuff covers its hand. Every other part covers the joint that it hangs from.
    inside = child + _drawing(name) if name == "forearm" else _drawing(name) + child
    return _part(name, PARTS[parent][1][:2], side, inside)


def _part(name: str, corner: tuple[float, ...], side: str, inside: str) -> str:
    """A div, placed from its parent's top left `corner`, that turns about its joint."""
    (joint_x, joint_y), (x, y, width, height), _ = PARTS[name]
    sizes = (joint_x + x - corner[0], joint_y + y - corner[1], width, height, -x, -y)
    style = "left:{}em;top:{}em;width:{}em;height:{}em;transform-origin:{}em {}em".format(
        *(size / 100 for size in sizes)
    )
    return f'<div class="{name} {side}" style="{style}">{inside}</div>'


def _drawing(name: str) -> str:
    _, box, shapes = PARTS[name]
    paths = "".join(f'<path style="--paint:var(--{paint})" d="{d}"/>' for paint, d in shapes)
    return f'<svg viewBox="{" ".join(map(str, box))}">{paths}</svg>'
