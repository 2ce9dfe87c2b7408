"""The browser is the judge: of which spellings are easings, and of their values."""

import random

import pytest

from mizzle.motion import EASINGS, easing

TIMES = [-0.43, -0.01, 0, 0.013, 0.1, 0.25, 0.37, 0.5, 0.61, 0.75, 0.93, 1, 1.01, 1.57]

# An effect's own easing feeds a keyframe's, which is how a time outside 0 to 1 can be given.
JUDGE = """([specs, times]) => specs.map(spec => {
    if (!CSS.supports("animation-timing-function", spec)) return null
    const box = document.querySelector("#box")
    const animation = box.animate([{ "--y": 0, easing: spec }, { "--y": 1 }], 1000)
    animation.currentTime = 500
    const values = times.map(t => {
        animation.effect.updateTiming({ easing: `linear(${t}, ${t})` })
        return Number(getComputedStyle(box).getPropertyValue("--y"))
    })
    animation.cancel()
    return values
})"""
PAGE = """<style>@property --y { syntax: "<number>"; inherits: false; initial-value: 0 }</style>
    <div id=box></div>"""

SPELLINGS = [
    *(
        "EASE-In",
        " \t\nease\f\r",
        "/**/ease/* open",
        r"\65 ase",
        r"e\61se",
        r"eas\000065",
        r"\ease",
    ),
    *("\xa0ease", "ease\v", "ea/**/se", "ease;", "ease !important", "eaſe", "ease\\", "ease\0"),
    *("steps(4", "steps(4))", "steps (4)", "steps(+04)", "steps(4.0)", "steps(4e0)", "steps(4,)"),
    *(r"st\65ps(2,\73tart)", "steps(2 end)", "steps(2, middle)", "steps(99999999999)"),
    *("steps(calc(2.5))", "steps(calc(-3))", "steps(calc(1), jump-none)", "steps(calc(50%))"),
    *("cubic-bezier(+.1,-2E-1,1e0,1.5)", "cubic-bezier(0,1.,1,1)", "cubic-bezier(-0,0,1,1)"),
    *("cubic-bezier(calc(-2), 1, calc(2), 0)", "cubic-bezier(0%,0,1,1)", "cubic-bezier(0 0 1 1)"),
    *("cubic-bezier(0,0,0,0)", "cubic-bezier(1,1,1,1)", "cubic-bezier(0,1,1,0)"),
    *("linear(0% 0, 50% 75% .5, 1)", "linear(0, 1 50% 60% 70%)", "linear(0, 1,)", "linear(0 1, 1)"),
    *("linear(0 50%, 1 50%)", "linear(0 20% 20%, 1 10%)", "linear(0,.5.5,1)", "linear(0,1+50%)"),
    *("linear(0 0% 100%)", "linear(0, 1 calc(20% + 30%))", "linear(0, 1 calc(20% + 1))"),
]
SUMS = [
    *("1+2", "1 +2", "1+ 2", "1 - -2", "1/**/+/**/2", "1 /**/+/**/ 2", "2*(1 + 2)/4", "-(1)", ""),
    *("PI - e", "-pi", "NaN", "0/0", "1/infinity", "min(1/0, 2)", "max(-infinity, 2)", "1px"),
    *(
        "1in / 48px",
        "1s / 250ms",
        "1s / 1px",
        "1turn / 90deg",
        "50% / 25%",
        "1px * 2px / 1px / 4px",
    ),
    *("clamp(none, 3, 2)", "clamp(4, 3, none)", "clamp(3, 1, 2)", "clamp(1, none, 2)", "min()"),
    *("round(2.5)", "round(-2.5)", "round(up, 2.1, .5)", "round(to-zero, -2.7)", "round(2, 0)"),
    *("round(2px) / 1px", "round(3, infinity)", "mod(-7, 3)", "rem(-7, 3)", "mod(1, 0)"),
    *("sin(30deg)", "cos(pi)", "tan(.125turn)", "sin(1px)", "asin(1) / 1rad", "acos(2) / 1deg"),
    *("atan2(1px, 2px) / 9deg", "pow(2, .5)", "pow(-8, .5)", "min(pow(0, -1), 3)", "sqrt(-1)"),
    *("hypot(3, 4)", "log(8, 2)", "exp(1)", "max(log(0), -2)", "abs(-2)", "sign(-2s)"),
    *("progress(3, 2, 6)", "progress(9, 2, 6)", "-webkit-calc(1 + 1)", "min(1, NaN)"),
    *("(" * 98 + "1" + ")" * 98, "(" * 101 + "1" + ")" * 101),
]


