// Lets a soak into a built page's Python, and counts the proxies of Python objects.
// DevTools could count them, but Runtime.queryObjects never answers in a page that runs Pyodide.
window.soak = {
  proxies: 0,

  /** A page keeps its interpreter to itself, but the clock is a Python function. */
  open() {
    const builtins = mizzleClock.advance.__func__.__builtins__;
    const [evaluate, execute] = ["eval", "exec"].map((name) => builtins.get(name));
    const scope = builtins.get("dict")();
    soak.evaluate = (code) => evaluate(code, scope);
    soak.execute = (code) => execute(code, scope);
  },

  count: () => ({
    observers: probes.observers.size,
    animations: document.getAnimations().length,
    sheets: document.adoptedStyleSheets.length + document.styleSheets.length,
    proxies: soak.proxies,
  }),
};

// Pyodide registers each proxy that outlasts a call, and unregisters it when it is destroyed.
window.FinalizationRegistry = class extends FinalizationRegistry {
  constructor(finalize) {
    super((held) => (soak.proxies--, finalize(held)));
  }
  register(...args) {
    soak.proxies++;
    super.register(...args);
  }
  unregister(token) {
    const found = super.unregister(token);
    soak.proxies -= found;
    return found;
  }
};
