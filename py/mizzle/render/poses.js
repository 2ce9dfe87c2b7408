// The body of a function. It reads styles in batches, and spells Python's numbers into them.

const fine = (number) => Math.round(number * 1e5) / 1e5;

/** The page's elements that `animate` and `draggable` move: one property of each, by number. */
return class Poses {
  slots = new Map();

  /** What each element's style says. Every read comes before any write, for one restyle. */
  survey(elements, property) {
    return JSON.stringify(elements.map((element) => {
      const { style } = element;
      const computed = getComputedStyle(element);
      // Only the typed map keeps percentages, which must follow the element's size.
      const own = element.computedStyleMap?.().get(property) ?? computed[property];
      return [
        element.getAttribute("style"), style.cssText, style[property],
        style.getPropertyPriority(property), String(own), computed.display,
        computed.transitionDuration, computed.rotate, computed.scale, computed.animationName,
      ];
    }));
  }

  /** Each row is an id, the element's own transform and `translate`, and whether to insist. */
  add(elements, property, rows) {
    JSON.parse(rows).forEach(([id, base, shift, insists], i) => {
      const element = elements[i];
      this.slots.set(id, { element, style: element.style, property, base, shift, insists });
    });
  }

  remove(id) {
    this.slots.get(id).animation?.cancel();
    this.slots.delete(id);
  }

  /** Those of the ids whose resting value the page has overwritten. */
  overwritten(ids) {
    return JSON.stringify(JSON.parse(ids).filter((id) => {
      const { style, property, left } = this.slots.get(id);
      return left !== undefined && left !== style[property];
    }));
  }

  parents(ids) {
    const elements = JSON.parse(ids).map((id) => this.slots.get(id).element);
    return [...new Set(elements.map((element) => element.parentElement ?? element))];
  }

  detached() {
    const gone = [...this.slots].filter(([, slot]) => !slot.element.isConnected);
    return JSON.stringify(gone.map(([id]) => id));
  }

  /** Spell the numbers into a style or a keyframe. Keyframes need every function, to blend. */
  spell(into, { property, base, shift }, x, y, angle, scale, whole) {
    if (property === "opacity") {
      into.opacity = fine(x);
      return into;
    }
    if (shift) into.translate = `calc(${shift[0]} + ${fine(x)}px) calc(${shift[1]} + ${fine(y)}px)`;
    into.transform = (shift ? "translate(0px)" : `translate(${fine(x)}px,${fine(y)}px)`) + base
      + (angle || whole ? ` rotate(${fine(angle)}deg)` : "")
      + (scale !== 1 || whole ? ` scale(${fine(scale)})` : "");
    return into;
  }

  /** Copy rows of an id and four numbers. The first `resting` rows are there to stay. */
  write(numbers, resting) {
    const buffer = numbers.getBuffer("f64");
    try {
      const { data } = buffer;
      for (let i = 0; i < data.length; i += 5) {
        const slot = this.slots.get(data[i]);
        slot.animation = slot.animation?.cancel();
        this.spell(slot.style, slot, data[i + 1], data[i + 2], data[i + 3], data[i + 4], false);
        if (slot.insists) slot.style.setProperty(slot.property, slot.style[slot.property], "important");
        slot.left = i < resting * 5 ? slot.style[slot.property] : undefined;
      }
    } finally {
      buffer.release();
    }
  }

  /** Hand keyframes to the browser. Each row is an id, its frames, its timing and its start. */
  play(rows) {
    for (const [id, frames, timing, start] of JSON.parse(rows)) {
      const slot = this.slots.get(id);
      const keyframes = frames.map(([offset, x, y, angle, scale]) =>
        this.spell({ offset }, slot, x, y, angle, scale, true));
      slot.animation?.cancel();
      slot.animation = slot.element.animate(keyframes, timing);
      slot.animation.startTime = slot.start = start;
      slot.left = undefined;
    }
  }

  /** Hold all that the browser plays at one moment of a driven clock. */
  seek(now) {
    for (const { animation, start } of this.slots.values()) {
      animation?.pause();
      if (animation) animation.currentTime = now - start;
    }
  }
};
