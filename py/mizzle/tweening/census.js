// The body of a function. It reads where elements are in batches, and copies those that have left.

const LOOKS = `display position top right bottom left float box-sizing width height margin padding
  overflow z-index flex flex-flow order align-items align-self align-content justify-content
  justify-items justify-self gap grid-template-columns grid-template-rows grid-auto-flow grid-area
  vertical-align border-top border-right border-bottom border-left border-radius border-collapse
  border-spacing background box-shadow clip-path mask filter opacity visibility color color-scheme
  font-family font-size font-style font-weight font-stretch font-variant font-feature-settings
  font-variation-settings line-height letter-spacing word-spacing white-space overflow-wrap
  direction writing-mode text-align text-indent text-overflow text-transform text-shadow
  text-decoration list-style appearance accent-color object-fit object-position transform
  transform-origin translate rotate scale fill stroke stroke-width stroke-linecap stroke-linejoin
  stroke-dasharray stroke-dashoffset content`.split(/\s+/);
const ALIVE = "script, style, link, iframe, object, embed, audio, video";

const above = (element) => element.assignedSlot ?? element.parentElement ?? element.parentNode?.host;
const family = (element) => [element, ...element.querySelectorAll("*")];
const spell = (style) => LOOKS.map((name) => `${name}:${style.getPropertyValue(name)}`).join(";");

/** How an element's own pixels are turned and scaled on their way to the screen. */
function basis(element) {
  let matrix = new DOMMatrix();
  for (let each = element; each; each = above(each)) {
    const { transform, rotate, scale, zoom } = getComputedStyle(each);
    const turn = /^\S+deg$/.test(rotate) ? `rotate(${rotate})` : "";
    const size = scale === "none" ? "" : `scale(${scale.split(" ", 2)})`;
    const own = new DOMMatrix(`scale(${zoom || 1}) ${turn} ${size}`);
    matrix = own.multiply(new DOMMatrix(transform)).multiply(matrix);
  }
  const { a, b, c, d } = element.getScreenCTM?.() ?? matrix;
  return [a, b, c, d];
}

/** The part of the viewport that no box from `element` upwards cuts off. */
function opening(element) {
  let [left, top, right, bottom] = [0, 0, innerWidth, innerHeight];
  for (let each = element; each && each !== document.body; each = above(each)) {
    if (getComputedStyle(each).overflow === "visible") continue;
    const box = each.getBoundingClientRect();
    [left, top] = [Math.max(left, box.left), Math.max(top, box.top)];
    [right, bottom] = [Math.min(right, box.right), Math.min(bottom, box.bottom)];
  }
  return { left, top, right, bottom };
}

function once(read) {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, read(key)).get(key);
}

