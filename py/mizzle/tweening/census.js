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

const place = ({ x, y, width, height }, across = 0, down = 0) => (width || height ? [x, y, width, height, across, down] : null);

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

  /** The same with new matches added and the number of each one's parent, and those parents' rows. */
  after() {
    this.elements = [...new Set([...this.elements, ...this.find()])];
    const { rows: ancestors, number } = this.ancestry();
    const rows = this.elements.map((element) => {
      const at = place(element.getBoundingClientRect(), element.offsetWidth, element.offsetHeight);
      return [element.id, at, at && number(above(element))];
    });
    return JSON.stringify([rows, ancestors]);
  }

  /** `number` adds a row for an element and for all above it: an `Ancestor` of ancestry.py. */
  ancestry() {
    const [rows, numbers] = [[], new Map()];
    const matches = new Map(this.elements.map((element, i) => [element, i]));
    const number = (element) => {
      if (element && !numbers.has(element)) {
        const parent = number(above(element));
        const { position, transform, rotate, scale, zoom, overflow } = getComputedStyle(element);
        const { scrollLeft, scrollTop } = element;
        const [left, top] = this.scrolls.get(element) ?? [scrollLeft, scrollTop];
        const [screen, box] = [element.getScreenCTM?.(), element.getBoundingClientRect()];
        numbers.set(element, rows.push([
          parent, matches.get(element) ?? -1, [scrollLeft - left, scrollTop - top], position,
          transform, rotate, scale, zoom ?? "", screen ? [screen.a, screen.b, screen.c, screen.d] : null,
          overflow, [box.left, box.top, box.right, box.bottom], element === document.body,
        ]) - 1);
      }
      return numbers.get(element) ?? -1;
    };
    return { rows, number };
  }

  origins(numbers) {
    const spelt = this.pick(numbers).map((element) => getComputedStyle(element).transformOrigin);
    return JSON.stringify(spelt.map((origin) => origin.split(" ", 2).map(parseFloat)));
  }

  pick(numbers) {
    return JSON.parse(numbers).map((i) => this.elements[i]);
  }

  /** Copy those whose parent still shows. Gives each one's number, its row and its table's style, and the rows. */
  copy(numbers) {
    const gone = JSON.parse(numbers).map((i) => ({ ...this.found[i], i, element: this.elements[i] }))
      .filter(({ parent }) => parent.getClientRects().length);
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
    const [sheet, { rows: ancestors, number }] = [new CSSStyleSheet(), this.ancestry()];
    let serial = 0;
    const rows = gone.map((each) => {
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
      const { display, borderCollapse, borderSpacing } = getComputedStyle(each.copy);
      return [each.i, number(each.copy), display, borderCollapse, borderSpacing];
    });
    this.copies = { gone, sheet };
    return JSON.stringify([rows, ancestors]);
  }

  /** Put the copies out of reach of the page's selectors. Each row is the style of a frame, a ghost and a copy. */
  ghosts(rows, root) {
    const [{ gone, sheet }, shadow] = [this.copies, root.attachShadow({ mode: "open" })];
    shadow.adoptedStyleSheets = [sheet];
    return JSON.parse(rows).map((styles, k) => {
      const { element, copy, looks } = gone[k];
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
      const [frame, ghost] = [document.createElement("div"), document.createElement("div")];
      [frame, ghost, copy].forEach((each, i) => { each.style.cssText += `;${styles[i]}` });
      shadow.appendChild(frame).appendChild(ghost).append(copy);
      return ghost;
    });
  }
};
