// What PyScript loads in place of pyodide.mjs, on a page and in a worker. It runs after download.js.
// Pyodide's modules are published as .js, since some hosts have no type for .mjs.
const beside = (name) => new URL(name, import.meta.url).href;

// A browser keeps a failed module for as long as the page is open, so each try has a new address.
const load = (name) => retry((tries) => import(beside(tries ? `${name}?${Date.now()}` : name)));

// Pyodide only warns of a failed download, and then waits for ever.
const failure = new Promise((_, reject) => {
  if (globalThis.document) return; // A page has begun its own downloads.
  const runtime = beside("../..");
  function take(href) {
    if (!href.startsWith(runtime)) return;
    const whole = download(href);
    whole.catch(reject);
    return whole;
  }
  handOver(take, () => false);
});
failure.catch(() => {});

const [pyodide, emscripten] = await Promise.all([load("pyodide.js"), load("pyodide.asm.js")]);

export const { version } = pyodide;

export function loadPyodide(options) {
  const ours = { indexURL: beside("."), createPyodideModule: emscripten.default };
  return Promise.race([pyodide.loadPyodide({ ...options, ...ours }), failure]);
}