/** The matches of a selector, or some elements, before and after a change. */
return class Census {
  constructor(target) {
    this.find = () => (typeof target === "string" ? document.querySelectorAll(target) : target);
    this.elements = [...this.find()];
  }

  /** For each: its id, and if it shows, its box on the screen and its size as laid out. */
  before() {
    this.scrolls = new Map();
    this.found = this.elements.map((element) => {
      const parent = above(element);
      for (let each = parent; each && !this.scrolls.has(each); each = above(each)) {
        this.scrolls.set(each, [each.scrollLeft, each.scrollTop]);
      }
      const { display } = getComputedStyle(element);
      const { id, offsetWidth: width, offsetHeight: height, nextElementSibling: next } = element;
      return { id, box: element.getBoundingClientRect(), display, width, height, parent, next };
    });
    return JSON.stringify(this.found.map((each) => [each.id, place(each.box, each.width, each.height)]));
  }

  /** The same with new matches added, and the number of a row about each one's parent. */
  after() {
    this.elements = [...new Set([...this.elements, ...this.find()])];
    const numbers = new Map(this.elements.map((element, i) => [element, i]));
    const parents = [];
    const parentRow = once((parent) => {
      let [x, y, around] = [0, 0, undefined];
      for (let each = parent, scrolls = true; each; each = above(each)) {
        around ??= numbers.get(each);
        const [left, top] = this.scrolls.get(each) ?? [each.scrollLeft, each.scrollTop];
        if (scrolls) [x, y] = [x + each.scrollLeft - left, y + each.scrollTop - top];
        scrolls &&= getComputedStyle(each).position !== "fixed";
      }
      return parents.push([around ?? -1, x, y, ...basis(parent)]) - 1;
    });
    const rows = this.elements.map((element) => {
      const at = place(element.getBoundingClientRect(), element.offsetWidth, element.offsetHeight);
      return [element.id, at, at && parentRow(above(element))];
    });
    return JSON.stringify([rows, parents]);
  }

  origins(numbers) {
    const spelt = this.pick(numbers).map((element) => getComputedStyle(element).transformOrigin);
    return JSON.stringify(spelt.map((origin) => origin.split(" ", 2).map(parseFloat)));
  }

  pick(numbers) {
    return JSON.parse(numbers).map((i) => this.elements[i]);
  }

  /** Copies of those that were in view, where they were, out of reach of the page's selectors. */
  ghosts(numbers, root) {
    const gone = JSON.parse(numbers).map((i) => ({ ...this.found[i], element: this.elements[i] }))
      .filter(({ box, parent, width }) => width && parent.isConnected && parent.getClientRects().length
        && box.bottom > 0 && box.top < innerHeight && box.right > 0 && box.left < innerWidth);
    // Each stands where it stood for a moment, to be given the page's rules. No frame shows that.
    for (const each of gone) {
      const { element, parent, next, display, width, height } = each;
      const copy = each.copy = element.cloneNode(true);
      for (const part of family(copy)) {
        const inert = ["name", "autofocus", "autoplay", ...part.matches(ALIVE) ? ["src", "srcdoc", "data", "href"] : []];
        for (const name of inert) part.removeAttribute(name);
        part.style?.setProperty("animation", "none", "important");
      }
      copy.style.cssText += `;display: ${display} !important; box-sizing: border-box !important;
        width: ${width}px !important; height: ${height}px !important`;
      parent.insertBefore(copy, next?.parentNode === parent ? next : null);
    }
    const [sheet, clip] = [new CSSStyleSheet(), once(opening)];
    let serial = 0;
    for (const each of gone) {
      Object.assign(each, { matrix: basis(each.copy), clip: clip(each.parent) });
      if (each.parent.localName === "ol") each.copy.value ||= each.parent.start + [...each.parent.children].indexOf(each.copy);
      each.looks = family(each.copy).map((part) => {
        const name = `part-${serial++}`;
        for (const pseudo of ["::before", "::after"]) {
          const style = getComputedStyle(part, pseudo);
          if (style.content === "none") continue;
          sheet.cssRules[sheet.insertRule(`.${name}${pseudo} {}`)].style.cssText = spell(style);
        }
        return [part, name, spell(getComputedStyle(part))];
      });
    }
    const shadow = root.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    return gone.map(({ element, copy, looks, box, clip, matrix, width, height }) => {
      for (const [part, name, text] of looks) {
        part.setAttribute("class", name);
        if (part.style) part.style.cssText = text;
        // A control loses the browser's own look once it is given even the border that it had.
        if (part.matches("button, input") && /inset|outset/.test(part.style.borderTopStyle)) {
          part.style.border = part.style.borderRadius = part.style.background = "";
        }
      }
      const canvases = (tree) => family(tree).filter((part) => part.localName === "canvas" && part.width && part.height);
      canvases(copy).forEach((canvas, i) => canvas.getContext("2d").drawImage(canvases(element)[i], 0, 0));
      copy.style.cssText += `;position: relative; inset: 0; margin: 0; translate: none; rotate: none;
        scale: none; transform-origin: center; transform: matrix(${matrix}, 0, 0)`;
      const [frame, ghost] = [document.createElement("div"), document.createElement("div")];
      frame.style.cssText = `position: absolute; overflow: hidden; left: ${clip.left}px; top: ${clip.top}px;
        width: ${clip.right - clip.left}px; height: ${clip.bottom - clip.top}px`;
      ghost.style.cssText = `position: absolute; width: ${width}px; height: ${height}px;
        left: ${box.x + (box.width - width) / 2 - clip.left}px; top: ${box.y + (box.height - height) / 2 - clip.top}px`;
      if (copy.style.display === "table-row") {  // The table that forms round it adds the spacing.
        const { borderCollapse, borderSpacing } = copy.style;
        const [across, down = across] = borderCollapse === "collapse" ? [0] : borderSpacing.split(" ").map(parseFloat);
        Object.assign(ghost.style, { borderCollapse, borderSpacing, margin: `${-down}px ${-across}px`, width: `${width + 2 * across}px` });
      }
      shadow.appendChild(frame).appendChild(ghost).append(copy);
      return ghost;
    });
  }
};

function place({ x, y, width, height }, across = 0, down = 0) {
  return width || height ? [x, y, width, height, across, down] : null;
}
