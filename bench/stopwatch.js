// Times a page's frames, and Python's part in them, in any browser. It must run before Python does.
(() => {
  const nextFrame = requestAnimationFrame.bind(window);
  let python = 0;
  let asked = 0;

  /** A function whose time is added to Python's or, with a sign of -1, taken from it. */
  const timed = (work, sign = 1) => function (...args) {
    const start = performance.now();
    try {
      return work.apply(this, args);
    } finally {
      python += sign * (performance.now() - start);
    }
  };

  // Python is entered by its frame callback and by the pointer's events, and leaves for the writers.
  window.requestAnimationFrame = (callback) => (asked++, nextFrame(timed(callback)));
  const send = timed((target, event) => target.dispatchEvent(event));
  window.Function = new Proxy(Function, {
    apply(make, _, parts) {
      const [source] = parts;
      if (parts.length > 1 || !source.includes(" write(")) return make(...parts);
      return () => {
        const made = make(source)();
        for (const { prototype } of [made, ...Object.values(made)]) {
          if (prototype?.write) prototype.write = timed(prototype.write, -1);
        }
        return made;
      };
    },
  });

  /** A mouse that circles. Given a selector, it holds the first match down and circles from there. */
  let hand;
  window.useHand = (held) => {
    hand?.("pointerup", 0);
    hand = undefined;
    if (held === null) return;
    const box = document.querySelector(held || "html").getBoundingClientRect();
    const [x, y] = held ? [box.x + box.width / 2, box.y + box.height / 2] : [innerWidth / 2, innerHeight * 0.55];
    const target = document.elementFromPoint(x, y);
    const began = performance.now();
    hand = (type, buttons = held ? 1 : 0) => {
      const turn = (performance.now() - began) / 400;
      const [clientX, clientY] = [x + innerWidth * 0.2 * Math.sin(turn), y + 90 * Math.sin(2 * turn)];
      const mouse = { pointerId: 1, pointerType: "mouse", isPrimary: true, bubbles: true, cancelable: true };
      send(target, new PointerEvent(type, { ...mouse, clientX, clientY, buttons }));
    };
    if (held) hand("pointerdown");
  };

  /** Each frame's length in milliseconds, Python's total, and whether anything was moving. */
  window.timeFrames = async (seconds) => {
    const frames = [];
    const start = await new Promise(nextFrame);
    python = asked = 0;
    for (let last = start; last - start < 1000 * seconds; ) {
      hand?.("pointermove");
      const now = await new Promise(nextFrame);
      frames.push(now - last);
      last = now;
    }
    const played = document.getAnimations().some((each) => each.playState === "running");
    return { frames, python, moving: played || asked > 0.9 * frames.length };
  };
})();
