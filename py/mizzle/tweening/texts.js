// The body of a function. It finds text nodes, measures them, and makes the elements that show them.
//
// A text node stays in the flow, unseen, in the shadow of a <mizzle-text>. There it still sets the
// layout and is what a screen reader hears. The pieces are that element's children, laid over it.

const NOT_PROSE = `script, style, noscript, template, textarea, select, svg, math, canvas, video, audio,
  iframe, object, rp, [contenteditable]:not([contenteditable=false]), .mizzle-stage`;
const UNTURNED = { transform: "translate(0)", rotate: "0deg", scale: "1" };

const sheet = new CSSStyleSheet();
sheet.replaceSync(`
  :host { all: unset !important; position: relative !important; text-decoration: inherit !important }
  :host([data-bare]) { opacity: 0 !important; -webkit-user-select: none !important; user-select: none !important }
  :host([data-bare=clear]) { -webkit-text-fill-color: transparent !important; -webkit-text-stroke: 0 !important;
    text-shadow: none !important }
  :host::before, :host::after { content: none !important }
  div::before { content: attr(data-sample) }`);

// These are inline, so that a clone has them too.
const OVER = "display: block; position: absolute; top: 0; left: 0; line-height: 0; white-space: pre";
const STYLES = {
  span: "opacity: 0; -webkit-user-select: none; user-select: none",
  slot: `${OVER}; width: 0; height: 0; direction: ltr; writing-mode: horizontal-tb; text-align: left;
    text-align-last: auto; text-indent: 0; text-decoration: inherit`,
  div: `${OVER}; visibility: hidden; transform: scale(0); transform-origin: 0 0`,
};
const shadows = Object.entries(STYLES).map(([tag, style]) => {
  const element = document.createElement(tag);
  element.style.cssText = style;
  if (tag !== "span") element.ariaHidden = "true";
  return element;
});

const above = (element) => element.assignedSlot ?? element.parentElement ?? element.parentNode?.host;
const [sources, looks, range] = [new WeakMap(), new WeakMap(), document.createRange()];

function* textsIn(node) {
  if (sources.has(node)) yield* sources.get(node);
  else if (node.nodeType === Node.TEXT_NODE) yield { node, parent: node.parentNode };
  else if (node.matches?.(NOT_PROSE) === false) for (const child of node.childNodes) yield* textsIn(child);
}

function shade(...nodes) {
  const host = document.createElement("mizzle-text");
  host.attachShadow({ mode: "open", clonable: true }).append(...nodes);
  host.shadowRoot.adoptedStyleSheets = [sheet];
  sources.set(host, []);
  return host;
}

/** Its ruler changes size with the font, which is how Safari is heard to have loaded one. */
function makeHost(sample) {
  const [unseen, slot, ruler] = shadows.map((each) => each.cloneNode());
  ruler.dataset.sample = sample.trim().slice(0, 40);
  return { host: shade(unseen, slot, ruler), unseen, slot, ruler };
}

/** An unseen host with no element in its shadow. Safari styles a first letter or line in no other. */
function makeBare(...nodes) {
  const host = shade(...nodes);
  host.toggleAttribute("data-bare");
  host.style.cssText = STYLES.span;
  return host;
}

/** Safari looks for a block's first letter again only when the block's own children change. */
function restyleFirstLetters(blocks) {
  const spares = blocks.map((block) => block.appendChild(shade()));
  for (const spare of spares) spare.getClientRects();
  for (const spare of spares) spare.remove();
}

function makeSample(text, style) {
  const sample = document.createElement("span");
  sample.style.cssText = style;
  sample.textContent = text;
  return sample;
}

/** The boxes of each range of a text node, from offsets in pairs. */
function boxes(node, offsets, locate) {
  const found = [];
  for (let k = 0; k < offsets.length; k += 2) {
    range.setStart(node, Math.min(offsets[k], node.length));
    range.setEnd(node, Math.min(offsets[k + 1], node.length));
    found.push([...range.getClientRects()].map(locate));
  }
  return found;
}

