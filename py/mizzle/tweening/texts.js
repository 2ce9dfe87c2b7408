// The body of a function. It finds text nodes, measures them, and makes the elements that show them.
//
// A text node stays in the flow, unseen, in the shadow of a <mizzle-text>. There it still sets the
// layout and is what a screen reader hears. The pieces are that element's children, laid over it.

const NOT_PROSE = `script, style, noscript, template, textarea, select, svg, math, canvas, video, audio,
  iframe, object, rp, [contenteditable]:not([contenteditable=false]), .mizzle-stage`;
const LOOKS = `color font-family font-size font-style font-weight font-stretch font-variant
  font-feature-settings font-variation-settings letter-spacing word-spacing text-shadow
  text-transform -webkit-text-fill-color -webkit-text-stroke`.split(/\s+/);
const PSEUDOS = ["::first-letter", "::first-line"];
const UNTURNED = { transform: "translate(0)", rotate: "0deg", scale: "1" };

const sheet = new CSSStyleSheet();
sheet.replaceSync(`
  :host { all: unset !important; position: relative !important; text-decoration: inherit !important }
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
const isInline = (element) => /^(inline|contents|ruby)$/.test(getComputedStyle(element).display);
const [sources, looks] = [new WeakMap(), new WeakMap()];

function* textsIn(node) {
  if (sources.has(node)) yield* sources.get(node);
  else if (node.nodeType === Node.TEXT_NODE) yield { node, parent: node.parentNode };
  else if (node.matches?.(NOT_PROSE) === false) for (const child of node.childNodes) yield* textsIn(child);
}

/** Its ruler changes size with the font, which is how Safari is heard to have loaded one. */
function makeHost(sample) {
  const host = document.createElement("mizzle-text");
  const [unseen, slot, ruler] = shadows.map((each) => each.cloneNode());
  ruler.dataset.sample = sample.trim().slice(0, 40);
  host.attachShadow({ mode: "open", clonable: true }).append(unseen, slot, ruler);
  host.shadowRoot.adoptedStyleSheets = [sheet];
  sources.set(host, []);
  return { host, unseen, slot, ruler };
}

function differences(style, from) {
  const pairs = LOOKS.map((name) => [name, style.getPropertyValue(name)]);
  return Object.fromEntries(pairs.filter(([name, value]) => value !== from.getPropertyValue(name)));
}

const pseudo = (block, name) => differences(getComputedStyle(block, name), getComputedStyle(block));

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
  range = document.createRange();

  constructor(targets) {
    const roots = new Set(targets);
    const inside = ({ parentElement: each }) => each && (roots.has(each) || inside(each));
    this.targets = targets.filter((target) => !inside(target));
    this.texts = this.targets.flatMap((target) => [...textsIn(target)].map(({ node, parent }) => ({ node, parent, target })));
  }

  read() {
    return JSON.stringify(this.texts.map(({ node }) => node.data));
  }

  /** One target in each document or shadow tree. */
  trees() {
    return [...new Map(this.targets.map((each) => [each.getRootNode(), each])).values()];
  }

  shares(other) {
    const nodes = new Set(other.texts.map(({ node }) => node));
    return this.texts.some(({ node }) => nodes.has(node));
  }

  /** Give a host to the numbered texts. Gives each text's home: the host that shows it, or -1. */
  wrap(numbers, byLine) {
    const inked = new Set(JSON.parse(numbers));
    for (const text of this.texts) {
      [text.top, text.block] = [null, text.parent];
      while (text.block !== text.target && isInline(text.block)) {
        [text.top, text.block] = [text.block, text.block.parentElement];
      }
    }
    const ornate = this.texts.filter(({ block }) => PSEUDOS.some((name) => Object.keys(pseudo(block, name)).length));
    const widths = ({ node }) => {
      this.range.selectNodeContents(node);
      return [...this.range.getClientRects()].map(({ width }) => Math.round(width)).join();
    };
    const before = ornate.map(widths);
    let last;
    const homes = JSON.stringify(this.texts.map((text, i) => {
      const { node, parent, block, top } = text;
      const continues = byLine && last?.block === block;
      if (!inked.has(i)) return continues ? this.homes.length - 1 : -1;
      Object.assign(text, makeHost(node.data));
      sources.get(text.host).push({ node, parent });
      node.replaceWith(text.host);
      text.unseen.append(node);
      if (!continues) {
        // A line may cross tags, so it must not be inside the one that it starts in.
        last = byLine && top ? { ...makeHost(""), block, parent: block } : text;
        if (last !== text) top.before(last.host);
        this.homes.push(last);
      }
      text.home = last;
      return this.homes.length - 1;
    }));
    // Safari gives no first letter or first line to text in a shadow, so its pieces must have none.
    ornate.forEach((text, i) => { text.ornate = widths(text) === before[i] });
    return homes;
  }

  get hosted() {
    return this.texts.filter(({ host }) => host);
  }

  watch(sizes, changes) {
    const boxes = new Set();
    for (let { block, ruler, unseen } of this.hosted) {
      while (above(block) && isInline(block)) block = above(block);
      boxes.add(block).add(ruler);
      changes.observe(unseen, { characterData: true, childList: true, subtree: true });
    }
    for (const box of boxes) sizes.observe(box);
  }

  get connected() {
    return this.hosted.some(({ host }) => host.isConnected);
  }

  /** Call `read` with no turn or scale above the text. An animation undoes them, leaving no mark. */
  upright(read) {
    const [seen, held] = [new Set(), []];
    for (const { parent } of this.hosted) {
      for (let each = parent; each && !seen.has(each); each = above(each)) {
        seen.add(each);
        const style = getComputedStyle(each);
        const turns = Object.entries(UNTURNED).filter(([name]) => style[name] && style[name] !== "none");
        if (turns.length) held.push([each, Object.fromEntries(turns)]);
      }
    }
    const undoing = held.map(([each, frame]) => each.animate([frame, frame], 1e6));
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

  /** For each text that has a host: its lines, and what of its look a piece would not inherit. */
  survey() {
    const opened = new Set();
    return JSON.stringify(this.texts.map((text) => {
      if (!text.host?.isConnected) return null;
      const { parent, home, block, unseen } = text;
      const [style, locate] = [getComputedStyle(parent), this.locator(home)];
      const look = home.parent === parent ? {} : differences(style, getComputedStyle(home.parent));
      let [painter, decorator] = [null, null];
      for (let each = parent, flows = true; each; each = above(each)) {
        const its = getComputedStyle(each);
        if (flows && its.textDecorationLine !== "none") decorator ??= each;
        if (/text/.test(its.backgroundClip + its.webkitBackgroundClip)) painter ??= each;
        flows &&= !its.display.startsWith("inline-") && !/absolute|fixed/.test(its.position);
      }
      if (decorator && decorator !== home.parent) {
        for (const part of ["line", "style", "color", "thickness"].map((name) => `text-decoration-${name}`)) {
          look[part] = getComputedStyle(decorator).getPropertyValue(part);
        }
        look["text-underline-offset"] = getComputedStyle(decorator).textUnderlineOffset;
      }
      text.painter = painter;
      const first = !opened.has(block) && opened.add(block);
      return {
        lines: [...unseen.getClientRects()].map(locate),
        look,
        ruler: text.ruler.offsetWidth,
        underlined: Boolean(decorator),
        foreign: home.parent !== parent,
        initial: first && text.ornate ? pseudo(block, "::first-letter") : {},
        opening: first && text.ornate ? pseudo(block, "::first-line") : {},
        painter: painter && locate(painter.getBoundingClientRect()),
        ...Object.fromEntries(["direction", "writingMode", "whiteSpace", "textTransform", "textAlign", "hyphens"]
          .map((name) => [name, style[name] ?? ""])),
      };
    }));
  }

  /** Each row is a text, its home, and offsets in pairs. Gives the boxes of each such range. */
  measure(rows) {
    const { range } = this;
    return JSON.stringify(JSON.parse(rows).map(([i, home, offsets]) => {
      const [{ node }, locate, found] = [this.texts[i], this.locator(this.homes[home]), []];
      for (let k = 0; k < offsets.length; k += 2) {
        range.setStart(node, Math.min(offsets[k], node.length));
        range.setEnd(node, Math.min(offsets[k + 1], node.length));
        const boxes = [...range.getClientRects()];
        const wide = boxes.filter((box) => box.width > 0.05 && box.height > 0.05);
        found.push((wide.length ? wide : boxes.slice(0, 1)).map(locate));
      }
      return found;
    }));
  }

  /** Each row is a text and some strings. Gives how wide each string is in that text's style. */
  widths(rows) {
    const samples = JSON.parse(rows).map(([i, strings]) => strings.map((string) => {
      const sample = document.createElement("span");
      sample.style.cssText = `${OVER}; visibility: hidden; text-indent: 0`;
      sample.textContent = string;
      return this.texts[i].host.shadowRoot.appendChild(sample);
    }));
    const widths = samples.map((own) => own.map((sample) => parseFloat(getComputedStyle(sample).width)));
    for (const sample of samples.flat()) sample.remove();
    return JSON.stringify(widths);
  }

  /** Give each home its rows. Gives the elements of one tag, or null if they are the same ones. */
  show(rows, tag) {
    JSON.parse(rows).forEach((own, i) => fill(this.homes[i].host, own));
    const was = this.pieces;
    this.pieces = this.homes.flatMap(({ host }) => [...host.children].filter((each) => each.localName === tag));
    return was?.length === this.pieces.length && was.every((each, i) => each === this.pieces[i]) ? null : this.pieces;
  }

  unwrap() {
    for (const { host, unseen } of this.hosted) host.replaceWith(...unseen.childNodes);
    for (const { host } of this.homes) host.remove();
  }
};
