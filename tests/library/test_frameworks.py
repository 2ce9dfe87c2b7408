"""Pages whose attributes and markup belong to Vue, Lit or htmx, and pages on paper."""

import pytest

from support.lab import differing
from support.server import ROOT

MODULES = ROOT / "tests/node_modules"
LOAD = """async ([name, code]) => {
  window[name] ??= await import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
}"""
LOOKS = """<style>
  #box { width: 600px; height: 400px }
  .card { width: 80px; height: 20px; background: teal; float: left; margin: 4px }
</style>"""

# Each defines `render(state)`, and draws the same page in #app and in #twin, which nothing moves.
APPS = {
    "vue": (
        "vue/dist/vue.esm-browser.prod.js",
        """() => {
          const state = vue.reactive({ count: 0, box: "", style: "", kind: "" });
          const template = `<div id="box" :style="box"><p v-for="n in count" :class="kind"
            :style="style">{{ n }}</p></div>`;
          const page = { setup: () => state, template };
          for (const root of [app, twin]) vue.createApp(page).mount(root);
          window.render = (news) => (Object.assign(state, news), vue.nextTick());
        }""",
    ),
    "lit": (
        "lit-html/lit-html.js",
        """() => {
          const state = { count: 0, box: "", style: "", kind: "" };
          const card = (_, n) => lit.html`<p class=${state.kind} style=${state.style}>${n}</p>`;
          const cards = () => Array.from({ length: state.count }, card);
          window.render = (news) => {
            Object.assign(state, news);
            for (const root of [app, twin]) {
              lit.render(lit.html`<div id="box" style=${state.box}>${cards()}</div>`, root);
            }
          };
        }""",
    ),
}
EFFECTS = {
    "animate": "mizzle.animate('#app p', x=120, y=60, opacity=0.5, duration=1)",
    "written": "mizzle.animate('#app p', x=120, y=60, duration=1, ease=lambda t: t * t)",
    "adopt": "s = mizzle.Stage('#box'); s.gravity = 900; s.walls(); s.adopt_all('#app p')",
    "pile": "mizzle.pile('#app p', seed=1)",
    "shatter": "mizzle.shatter('#box', by='p', wave=0, seed=1)",
}
BOXES = """() => [...document.querySelectorAll('#app p')].map(each => {
  const { x, y, width } = each.getBoundingClientRect();
  return [x, y, width, getComputedStyle(each).opacity];
})"""


@pytest.fixture(params=APPS)
def render(lab, request):
    path, start = APPS[request.param]
    lab.html(f"{LOOKS}<div id=app></div><div id=twin hidden></div>")
    lab.js(LOAD, [request.param, (MODULES / path).read_text("utf-8")])
    lab.js(start)

    def render(**state):
        lab.js("state => render(state)", state)

    render(count=3, style="color:red", kind="card")
    return render


def start(lab, code):
    lab.py(f"scope = mizzle.Scope()\n{code}\nNone")
    lab.settle()


def stop_and_compare(lab):
    lab.py("scope.stop()")
    assert lab.js("app.innerHTML") == lab.js("twin.innerHTML")


def computed(lab, selector, name):
    return lab.js(f"getComputedStyle(document.querySelector('{selector}')).{name}")


@pytest.mark.parametrize("effect", EFFECTS)
@pytest.mark.parametrize("count", [3, 24])
def test_a_render_leaves_elements_where_they_are(lab, render, effect, count):
    render(count=count)
    home = lab.js(BOXES)
    start(lab, EFFECTS[effect])
    for seconds, blue in ((0.6, 100), (4, 200)):
        lab.advance(seconds, fps=30)
        before = lab.js(BOXES)
        assert before != home
        render(style=f"color:rgb(0,0,{blue})", kind=f"card  b{blue}", box=f"color:#{blue}")
        assert lab.js(BOXES) == before
        assert computed(lab, "#app p", "color") == f"rgb(0, 0, {blue})"
        assert lab.js(f"app.querySelectorAll('.b{blue}').length") == count
        assert len(lab.shown(".mizzle-piece")) == count * (effect == "shatter")
    stop_and_compare(lab)