/** Have `parent` hold these rows, in the elements that it has. Each has no width in the flow. */
function fill(parent, rows) {
  if (!parent.firstElementChild) parent.textContent = "";
  let element = parent.firstElementChild;
  for (const [tag, content, x, y, width, height, look] of rows) {
    if (element?.localName !== tag) {
      element = parent.insertBefore(document.createElement(tag), element);
      if (parent.localName === "mizzle-text") element.ariaHidden = "true";
    }
    const { style } = element;
    for (const name in looks.get(element)) style.removeProperty(name);
    const box = `left:${x}px;top:${y}px;width:${width}px;height:${height}px;margin-right:${-width}px;line-height:${height}px`;
    style.cssText = looks.has(element) ? `${style.cssText};${box}` : box;
    for (const name in look) style.setProperty(name, look[name]);
    looks.set(element, look);
    // A selector on the style attribute would have it spelt out again at every write.
    element.toggleAttribute("data-mizzle-after", "--mizzle-after" in look);
    if (typeof content !== "string") fill(element, content);
    else if (element.firstElementChild || element.textContent !== content) element.textContent = content;
    element = element.nextElementSibling;
  }
  while (element) {
    const spare = element;
    element = element.nextElementSibling;
    spare.remove();
  }
}

return class Texts {
  homes = [];
  /** The blocks that style their first letter or line. */
  ornate = [];
  /** The parents of the texts and all above them, by number. Each comes after its own parent. */
  elements = [];
  parents = [];

  constructor(targets) {
    const roots = new Set(targets);
    const inside = ({ parentElement: each }) => each && (roots.has(each) || inside(each));
    this.targets = targets.filter((target) => !inside(target));
    this.texts = this.targets.flatMap((target) => [...textsIn(target)].map(({ node, parent }) => ({ node, parent, target })));
  }

  /** Each text with the numbers of its parent and its target, and the number of each element's parent. */
  read() {
    const numbers = new Map();
    const number = (element) => {
      if (element && !numbers.has(element)) {
        this.parents.push(number(above(element)));
        numbers.set(element, this.elements.push(element) - 1);
      }
      return numbers.get(element) ?? -1;
    };
    const rows = this.texts.map(({ node, parent, target }) => [node.data, number(parent), number(target)]);
    return JSON.stringify([rows, this.parents]);
  }

  /** Each row is some elements, a pseudo-element and some properties. Gives their values, joined. */
  computed(rows) {
    return JSON.stringify(JSON.parse(rows).map(([numbers, pseudo, names]) => numbers.map((k) => {
      const style = getComputedStyle(this.elements[k], pseudo);
      return names.map((name) => style.getPropertyValue(name)).join("\n");
    })));
  }

  /** One target in each document or shadow tree. */
  trees() {
    return [...new Map(this.targets.map((each) => [each.getRootNode(), each])).values()];
  }

  shares(other) {
    const nodes = new Set(other.texts.map(({ node }) => node));
    return this.texts.some(({ node }) => nodes.has(node));
  }

  /** Give texts a host. Each row is a text, its home, whether it is bare, and any side of what a separate home goes on. */
  wrap(rows, ornate) {
    this.ornate = JSON.parse(ornate).map((k) => this.elements[k]);
    for (const [i, home, bare, side, top] of JSON.parse(rows)) {
      const text = this.texts[i];
      const { node, parent } = Object.assign(text, makeHost(text.node.data));
      sources.get(text.host).push({ node, parent });
      node.replaceWith(text.host);
      if (bare) text.host.before(text.unseen = text.bare = makeBare());
      text.holder = text.bare?.shadowRoot ?? text.unseen;
      text.holder.append(node);
      text.home = this.homes[home] ??= side ? makeHost("") : text;
      if (side) (this.elements[top] ?? text.host)[side](text.home.host);
    }
    restyleFirstLetters(this.ornate);
  }

  get hosted() {
    return this.texts.filter(({ host }) => host);
  }

  /** The hosts that stand in the place of no text. */
  extras() {
    return [...this.texts.flatMap(({ bare }) => bare ?? []), ...this.homes.flatMap(({ host, node }) => (node ? [] : host))];
  }

  watch(sizes, changes, blocks) {
    for (const k of JSON.parse(blocks)) sizes.observe(this.elements[k]);
    for (const { ruler, holder } of this.hosted) {
      sizes.observe(ruler);
      changes.observe(holder, { characterData: true, childList: true, subtree: true });
    }
  }

  get connected() {
    return this.hosted.some(({ host }) => host.isConnected);
  }

  /** Call `read` with no turn or scale above the text. An animation undoes them, leaving no mark. */
  upright(read) {
    const ancestors = new Set(this.hosted.map(({ host }) => above(host)));
    for (const each of ancestors) if (each) ancestors.add(above(each));
    const held = [...ancestors].filter(Boolean).map((each) => {
      const style = getComputedStyle(each);
      return [each, Object.entries(UNTURNED).filter(([name]) => style[name] && style[name] !== "none")];
    });
    const undoing = held.filter(([, turns]) => turns.length)
      .map(([each, turns]) => each.animate(Array(2).fill(Object.fromEntries(turns)), 1e6));
    try {
      return read();
    } finally {
      for (const each of undoing) each.cancel();
    }
  }

  /** A function that gives a box of the viewport in the pixels of a home's slot. */
  locator(home) {
    const { x, y } = home.slot.getBoundingClientRect();
    const zoom = home.slot.currentCSSZoom ?? 1;
    return (box) => [(box.x - x) / zoom, (box.y - y) / zoom, box.width / zoom, box.height / zoom];
  }

  /** For each text whose host is in the page: its lines, and the width of its ruler. */
  survey() {
    return JSON.stringify(this.texts.map(({ host, home, unseen, ruler }) =>
      (host?.isConnected ? [[...unseen.getClientRects()].map(this.locator(home)), ruler.offsetWidth] : null)));
  }

  /** Each row is a home and an element. Gives the element's box. */
  place(rows) {
    return JSON.stringify(JSON.parse(rows).map(([home, k]) =>
      this.locator(this.homes[home])(this.elements[k].getBoundingClientRect())));
  }

  /** Each row is a text, its home, and offsets in pairs. Gives the boxes of each such range. */
  measure(rows) {
    return JSON.stringify(JSON.parse(rows).map(([i, home, offsets]) =>
      boxes(this.texts[i].node, offsets, this.locator(this.homes[home]))));
  }

  /** The same, for other strings in the place of a bare text. A row ends with a head, its style and a tail. */
  measureInstead(rows) {
    const trials = JSON.parse(rows).map(([i, offsets, head, style, tail]) => {
      const first = style ? makeSample(head, style) : new Text(head);
      const { bare, home } = this.texts[i];
      return { bare, offsets, node: first.firstChild ?? first, twin: makeBare(first, tail), locate: this.locator(home) };
    });
    for (const { bare, twin } of trials) bare.replaceWith(twin);
    restyleFirstLetters(this.ornate);
    const found = trials.map(({ node, offsets, locate }) => boxes(node, offsets, locate));
    for (const { bare, twin } of trials) twin.replaceWith(bare);
    restyleFirstLetters(this.ornate);
    return JSON.stringify(found);
  }

  /** Take the colour out of these bare texts. */
  clear(numbers) {
    for (const i of JSON.parse(numbers)) this.texts[i].bare.dataset.bare = "clear";
  }

  /** Set strings, out of sight, in the styles of texts. Each row begins with a text, a string and more style. */
  sample(text, read) {
    const rows = JSON.parse(text);
    const samples = rows.map(([i, string, style]) =>
      this.texts[i].host.shadowRoot.appendChild(makeSample(string, `${OVER}; visibility: hidden; text-indent: 0; ${style}`)));
    const found = samples.map((sample, k) => read(sample, rows[k][3]));
    for (const sample of samples) sample.remove();
    return JSON.stringify(found);
  }

  /** How wide each sample is. */
  widths(rows) {
    return this.sample(rows, (sample) => parseFloat(getComputedStyle(sample).width));
  }

  /** How far each sample's baseline is below the middle of its line. */
  baselines(rows) {
    return this.sample(rows, (sample) => sample.appendChild(makeSample("", "display: inline-block")).offsetTop);
  }

  /** How wide ranges of each sample are. A row ends with their offsets. */
  advances(rows) {
    return this.sample(rows, (sample, offsets) => boxes(sample.firstChild, offsets, ({ width }) => width));
  }

  /** Give each home its rows. Gives the elements of one tag, or null if they are the same ones. */
  show(rows, tag) {
    JSON.parse(rows).forEach((own, i) => fill(this.homes[i].host, own));
    const was = this.pieces;
    this.pieces = this.homes.flatMap(({ host }) => [...host.children].filter((each) => each.localName === tag));
    return was?.length === this.pieces.length && was.every((each, i) => each === this.pieces[i]) ? null : this.pieces;
  }

  unwrap() {
    for (const { host, holder } of this.hosted) host.replaceWith(...holder.childNodes);
    for (const host of this.extras()) host.remove();
    restyleFirstLetters(this.ornate);
  }
};
