// The body of a function. It marks and measures the rows of a list in batches.

return class Rows {
  lent = new Map();

  /** `handle` is a selector or null, and `attributes` are for each grip that lacks them. */
  constructor(list, handle, attributes) {
    Object.assign(this, { list, handle, attributes: Object.entries(JSON.parse(attributes)) });
  }

  /** Mark the grips that are new, and unmark those that have gone. Gives their number. */
  equip(rows = this.list.children) {
    const { handle, lent } = this;
    const grips = new Set([...rows].flatMap((row) => (handle ? [...row.querySelectorAll(handle)] : row)));
    for (const [grip, names] of lent) {
      if (grips.has(grip)) continue;
      for (const name of names) grip.removeAttribute(name);
      lent.delete(grip);
    }
    for (const grip of grips) {
      if (lent.has(grip)) continue;
      const lacking = this.attributes.filter(([name]) => !grip.hasAttribute(name));
      for (const [name, value] of lacking) grip.setAttribute(name, value);
      lent.set(grip, lacking.map(([name]) => name));
    }
    return grips.size;
  }

  release() {
    this.equip([]);
  }

  /** The row and the grip that an event came through, if it came through a grip. */
  gripped(event) {
    const path = event.composedPath();
    const inside = path.slice(0, path.indexOf(this.list));
    const grip = inside.find((each) => this.lent.has(each));
    return grip && [inside.at(-1), grip];
  }

  /** The rows that show, and their boxes as laid out, which no transform or scroll changes. */
  survey() {
    const rows = [...this.list.children].filter((row) => row.offsetWidth || row.offsetHeight);
    const boxes = rows.map((row) => [row.offsetLeft, row.offsetTop, row.offsetWidth, row.offsetHeight]);
    return [rows, JSON.stringify(boxes)];
  }

  /** Put a row beside another. The others go round it, so that it keeps its focus and its finger. */
  move(row, other, after) {
    const nodes = [...this.list.childNodes];
    const [from, to] = [nodes.indexOf(row), nodes.indexOf(other)];
    const passed = after ? nodes.slice(from + 1, to + 1) : nodes.slice(to, from);
    const next = after ? row : row.nextSibling;
    // With `moveBefore`, a frame does not reload and an animation does not restart.
    for (const node of passed) (this.list.moveBefore ?? this.list.insertBefore).call(this.list, node, next);
  }
};