@pytest.mark.parametrize("effect", ["adopt", "shatter"])
def test_a_body_stays_when_a_render_moves_its_home(lab, render, effect):
    start(lab, EFFECTS[effect])
    lab.advance(4, fps=30)
    before = lab.js(BOXES)
    render(style="margin:30px")
    lab.settle()
    for now, was in zip(lab.js(BOXES), before, strict=True):
        assert now[:2] == pytest.approx(was[:2], abs=1.5)


def test_a_dragged_card_stays_and_takes_a_new_transform(lab, render):
    start(lab, "mizzle.draggable('#app p')")
    mouse = lab.page.mouse
    mouse.move(40, 14)
    mouse.down()
    mouse.move(240, 214, steps=4)
    lab.advance(1)
    render(style="color:blue")
    assert lab.js(BOXES)[0][:3] == [204, 204, 80]
    mouse.up()
    lab.advance(10, fps=10)
    x, y, *_ = lab.js(BOXES)[0]
    render(style="color:blue;transform:scale(2)")
    assert x > 100
    assert lab.js(BOXES)[0][:3] == pytest.approx([x - 40, y - 10, 160], abs=0.01)
    assert computed(lab, "#app p", "touchAction") == "none"
    stop_and_compare(lab)


def test_a_target_keeps_what_was_borrowed_unless_the_page_sets_it(lab, render):
    start(lab, "mizzle.rain('#box', layer='behind'); mizzle.pile('#app p')")
    render(box="color:blue")
    assert computed(lab, "#box", "isolation") == "isolate"
    assert computed(lab, "#box", "overflow") == "clip"
    render(box="overflow:hidden")
    assert computed(lab, "#box", "overflow") == "hidden"
    render(box="color:red")
    assert computed(lab, "#box", "overflow") == "clip"
    render(box="overflow:clip")
    stop_and_compare(lab)


def test_a_stop_in_the_same_task_as_a_write_keeps_that_write(lab):
    lab.html("<p id=a style='opacity:.8'>text</p>")
    start(lab, "mizzle.animate('#a', x=50, opacity=0.2)")
    lab.advance(2)
    lab.py("document.getElementById('a').setAttribute('style', 'opacity:.4;top:0'); scope.stop()")
    assert lab.js("a.getAttribute('style')") == "opacity:.4;top:0"


@pytest.mark.parametrize("count", [3, 301])
def test_a_binding_of_transform_alone_goes_under_the_offset(lab, render, count):
    lab.js("app.insertAdjacentHTML('beforebegin', '<style>.card { transform: scale(.5) }</style>')")
    render(count=count)
    start(lab, "mizzle.animate('#app p', x=100, duration=1, ease='linear')")
    for offset in (50, 100):
        lab.advance(0.5, fps=2)
        for style, width in ((";transform:scale(2)", 160), (";transform:scale(3)", 240), ("", 40)):
            render(style=f"color:red{style}")
            x, _, shown, _ = lab.js(BOXES)[0]
            assert [x + shown / 2, shown] == pytest.approx([44 + offset, width], abs=0.01)
    stop_and_compare(lab)


@pytest.mark.parametrize(
    ("write", "place"),
    [
        ("a.style.transform = ''", 50),
        ("a.style.transform += ' translateX(7px)'", 57),
        ("const was = a.style.transform; a.style.transform = 'none'; a.style.transform = was", 50),
    ],
)
def test_a_script_neither_loses_the_offset_nor_doubles_it(lab, write, place):
    lab.html("<p id=a>text</p>")
    start(lab, "mizzle.animate('#a', x=50, duration=0)")
    lab.js(f"() => {{ {write} }}")
    assert lab.js("a.getBoundingClientRect().x") == place


@pytest.mark.parametrize("count", [3, 400])
def test_our_own_writes_are_never_observed(lab, count):
    lab.html(f"{LOOKS}<div id=app><div id=box>{'<p class=card></p>' * count}</div></div>")
    start(lab, f"mizzle.rain(layer='behind')\n{EFFECTS['written']}")
    before = lab.js(BOXES)
    records = lab.js("""() => {
      const { prototype } = MutationObserver, { takeRecords } = prototype;
      let [asked, count] = [0, 0];
      prototype.takeRecords = function () {
        const records = takeRecords.call(this);
        [asked, count] = [asked + 1, count + records.length];
        return records;
      };
      mizzleClock.advance(0.5, 60);
      prototype.takeRecords = takeRecords;
      return asked && count + 1;
    }""")
    assert (records, lab.js(BOXES) != before) == (1, True)


