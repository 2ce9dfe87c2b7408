// The body of a function. It makes elements in batches and copies numbers into their styles.
// What to make, where it goes and how to draw it are all decided in Python.

/** One fragment with a div for each text. */
function batch(texts, classes, styles) {
  const fragment = document.createDocumentFragment();
  texts.forEach((text, i) => {
    const element = document.createElement("div");
    element.className = classes[i % classes.length];
    element.append(text);
    element.style.cssText = styles[i % styles.length];
    fragment.append(element);
  });
  return fragment;
}

const HIDDEN = ["visibility: hidden"];
const PARKED = "translate(0px,-30000px) scale(0)";

/** An element, and what was last written to it. */
function slot(element, base = "") {
  const unset = NaN;
  return {
    element, style: element.style, base, shown: false,
    x: unset, y: unset, angle: unset, width: unset, height: unset, opacity: unset, color: unset,
  };
}

class Sheet {
  slots = [];
  carriers = [];
  palette = [];
  bounds = [-Infinity, -Infinity, Infinity, Infinity]; // What is outside these is hidden.
  used = 0;

  constructor(parent, className, perCarrier) {
    Object.assign(this, { parent, className, perCarrier });
  }

  /** Add a hidden element for each text. New carriers reach the page in one fragment. */
  grow(texts, kinds) {
    const { slots, carriers, perCarrier } = this;
    const fresh = document.createDocumentFragment();
    const classes = kinds.map((kind) => `${this.className} ${kind}`.trim());
    for (const element of [...batch(texts, classes, HIDDEN).children]) {
      if (slots.length % perCarrier === 0) {
        carriers.push(slot(fresh.appendChild(document.createElement("div"))));
      }
      carriers.at(-1).element.append(element);
      slots.push(slot(element));
    }
    this.parent.append(fresh);
  }

  retext(texts) {
    texts.forEach((text, i) => (this.slots[i].element.firstChild.data = text));
  }

  /** Let one of the page's elements stand in for slot i, on top of its own transform. */
  adopt(i, element, style, base) {
    this.slots[i].style.visibility = "hidden";
    return this.slots[i] = { ...slot(element, base), style, shown: true, spare: this.slots[i].element };
  }

  release(i) {
    this.slots[i] = slot(this.slots[i].spare);
  }

  /** For each slot: its box and size, its parent's width as seen and as laid out, and its shift. */
  measure(indices) {
    return Float64Array.from(JSON.parse(indices).flatMap((i) => {
      const { element, x, y } = this.slots[i];
      const box = element.getBoundingClientRect();
      const parent = element.parentElement ?? this.parent;
      return [
        element.isConnected, box.left, box.top, box.right, box.bottom,
        element.offsetWidth ?? element.clientWidth, element.offsetHeight ?? element.clientHeight,
        parent.getBoundingClientRect().width, parent.offsetWidth ?? 0, x || 0, y || 0,
      ];
    }));
  }

  /** Forget what was written, so that the next write is whole. */
  reset() {
    for (const each of this.slots) each.x = each.color = NaN;
  }

  /**
   * Copy `count` items of each named column into the first `count` slots. NaN hides.
   * With `carry`, each carrier follows its first element, and the others are written only when
   * they turn or stray a pixel from where it takes them.
   */
  write(numbers, names, count, blend, turn, deep, carry) {
    const buffer = numbers.getBuffer("f64");
    try {
      const columns = {};
      names.split(" ").forEach((name, k) => {
        columns[name] = buffer.data.subarray(k * count, (k + 1) * count);
      });
      this.copy(columns, count, blend, turn, deep, carry);
    } finally {
      buffer.release();
    }
  }

  copy(columns, count, blend, turn, deep, carry) {
    const { x: xs, y: ys, angle: angles, scale: widths, scale_y: heights, opacity, color } = columns;
    const { from_x = xs, from_y = ys, from_angle = angles } = columns;
    const [open, close] = deep ? ["translate3d(", "px,0px)"] : ["translate(", "px)"];
    const [left, top, right, bottom] = this.bounds;
    const steps = 360 / turn;
    const slack = carry ? 0.999 : 0.5;
    for (const spare of this.slots.slice(count, this.used)) {
      spare.shown = false;
      spare.style.visibility = "hidden";
    }
    this.used = count;
    let carrier;
    for (let i = 0; i < count; i++) {
      const each = this.slots[i];
      if (i % this.perCarrier === 0) carrier = undefined;
      let x = from_x[i] + (xs[i] - from_x[i]) * blend;
      let y = from_y[i] + (ys[i] - from_y[i]) * blend;
      const shown = x > left && x < right && y > top && y < bottom;
      if (shown !== each.shown) {
        each.shown = shown;
        each.x = NaN;
        // A change of visibility repaints, and a change of transform does not.
        if (!shown && carry) each.style.transform = PARKED;
        else if (each.style.visibility || !shown) each.style.visibility = shown ? "" : "hidden";
      }
      if (!shown) continue;

      carrier ??= this.moveCarrier(i, carry ? Math.round(x) : 0, carry ? Math.round(y) : 0);
      x -= carrier.x;
      y -= carrier.y;
      const exact = angles ? from_angle[i] + (angles[i] - from_angle[i]) * blend : 0;
      const angle = (Math.round(exact / turn) % steps) * turn;
      const width = widths ? widths[i] : 1;
      const height = heights ? heights[i] : width;
      const same = angle === each.angle && width === each.width && height === each.height;
      if (!(same && Math.abs(x - each.x) <= slack && Math.abs(y - each.y) <= slack)) {
        each.x = Math.round(x);
        each.y = Math.round(y);
        each.angle = angle;
        each.width = width;
        each.height = height;
        each.style.transform = `${open}${each.x}px,${each.y}${close}${each.base}`
          + (angles ? ` rotate(${angle}deg)` : "")
          + (widths ? ` scale(${width},${height})` : "");
      }
      if (opacity && opacity[i] !== each.opacity) each.style.opacity = each.opacity = opacity[i];
      if (color && color[i] !== each.color) each.style.color = this.palette[(each.color = color[i])];
    }
  }

  moveCarrier(i, x, y) {
    const carrier = this.carriers[Math.floor(i / this.perCarrier)];
    if (x !== carrier.x || y !== carrier.y) {
      carrier.x = x;
      carrier.y = y;
      carrier.style.transform = x || y ? `translate(${x}px,${y}px)` : "";
    }
    return carrier;
  }
}

return { batch, Sheet };
