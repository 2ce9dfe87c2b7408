import pytest

from support.lab import differing

MARK = "document.documentElement.getAttribute('data-mizzle-3d')"
FIRST = "document.querySelector('.mizzle-drop').style.transform"


def test_with_3d_present_it_says_so_and_can_use_it(lab):
    lab.py("shower = mizzle.rain(transform='3d')")
    lab.advance(0.1)
    assert lab.js(MARK) == "true"
    assert lab.js(FIRST).startswith("translate3d(")
    assert lab.py("str(shower.stage.path)") == "3D, mask"


@pytest.mark.parametrize("mask", ["denied", "claimed but flat"])
def test_with_3d_masked_it_says_so_and_rains_in_2d(lab, mask):
    lab.js("window.supports = CSS.supports, null")
    if mask == "denied":
        lab.js("CSS.supports = (...all) => !/3d/.test(all) && supports(...all), null")
    else:
        lab.html("<style>[style*=perspective] { transform: none !important }</style>")
    lab.py("mizzle.rain(transform='3d')")
    lab.js("CSS.supports = supports, null")
    lab.advance(0.1)
    assert lab.js(MARK) == "false"
    assert lab.js(FIRST).startswith("translate(")


def test_the_picture_is_the_same_on_every_path(lab):
    def look(options):
        lab.html("<style>body { background: #102040; color: #cdf }</style>")
        lab.py(f"shower = mizzle.rain(seed=1, layer='behind', {options})")
        lab.advance(2.5)
        return lab.shown(), lab.picture().reduce(4), lab.py("shower.stop()")

    drops, picture, _ = look("transform='2d'")
    assert differing(picture, look("drops=0")[1], 12) > 1000
    for options in (
        "transform='3d'",
        "background='#102040'",
        "transform='3d', background='#102040'",
    ):
        other_drops, other_picture, _ = look(options)
        for a, b in zip(drops, other_drops, strict=True):
            assert a == pytest.approx(b, abs=0.01)
        assert differing(picture, other_picture, 12) < 100  # The edges of turned glyphs.


@pytest.mark.parametrize(
    ("costs", "winner"), [((50, 20), "3d"), ((30, 70), "2d"), ((33, 33), "2d")]
)
def test_a_stage_that_misses_its_budget_ends_on_the_faster_path(lab, costs, winner):
    lab.real_time()
    tried = lab.js(
        """([flat, deep]) => {
          const real = requestAnimationFrame, seen = [];
          let next, now = 0;
          window.requestAnimationFrame = callback => (next = callback, 0);
          try {
            python.runPython("shower = scope['shower'] = mizzle.rain(drops=100, cloud=False)");
            for (let k = 0; k < 400; k++) {
              const drops = [...document.querySelectorAll('.mizzle-drop')]
                .filter(d => !d.style.visibility);
              const in3d = drops.filter(d => d.style.transform.startsWith('translate3d')).length;
              if (in3d && in3d < drops.length) throw Error('two paths at once');
              if (seen.at(-1) !== !!in3d) seen.push(!!in3d);
              next(now += in3d ? deep : flat);
            }
          } finally {
            window.requestAnimationFrame = real;  // Later tests share this page.
          }
          return seen;
        }""",
        costs,
    )
    assert lab.py("shower.stage.path.transform") == winner
    assert tried == ([False, True, False, True] if winner == "3d" else [False, True, False])


def test_the_driven_clock_turns_the_trial_off(lab):
    lab.py("shower = mizzle.rain(drops=20); paths = set()")
    lab.py("shower.stage.on_frame(lambda dt: paths.add(shower.stage.path.transform))")
    lab.advance(10, fps=20)
    assert lab.py("list(paths)") == ["2d"]