HISTORY = f"""{LOOKS}<main id=main hx-history-elt>
  <a id=away hx-get="index.html" hx-push-url="?away" hx-target="#main">Away</a>
  <h1 style="text-shadow:1px 1px red">Some <b>split</b> words</h1>
  <div id=app><div id=box>
    <p class="card  one" style="color:red">1</p><p class=card>2</p></div></div>
  <ul><li>First</li><li>Second</li></ul><svg><circle r="5"></circle></svg>
</main>"""
SAVED = {
    **EFFECTS,
    "rain": "mizzle.rain('#app p', layer='behind'); mizzle.snow('h1')",
    "words": "mizzle.shatter('h1')",
    "split": "mizzle.animate(mizzle.split('h1', by='letter'), y=30, opacity=0)",
    "lines": "mizzle.split('h1', by='line')",
    "spawn": "mizzle.Stage('#box').spawn('.one', 200, 200)",
    "handles": "mizzle.draggable('#app p'); mizzle.sortable('ul')",
    "attribute": "mizzle.animate('circle', r=40, cx=50)",
}


@pytest.fixture(scope="module")
def htmx_lab(open_lab):
    lab = open_lab(viewport={"width": 1000, "height": 600})
    lab.page.add_script_tag(path=MODULES / "htmx.org/dist/htmx.js")
    lab.reset()
    lab.py("mizzle.rain().stop()")  # The clock can be driven once something has used it.
    return lab


@pytest.mark.parametrize("effect", SAVED)
def test_back_in_htmx_brings_the_page_as_it_was_written(htmx_lab, effect):
    def there_and_back():
        for action, event in (
            ("away.click()", "afterSettle"),
            ("history.back()", "historyRestore"),
        ):
            lab.js(f"""new Promise(done => {{
              addEventListener('htmx:{event}', () => done(), {{ once: true }});
              {action};
            }})""")
            lab.py("scope.stop()")
        return lab.js("main.innerHTML")

    lab, pages = htmx_lab, []
    for code in ("", SAVED[effect]):
        lab.reset()
        lab.html(HISTORY)
        lab.js("htmx.process(main)")
        start(lab, code)
        lab.advance(0.7, fps=30)
        pages.append(there_and_back())
    assert "Some <b>split</b> words" in pages[0]
    assert pages[1] == pages[0]
    assert lab.errors() == []


@pytest.mark.parametrize("effect", ["shatter", "pile", "spawn"])
def test_a_heap_prints_as_the_page(lab, effect):
    cards = "<p class='card one' style='rotate: 9deg'>1</p>" + "<p class=card>2</p>" * 9
    lab.html(f"{LOOKS}<div id=app><div id=box style='height: 70px'>{cards}</div></div>After")
    lab.page.emulate_media(media="print")
    try:
        page = lab.picture()
        lab.page.emulate_media(media="screen")
        start(lab, SAVED[effect])
        lab.advance(2, fps=30)
        assert differing(page, lab.picture()) > 500
        lab.page.emulate_media(media="print")
        assert differing(page, lab.picture()) < 50
    finally:
        lab.page.emulate_media(media="null")


@pytest.mark.parametrize(
    "code",
    [
        "mizzle.animate('form', y=90, color='red')",
        "mizzle.draggable('form')",
        "mizzle.shatter('#app', by='form')",
        "mizzle.shatter('form')",
        "mizzle.rain('form', layer='behind')",
        "mizzle.Stage('#app').spawn('form', 200, 200)",
    ],
)
def test_a_form_may_have_a_field_named_style(lab, code):
    form = "<form style='width:300px;text-shadow:0 0 red'>Some words <input name=style></form>"
    lab.html(f"<div id=app style='height: 400px'>{form}</div>")
    picture, before = lab.picture(), lab.traces()
    start(lab, code)
    if "draggable" in code:
        lab.page.mouse.move(20, 10)
        lab.page.mouse.down()
        lab.page.mouse.move(200, 200, steps=3)
        lab.page.mouse.up()
    lab.advance(1.5, fps=30)
    assert differing(picture, lab.picture()) > 20
    lab.py("scope.stop()")
    assert lab.traces() == before
