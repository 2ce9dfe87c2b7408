// The body of a function. It copies numbers into the polygons of one SVG group.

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
    const hex = (color) => `#${color.toString(16).padStart(6, "0")}`;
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
        points += `${points && " "}${Math.round(data[at] * 10) / 10},${Math.round(data[at + 1] * 10) / 10}`;
      }
      if (points !== each.points) each.element.setAttribute("points", (each.points = points));
      const fill = data[count + i];
      const stroke = data[2 * count + i] === fill ? -1 : data[2 * count + i];
      if (fill !== each.fill) each.style.color = hex((each.fill = fill));
      if (stroke !== each.stroke) each.style.stroke = (each.stroke = stroke) < 0 ? "" : hex(stroke);
    }
  }
};
