// Counts what a page's scripts hold and ask for, and starts Python.
window.mizzleClock = {};
window.probes = { frames: 0, reads: 0, proxies: 0, listeners: [], observers: new Set() };

const requestFrame = requestAnimationFrame.bind(window);
window.requestAnimationFrame = (callback) => (probes.frames++, requestFrame(callback));
window.realFrames = async (count) => {
  while (count--) await new Promise((done) => requestFrame(() => setTimeout(done)));
};

function watch(owner, name, before) {
  const original = owner[name];
  owner[name] = function (...args) {
    before.call(this, ...args);
    return original.apply(this, args);
  };
}

const findListener = (target, type, callback, options) =>
  probes.listeners.findIndex((each) => each.target === target && each.type === type
    && each.callback === callback && each.capture === (options === true || !!options?.capture));
watch(EventTarget.prototype, "addEventListener", function (type, callback, options) {
  if (!window.python || !(callback instanceof python.ffi.PyProxy)) return;
  const capture = options === true || !!options?.capture;
  probes.listeners.push({ target: this, type, callback, capture });
});
watch(EventTarget.prototype, "removeEventListener", function (...args) {
  const at = findListener(this, ...args);
  if (at >= 0) probes.listeners.splice(at, 1);
});
for (const { prototype } of [ResizeObserver, IntersectionObserver, MutationObserver]) {
  watch(prototype, "observe", function () { probes.observers.add(this); });
  watch(prototype, "disconnect", function () { probes.observers.delete(this); });
}
for (const name of ["getBoundingClientRect", "getClientRects"]) {
  watch(Element.prototype, name, () => probes.reads++);
}

window.startLab = async (prelude) => {
  const { loadPyodide } = await import("/pyodide/pyodide.mjs");
  window.python = await loadPyodide();
  python.unpackArchive(await (await fetch("/mizzle.zip")).arrayBuffer(), "zip");
  python.runPython(prelude);
  python.runPython(`
import pyodide.ffi
create_proxy, proxies = pyodide.ffi.create_proxy, []
def counted(function):
    proxy = create_proxy(function)
    if getattr(function, "__name__", "") != "advance":
        proxies.append(proxy)
    return proxy
def live_proxies():
    def lives(proxy):
        try:
            return bool(proxy.unwrap())
        except Exception:
            return False
    proxies[:] = filter(lives, proxies)
    return len(proxies)
pyodide.ffi.create_proxy = counted`);
};

window.setPage = (markup) => {
  document.documentElement.replaceChild(document.createElement("body"), document.body);
  document.body.innerHTML = markup;
  scrollTo(0, 0);
};

window.shown = (selector) =>
  [...document.querySelectorAll(selector)].flatMap((element, i) => {
    if (getComputedStyle(element).visibility === "hidden") return [];
    const box = element.getBoundingClientRect();
    if (!box.width) return [];
    return { i, x: box.x + box.width / 2, y: box.y + box.height / 2, text: element.textContent };
  });

window.traces = () => ({
  markup: document.documentElement.outerHTML.replace(/ data-mizzle(-3d)?="\w+"/g, ""),
  sheets: document.adoptedStyleSheets.length,
  animations: document.getAnimations().length,
  listeners: probes.listeners.length,
  observers: probes.observers.size,
  proxies: python.runPython("live_proxies()"),
});

/** Start counting insertions and removals of nodes; `mutations()` then lists them. */
window.recordMutations = () => {
  const records = [];
  const observer = new MutationObserver((more) => records.push(...more));
  observer.observe(document, { childList: true, subtree: true });
  window.mutations = () => {
    records.push(...observer.takeRecords());
    observer.disconnect();
    return records;
  };
};
