"""Texts that splitting is apt to shift, and where the browser says that their letters are."""

STYLE = """<style>#text { margin: 20px; width: 330px; font: 22px/1.3 "DejaVu Serif", serif }
    a { color: #05c }</style>"""
WORDS = "AVATAR To Wave, a well-known office by the weary towpath; Yet we walk away."


def text(inner, style="", rules="", attributes=""):
    return f"{STYLE}<style>{rules}</style><div id=text {attributes} style='{style}'>{inner}</div>"


TEXTS = {
    "kerned": text(f"\n    {WORDS}\n  "),
    "tags": text(
        "<a href=#far>A <b>link</b> that runs over two lines of text</a>, <i>un</i>likely "
        "<b>as</b> <i>it</i> is<sup>2</sup><br>Next <code>line</code>"
    ),
    "blocks": text("<h2>Head</h2> <p>One para.</p><ul><li>Item <ul><li>In</ul> after</ul>"),
    "centred": text(WORDS, "text-align: center; letter-spacing: 2px; text-indent: 2em"),
    "justified": text(WORDS, "text-align: justify; line-height: .9"),
    "capitals": text("don't stop the rain", "text-transform: capitalize"),
    "emoji": text("Go 👨‍👩‍👧 e\u0301t\u00e9 🇳🇿 now"),
    "hebrew": text("שלום (עולם) גדול, with English 123 בתוך.", attributes="dir=rtl"),
    "mixed": text("She said <b>שלום</b> עולם (גדול) and left."),
    "arabic": text("السلام عليكم ورحمة الله", "font-family: DejaVu Sans", attributes="dir=rtl"),
    "hyphens": text("An extra&shy;ordi&shy;nari&shy;ly long word", "width: 150px"),
    "long word": text("Antidisestablishmentarianism", "width: 150px; overflow-wrap: anywhere"),
    "pre": text("def f():\n    return  1\n", "white-space: pre"),
    "flex": text("Left <b>middle</b> right", "display: flex; gap: 20px"),
    "zoomed": text(WORDS, "zoom: 1.5"),
    "scaled": text(WORDS, "transform: translate(100px, 80px) scale(2)"),
    "vertical": text("Down the side of a page", "writing-mode: vertical-rl; height: 200px"),
    "drop capital": text(WORDS, rules="#text::first-letter { float: left; font-size: 3em }"),
    "first line": text(WORDS, rules="#text::first-line { font-weight: bold; color: red }"),
    "quoted capital": text(
        f"\n  <i>“Fine,”</i> {WORDS}",
        rules="""#text::first-letter { font-size: 2em; color: red }
            #text::first-line { letter-spacing: 2px }""",
    ),
    "ligatures": text(
        "A fine waffle, off the shelf: fifty", "font-size: 40px; text-align: justify"
    ),
    "gradient": text(
        "Rainbow <i>effigy</i>",
        "font-size: 60px; background: linear-gradient(90deg, red, blue) text; color: transparent",
    ),
    "unspaced": text("雨が降っています。Rain 傘を持って、外に出ましょう。", "width: 150px"),
    "controls": text("<button>Buy now</button> <label>Name <input size=2></label><table><td>Cell"),
    "scrolled": text(WORDS, "height: 40px; overflow: auto; text-wrap: balance"),
    "reset": text(WORDS, rules="* { font-family: DejaVu Sans; margin: 3px } span { color: red }"),
}

BOXES = """() => {
  const walker = document.createTreeWalker(document.getElementById('text'), NodeFilter.SHOW_TEXT);
  const [range, boxes] = [document.createRange(), []];
  while (walker.nextNode()) {
    for (const {index, 0: letter} of walker.currentNode.data.matchAll(/[A-Za-z0-9א-ת(),]/g)) {
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + 1);
      const box = [...range.getClientRects()].filter(each => each.width).at(-1);
      const rtl = /[א-ת]/.test(letter);
      if (box) boxes.push([letter, rtl ? box.right : box.left, box.top]);
    }
  }
  const {width, height} = document.getElementById('text').getBoundingClientRect();
  return [...boxes, ['all', width, height]];
}"""


def furthest(before, after):
    """How far the letter that has shifted most has gone, and which it is."""
    assert [each[0] for each in after] == [each[0] for each in before]
    pairs = zip(before, after, strict=True)
    return max((max(abs(a[1] - b[1]), abs(a[2] - b[2])), a[0]) for a, b in pairs)
