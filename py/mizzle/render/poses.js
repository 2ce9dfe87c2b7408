// The body of a function. It reads styles in batches, and spells Python's values into them.

const fine = (number) => Math.round(number * 1e5) / 1e5;
const short = (number) => Math.round(number * 1e3) / 1e3;
const camel = (name) => (name.startsWith("--") ? name : name.replace(/-(.)/g, (_, c) => c.toUpperCase()));
const UNMOVED = [0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0];
const RESTING = -1;
const SYNTAX = "<number> | <length-percentage> | <angle> | <time> | <color>";

/** Spell a transform. Keyframes must all have the same functions: those of `used` channels. */
function transform({ base, shift, pivot }, v, used) {
  const has = (k) => (used ? used[k] : v[k] !== UNMOVED[k]);
  let outer = shift ? "translate(0px)" : `translate(${short(v[0])}px,${short(v[1])}px)`;
  let inner = has(2) ? ` rotate(${short(v[2])}deg)` : "";
  if (v.length > 4) {
    v = [...v, ...UNMOVED.slice(v.length)];
    if (has(6) || has(7)) outer += ` translate(${short(v[6])}%,${short(v[7])}%)`;
    if (has(10)) outer += ` translateZ(${short(v[10])}px)`;
    if (has(11)) inner += ` rotateX(${short(v[11])}deg)`;
    if (has(12)) inner += ` rotateY(${short(v[12])}deg)`;
    if (has(8)) inner += ` skewX(${short(v[8])}deg)`;
    if (has(9)) inner += ` skewY(${short(v[9])}deg)`;
    if (has(4) || has(5)) inner += ` scale(${fine(v[4])},${fine(v[5])})`;
  }
  if (has(3)) inner += ` scale(${fine(v[3])})`;
  if (pivot) inner = ` translate(${pivot[0]}px,${pivot[1]}px)${inner} translate(${-pivot[0]}px,${-pivot[1]}px)`;
  return outer + base + inner;
}

/** Neighbours often move alike, and then share one text. */
let last = { slot: {}, v: [], text: "" };
function sharedTransform(slot, v) {
  const same = slot.base === last.slot.base && slot.shift === last.slot.shift && slot.pivot === last.slot.pivot
    && v.length === last.v.length && v.every((each, k) => each === last.v[k]);
  if (!same) last = { slot: { base: slot.base, shift: slot.shift, pivot: slot.pivot }, v: [...v], text: transform(slot, v) };
  return last.text;
}

/** Spell numbers into a style or a keyframe. */
function spell(into, slot, v, used) {
  const { shift } = slot;
  if (slot.property === "opacity") into.opacity = fine(v[0]);
  else into.transform = used ? transform(slot, v, used) : sharedTransform(slot, v);
  if (shift) into.translate = `calc(${shift[0]} + ${short(v[0])}px) calc(${shift[1]} + ${short(v[1])}px)`;
  return into;
}

/** Spell the frames that a slot plays, as keyframes of the named property. */
function keyframes(slot, name) {
  const { frames } = slot;
  const used = UNMOVED.map((home, k) => frames.some(([, , values]) => (values[k] ?? home) !== home));
  return frames.map(([offset, easing, values]) => (slot.values
    ? spell({ offset, easing }, slot, values, used) : { offset, easing, [camel(name)]: values[0][0] }));
}

/** An inline value and its priority. Part of a shorthand with `var()` has only a computed one. */
function declared(style, property, computed) {
  const value = style.getPropertyValue(property);
  const hidden = !value && property !== "transform" && [...style].includes(property);
  return [hidden ? computed : value, style.getPropertyPriority(property)];
}

/** Hold an animation at a share of its way. Only an easing reaches past either end. */
function hold(animation, share) {
  const inside = share >= 0 && share <= 1;
  const y = (share - 0.125) / 0.75;
  if (!inside || animation.eased) {
    animation.effect.updateTiming({ easing: inside ? "linear" : `cubic-bezier(.5,${y},.5,${y})` });
  }
  animation.eased = !inside;
  animation.currentTime = inside ? share * 1000 : 500;
  return animation;
}

