// What PyScript loads in place of pyodide.mjs, on a page and in a worker. It runs after download.js.
const beside = (name) => new URL(name, import.meta.url).href;

// A browser keeps a failed module for as long as the page is open, so each try has a new address.
const load = (name) =>
  retry(async (tries) => {
    const module = await import(beside(tries ? `${name}?${Date.now()}` : name));
    if (!module.loadPyodide) throw new Error(`${beside(name)} could not be downloaded whole.`);
    return module;
  });

// Pyodide only warns of a failed download, and then waits for ever.
const failure = new Promise((_, reject) => {
  if (globalThis.mizzleBegun?.has(beside("pyodide.asm.wasm.bin"))) return; // The page has them.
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

async function evaluate(name) {
  const code = await (await fetch(beside(name))).text();
  return Function("moduleUrl", `${code}\n//# sourceURL=${beside(name)}`)(beside(name));
}

const [pyodide, emscripten] = await Promise.all([load("pyodide.js"), evaluate("pyodide.asm.js")]);

const { version } = pyodide;

// This must come last: see INTERPRETER_HEAD in tools/assets.py.
function loadPyodide(options) {
  const ours = { indexURL: beside("."), createPyodideModule: emscripten };
  return Promise.race([pyodide.loadPyodide({ ...options, ...ours }), failure]);
}
