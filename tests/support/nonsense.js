// Adds to `faults` each NaN or infinity on its way into a style or a drawing. The browser would
// drop such a value in silence, so it has to be caught as it is written.
{
  const NONSENSE = /(?<![a-z-])-?(nan|inf|infinity|undefined)(px|deg|em|s)?(?![a-z-])/i;
  const TEXTS = /^(value|placeholder|title|label|aria-label)$/;
  const check = (name, value) => {
    if (NONSENSE.test(value) && faults.length < 9) faults.push(`${name}: ${value}`.slice(0, 200));
  };
  const spy = (owner, name, look) => {
    const original = owner[name];
    owner[name] = function (...args) {
      look(...args);
      return original.apply(this, args);
    };
  };
  spy(Element.prototype, "setAttribute", (name, value) => TEXTS.test(name) || check(name, value));
  spy(Element.prototype, "animate", (frames) => check("keyframes", JSON.stringify(frames)));
  spy(CSSStyleDeclaration.prototype, "setProperty", check);
  spy(CSSStyleSheet.prototype, "replaceSync", (css) => check("sheet", css));

  const watched = {
    get: (style, name) => (style[name]?.bind ? style[name].bind(style) : style[name]),
    set: (style, name, value) => (check(name, value), Reflect.set(style, name, value)),
  };
  for (const { prototype } of [HTMLElement, SVGElement]) {
    const { get, set } = Object.getOwnPropertyDescriptor(prototype, "style");
    Object.defineProperty(prototype, "style", {
      get() { return new Proxy(get.call(this), watched); },
      set,
    });
  }
}
