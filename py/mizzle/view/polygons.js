// The body of a function. It copies numbers into the polygons of one SVG group.

/** Spelling a fraction is slow, so each tenth of a pixel on a screen is spelt once. */
const spelt = new Array(40000).fill("");
function tenths(number) {
  const n = Math.round(number * 10);
  return n >= 0 && n < spelt.length ? (spelt[n] ||= String(n / 10)) : String(n / 10);
}

const hexes = new Map();
function hex(color) {
  if (hexes.size > 4096) hexes.clear();
  if (!hexes.has(color)) hexes.set(color, `#${color.toString(16).padStart(6, "0")}`);
  return hexes.get(color);
}

return class Polygons {
  slots = [];
  used = 0;

  constructor(group) {
    this.group = group;
  }

  /**
   * `numbers` holds every count of corners, every fill, every stroke, then three a corner.
   * Of its `count` polygons, those before `start` show already, and those from `stop` must wait.
   */
  write(numbers, count, start, stop) {
    const buffer = numbers.getBuffer("f64");
    try {
      this.copy(buffer.data, count, start, stop);
    } finally {
      buffer.release();
    }
  }

  copy(data, count, start, stop) {
    const { slots, group } = this;
    while (slots.length < stop) {
      const element = group.appendChild(document.createElementNS(group.namespaceURI, "polygon"));
      slots.push({ element, style: element.style, points: "", fill: -1, stroke: -1 });
    }
    for (const spare of slots.slice(stop, this.used)) {
      spare.element.setAttribute("points", (spare.points = ""));
    }
    this.used = stop;
    let at = 3 * count;
    for (let i = 0; i < start; i++) at += 3 * data[i];
    for (let i = start; i < stop; i++) {
      const each = slots[i];
      let points = "";
      for (const end = at + 3 * data[i]; at < end; at += 3) {
        points += `${points && " "}${tenths(data[at])},${tenths(data[at + 1])}`;
      }
      if (points !== each.points) each.element.setAttribute("points", (each.points = points));
      const fill = data[count + i];
      const stroke = data[2 * count + i] === fill ? -1 : data[2 * count + i];
      if (fill !== each.fill) each.style.color = hex((each.fill = fill));
      if (stroke !== each.stroke) each.style.stroke = (each.stroke = stroke) < 0 ? "" : hex(stroke);
    }
  }
};
