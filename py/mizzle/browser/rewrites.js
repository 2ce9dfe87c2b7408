// The body of a function. It reports writes to the `style` and `class` of some elements, by number.

const FEW = 16;
const OPTIONS = { attributeFilter: ["style", "class"], attributeOldValue: true };

return class Watcher {
  elements = new Map();
  keys = new Map();
  trees = new Set();

  constructor(heard) {
    this.observer = new MutationObserver((records) => {
      const report = this.report(records);
      if (report) heard(report);
    });
  }

  /** Each row is a number, an attribute and its value before the write. */
  report(records) {
    const rows = records.filter(({ target }) => this.keys.has(target))
      .map(({ target, attributeName, oldValue }) => [this.keys.get(target), attributeName, oldValue]);
    return rows.length ? JSON.stringify(rows) : "";
  }

  /** Forget some numbers, and then give these numbers to these elements. */
  change(text, elements) {
    const [gone, added] = JSON.parse(text);
    for (const key of gone) {
      this.keys.delete(this.elements.get(key));
      this.elements.delete(key);
    }
    added.forEach((key, i) => {
      this.elements.set(key, elements[i]);
      this.keys.set(elements[i], key);
      this.trees.add(elements[i].getRootNode());
    });
  }

  pause() {
    const records = this.observer.takeRecords();
    this.observer.disconnect();
    return this.report(records);
  }

  /** This runs on every frame, so many elements are watched through their trees. */
  resume() {
    if (this.keys.size <= FEW) for (const element of this.keys.keys()) this.observer.observe(element, OPTIONS);
    else for (const tree of this.trees) this.observer.observe(tree, { ...OPTIONS, subtree: true });
  }
};
