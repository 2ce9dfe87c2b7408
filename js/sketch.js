// Starts Python in the playground's frame. The frame has no origin, so a plain host lets it fetch
// nothing: the gallery hands it every file (py/gallery/scenes/playground/runtime.py).
async function startPython({ data, ports: [port] }) {
  port.postMessage('{"kind": "heard"}');

  // As a function, since a Content-Security-Policy would refuse a module made from text.
  function evaluate(name) {
    const code = new TextDecoder().decode(data.runtime[name])
      .replaceAll("import.meta.url", JSON.stringify(data.base))
      .replace(/export default (\w+);/, "return $1;")
      .replace(/export\{([\w$]+) as loadPyodide.*/, "return $1;");
    return Function("moduleUrl", `"use strict";${code}`)(data.base);
  }

  // In Safari, Python's event loop listens on the window, and clearing the page would stop it.
  const own = { fetch, addEventListener };
  const listeners = [];
  const listen = (details) => own.addEventListener.apply(window, details);
  window.addEventListener = (...details) => (listeners.push(details), listen(details));
  window.fetch = async (url) => new Response(data.runtime[String(url).replace(data.base, "")], {
    headers: { "content-type": "application/wasm" },
  });
  try {
    const python = await evaluate("loader")({
      indexURL: data.base,
      createPyodideModule: evaluate("emscripten"),
    });
    Object.assign(window, own);
    for (const [path, bytes] of data.files) {
      python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      python.FS.writeFile(path, bytes);
    }
    const runner = python.runPython("import importlib; importlib.import_module")(data.module);
    runner.serve(port, () => listeners.forEach(listen));
  } catch (error) {
    console.error(error);
    port.postMessage('{"kind": "broken"}');
  }
}

addEventListener("message", function receive(event) {
  if (event.source !== parent) return;
  removeEventListener("message", receive);
  startPython(event);
});