/** A paused animation between two values. With no start, it blends from what lies under it. */
function blend(element, property, start, end) {
  const frames = [start, end].map((value, offset) => ({ offset, [camel(property)]: value }));
  const animation = element.animate(frames.slice(start === null), { id: "mizzle", duration: 1000, fill: "both" });
  animation.pause();
  return animation;
}

const blendAll = (element, property, [start, end, , lead]) =>
  (lead ? [[start, lead], [null, end]] : [[start, end]]).map((ends) => blend(element, property, ...ends));
const holdAll = (animations, [, , share, lead, drift]) =>
  animations.map((each, k) => hold(each, lead && !k ? drift : share));

/** The page's elements that `animate` and `draggable` move: one property of each, by number. */
return class Poses {
  slots = new Map();
  carriers = new Map();
  removed = [];

  constructor(styleOf) {
    this.styleOf = styleOf;
  }

  /** A browser blends a custom property only if it has a type. Ours has, and stands in for it. */
  carrier(element, property, values) {
    if (!property.startsWith("--")) return property;
    if (!this.carriers.has(property)) {
      const probe = hold(blend(element, property, "mizzle", "mizzle"), 0);
      const typed = getComputedStyle(element).getPropertyValue(property) !== "mizzle";
      probe.cancel();
      const name = typed ? property : `--mizzle-${property.slice(2)}`;
      try {
        if (!typed) CSS.registerProperty({ name, syntax: SYNTAX, inherits: false, initialValue: "0" });
      } catch {} // Another copy of Mizzle has done it.
      this.carriers.set(property, name);
    }
    const fits = (value) => ["flex-grow", "margin-top", "color", "transition-delay"].some((like) =>
      CSS.supports(like, value)) || CSS.supports("filter", `hue-rotate(${value})`) || Number.isFinite(+value);
    return values.every(fits) ? this.carriers.get(property) : property;
  }

  /** What each element's style says. Every read comes before any write, for one restyle. */
  survey(elements, property) {
    const kinds = new Map();
    const which = elements.map((element) => {
      const kind = JSON.stringify(this.look(element, property));
      return kinds.get(kind) ?? (kinds.set(kind, kinds.size), kinds.size - 1);
    });
    const attributes = elements.map((element) => element.getAttribute("style"));
    const texts = elements.map((element) => this.styleOf(element).cssText);
    return `[[${[...kinds.keys()]}],${JSON.stringify([which, attributes, texts]).slice(1)}`;
  }

  look(element, property) {
    if (property[0] === "@") return ["", "", this.attribute(element, property.slice(1)), "0s", "none"];
    const style = this.styleOf(element);
    const computed = getComputedStyle(element);
    const moves = property === "transform";
    // Only the typed map keeps percentages, which must follow the element's size.
    let own = String((moves && element.computedStyleMap?.().get(property)) || computed.getPropertyValue(property));
    const more = [];
    if (moves) {
      const shape = element.ownerSVGElement && element.getBBox;
      more.push(!shape && computed.display === "inline", computed.rotate !== "none" || computed.scale !== "none");
      if (shape && computed.transformOrigin === "0px 0px" && computed.transformBox === "view-box") {
        const { x, y, width, height } = element.getBBox();
        more.push([x + width / 2, y + height / 2]);
      }
      const list = shape && own === "none" ? Array.from(element.transform.baseVal) : [];
      if (list.length) own = list.map(({ matrix: { a, b, c, d, e, f } }) => `matrix(${[a, b, c, d, e, f]})`).join(" ");
    }
    return [
      ...declared(style, property, own), own, computed.transitionDuration, computed.animationName, ...more,
    ];
  }

  /** An SVG attribute's value or its default, or null if the element has no such attribute. */
  attribute(element, name) {
    const base = (element[name] ?? element[`${name}X`])?.baseVal;
    const known = base !== undefined || element[name] instanceof SVGPointList || (name === "d" && element instanceof SVGPathElement);
    return known ? element.getAttribute(name) ?? String(base?.valueAsString ?? (typeof base === "number" ? base : 0)) : null;
  }

  attributes(elements, name) {
    return JSON.stringify(elements.map((element) => this.attribute(element, name)));
  }

  /** Compute styles as they would be. A row is the names to read, and a mix for each property. */
  measure(elements, rows) {
    const tried = JSON.parse(rows).map(([names, mixes], i) => {
      const element = elements[i];
      const read = {};
      const animations = Object.entries(mixes).flatMap(([property, mix]) => {
        read[property] = this.carrier(element, property, mix.slice(0, 2));
        return holdAll(blendAll(element, read[property], mix), mix);
      });
      return { element, names: names.map((name) => read[name] ?? name), animations };
    });
    const found = tried.map(({ element, names }) => names.map((name) => getComputedStyle(element).getPropertyValue(name)));
    for (const { animations } of tried) for (const each of animations) each.cancel();
    return JSON.stringify(found);
  }

  /** Each row is an id, the element's own value, its `translate` and pivot, and whether to insist. */
  add(elements, property, rows) {
    JSON.parse(rows).forEach(([id, own, shift, pivot, insists], i) => {
      const element = elements[i];
      const style = this.styleOf(element);
      const attribute = property[0] === "@" ? property.slice(1) : null;
      const values = property === "transform" ? UNMOVED.slice(0, 4) : property === "opacity" ? [Number(own)] : null;
      const found = values ? null : attribute ? [element.getAttribute(attribute)]
        : declared(style, property, own);
      const base = own === "none" ? "" : ` ${own}`;
      this.slots.set(id, {
        element, style, property, attribute, values, found, base, shift, pivot, insists,
        animations: null, frames: null, clock: null, ends: null, left: undefined, dirty: false,
      });
    });
  }

  /** Each row is an id, and maybe a value and priority to put back. Gives those rows' `cssText`. */
  remove(rows) {
    this.removed = [];
    for (const [id, ...before] of JSON.parse(rows)) {
      const slot = this.slots.get(id);
      if (slot.attribute && !this.changed(slot)) this.put(slot, "");
      this.cancel(slot);
      this.slots.delete(id);
      if (before.length) slot.style.setProperty(slot.property, ...before);
      if (before.length) this.removed.push(slot.element);
    }
    return JSON.stringify(this.removed.map((element) => this.styleOf(element).cssText));
  }

  /** Give those just removed a style attribute: this text, none for null, or theirs for false. */
  respell(texts) {
    JSON.parse(texts).forEach((text, i) => {
      if (text !== false) this.removed[i].setAttribute("style", text ?? "");
      if (text === null) this.removed[i].removeAttribute("style");
    });
    this.removed = [];
  }

  /** Take away the keyframes of a pose, until it is rebased. */
  strip(id) {
    this.slots.get(id).animations?.[0].effect.setKeyframes(null);
  }

  /** Put another transform under a pose. */
  rebase(id, own, lent) {
    const slot = this.slots.get(id);
    slot.base = own && own !== "none" ? ` ${own}` : "";
    if (slot.animations) slot.animations[0].effect.setKeyframes(keyframes(slot, slot.property));
    else if (!lent) this.show(slot);
    if (slot.left !== undefined) slot.left = this.read(slot);
  }

  show(slot) {
    spell(slot.style, slot, slot.values);
    if (slot.insists) slot.style.setProperty(slot.property, this.read(slot), "important");
  }

  cancel(slot) {
    for (const each of slot.animations ?? []) each.cancel();
    slot.animations = slot.frames = slot.clock = slot.ends = null;
  }

  read({ element, style, property, attribute }) {
    return attribute ? element.getAttribute(attribute) : style.getPropertyValue(property);
  }

  changed(slot) {
    return slot.left !== undefined && slot.left !== this.read(slot);
  }

  /** Those of the ids whose resting value the page has overwritten. */
  overwritten(ids) {
    return JSON.stringify(JSON.parse(ids).filter((id) => this.changed(this.slots.get(id))));
  }

  parents(ids) {
    const elements = JSON.parse(ids).map((id) => this.slots.get(id).element);
    return [...new Set(elements.map((element) => element.parentElement ?? element))];
  }

  detached() {
    const gone = [...this.slots].filter(([, slot]) => !slot.element.isConnected);
    return JSON.stringify(gone.map(([id]) => id));
  }

  /**
   * Copy runs of numbers. One is a channel, a count, that many ids and a value for each.
   * With a negative channel it is a count, one id and all its channels.
   */
  write(numbers) {
    const buffer = numbers.getBuffer("f64");
    const dirty = [];
    const rested = [];
    try {
      const { data } = buffer;
      for (let i = 0; i < data.length; ) {
        const channel = data[i++];
        const count = data[i++];
        if (channel < 0) {
          const slot = this.slots.get(data[i++]);
          let changed = channel === RESTING || slot.animations || slot.insists;
          for (let k = 0; k < count; k++, i++) {
            changed ||= slot.values[k] !== data[i];
            slot.values[k] = data[i];
          }
          if (changed && !slot.dirty) dirty.push(slot);
          slot.dirty ||= Boolean(changed);
          if (channel === RESTING) rested.push(slot);
          slot.left = undefined;
          this.cancel(slot);
          continue;
        }
        for (const end = i + count; i < end; i++) {
          const slot = this.slots.get(data[i]);
          if (slot.values[channel] === data[i + count]) continue;
          slot.values[channel] = data[i + count];
          if (!slot.dirty) dirty.push(slot);
          slot.dirty = true;
        }
        i += count;
      }
    } finally {
      buffer.release();
    }
    for (const slot of dirty) {
      slot.dirty = false;
      this.show(slot);
    }
    for (const slot of rested) slot.left = this.read(slot);
  }

  /** Each row is some ids, a text or a mix of texts, and whether it is there to stay. */
  writeTexts(rows) {
    for (const [ids, value, resting] of JSON.parse(rows)) {
      const text = typeof value === "string";
      const ends = text ? null : [value[0], value[1], value[3]].join("\n");
      for (const id of ids) {
        const slot = this.slots.get(id);
        if (text || ends !== slot.ends) {
          this.cancel(slot);
          if (text) this.put(slot, value);
          else slot.animations = blendAll(slot.element, this.makeWay(slot, value.slice(0, 2)), value);
          slot.ends = ends;
        }
        if (!text) holdAll(slot.animations, value);
        slot.left = resting ? this.read(slot) : undefined;
      }
    }
  }

  /** Set a text. An empty one is what was found. */
  put({ element, style, property, attribute, found, insists }, text) {
    if (!attribute) style.setProperty(property, ...(text ? [text, insists ? "important" : ""] : found));
    else if (text || found[0] !== null) element.setAttribute(attribute, text || found[0]);
    else element.removeAttribute(attribute);
  }

  /** Have the inline style make way for an animation, and name the property to animate. */
  makeWay({ element, style, property }, values) {
    const carrier = this.carrier(element, property, values);
    if (carrier !== property) style.setProperty(property, `var(${carrier})`);
    else if (style.getPropertyPriority(property)) style.setProperty(property, values[0]);
    return carrier;
  }

  /** Hand keyframes to the browser: lists of frames, plans that time them, and each id's plan and scroll. */
  play(text, ...scrolls) {
    const [lists, plans, rows] = JSON.parse(text);
    const spelt = new Map();
    for (const [id, which, scroll] of rows) {
      const slot = this.slots.get(id);
      const [list, timing, start, rate] = plans[which];
      const frames = lists[list];
      const name = slot.values ? slot.property : this.makeWay(slot, frames.map(([, , [[value]]]) => value));
      const key = `${list} ${name} ${slot.base} ${slot.shift} ${slot.pivot}`;
      this.cancel(slot);
      slot.frames = frames;
      if (!spelt.has(key)) spelt.set(key, keyframes(slot, name));
      const follows = scroll === null ? null : { duration: "auto", ...scrolls[scroll] };
      const animation = slot.element.animate(spelt.get(key), { id: "mizzle", fill: "both", ...timing, ...follows });
      slot.animations = [animation];
      slot.left = undefined;
      if (follows) continue;
      if (rate !== 1) animation.playbackRate = rate;
      animation.startTime = start;
      slot.clock = { start, rate };
    }
  }

  /** Hold all that the browser plays at one moment of a driven clock. */
  seek(now) {
    for (const { animations, clock } of this.slots.values()) {
      if (!clock) continue;
      animations[0].pause();
      animations[0].currentTime = (now - clock.start) * clock.rate;
    }
  }
};