def disagreements(lab, specs):
    """Each spec with what we and the browser make of it, where those differ."""
    lab.html(PAGE)
    found = []
    for spec, theirs in zip(specs, lab.js(JUDGE, [specs, TIMES]), strict=True):
        try:
            curve = easing(spec)
        except ValueError as error:
            if "need a comma" in str(error) and "%" in spec:
                continue  # Against the grammar, Chromium takes `linear(0 1 5%, 1)`.
            ours = None
        else:
            ours = [curve(t) for t in TIMES]
        if ours != (theirs and pytest.approx(theirs, abs=1e-3, rel=1e-4)):
            found.append((spec, ours, theirs))
    return found


def invent(rng):
    """An easing that is roughly right, and then sometimes spoiled."""
    pick = rng.choice

    def calculation(depth):
        if not depth:
            return pick(["1", "2", "-3", ".3", "0.7", "1e-1", "pi", "E"])
        a, b = calculation(depth - 1), calculation(rng.randrange(depth))
        sums = [f"calc({a} + {b})", f"calc({a} - {b})", f"calc({a}*{b})", f"calc(({a})/7)"]
        return pick([*sums, f"min({a},{b})", f"MAX({a}, {b})", f"abs({a})", f"sin({a})"])

    def number(low, high):
        value = rng.uniform(low, high)
        plain = [f"{value:.2f}", f"{value:+.1e}", f"{value:.0f}", f"{value:.3f}".lstrip("0")]
        return pick([*plain, calculation(rng.randint(1, 2))])

    def stop():
        times = [f"{rng.randrange(-20, 130)}.3%" for _ in range(pick([0, 0, 1, 1, 2]))]
        return " ".join(pick([[number(-1, 2), *times], [*times, number(-1, 2)]]))

    jump = pick(["start", "end", "jump-start", "jump-end", "jump-both", "jump-none"])
    name, arguments = pick(
        [
            ("cubic-bezier", [number(0, 1), number(-2, 3), number(0, 1.1), number(-2, 3)]),
            ("steps", [pick([str(rng.randrange(9)), number(0, 9)]), jump][: rng.randint(1, 2)]),
            ("linear", [stop() for _ in range(rng.randint(1, 5))]),
        ]
    )
    text = pick([f"{name}({pick([',', ', ', ' /*,*/, ']).join(arguments)})"] * 9 + [EASINGS[2]])
    for _ in range(pick([0, 0, 1, 1, 2])):
        k = rng.randrange(len(text))
        letter = text[k]
        changes = [letter.upper(), f"\\{ord(letter):x} ", f"\\{letter}", "", letter * 2]
        added = pick([*" \n()%+-.e0*/\\;\xa0", "/**/"])
        text = text[:k] + pick([*changes, *[added + letter] * 4]) + text[k + 1 :]
    return text


def test_odd_spellings_mean_what_they_mean_to_the_browser(lab):
    sums = [f"linear(0, calc({each}), 1)" for each in SUMS]
    assert disagreements(lab, [*EASINGS[:7], *SPELLINGS, *sums]) == []


def test_invented_spellings_are_accepted_and_valued_as_the_browser_does(lab):
    rng = random.Random(4)
    specs = [invent(rng) for _ in range(2000)]
    accepted = lab.js("all => all.filter(s => CSS.supports('animation-timing-function', s))", specs)
    assert 500 < len(accepted) < 1500
    assert disagreements(lab, specs) == []


def test_the_browser_plays_the_css_that_pyodide_writes_for_each_easing(lab):
    specs = [*EASINGS, "steps(calc(2.2), jump-none", "linear(0, 1e-9 30% 40%, 1)"]
    inside = [t for t in TIMES if 0 <= t <= 1]
    lab.html(PAGE)
    played = lab.js(JUDGE, [lab.py(f"[mizzle.easing(spec).css for spec in {specs}]"), inside])
    for spec, values in zip(specs, played, strict=True):
        assert values == pytest.approx([easing(spec)(t) for t in inside], abs=1e-3), spec
