// Runs tools/precompile.py inside Pyodide, since bytecode belongs to the Python that made it.
// Usage: node tools/precompile.mjs FOLDER
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const text = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const sources = text("../node_modules/@pyscript/core/src/stdlib/pyscript.js");
const { default: stdlib } = await import(`data:text/javascript,${encodeURIComponent(sources)}`);

// Bytecode is much smaller if it knows its lines but not its columns.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/job", process.argv[2]);

// The same calls that PyScript makes at start, so that whatever they import is loaded.
pyodide.unpackArchive(new Uint8Array(readFileSync(`${process.argv[2]}/sources.zip`)), "zip");
await pyodide.runPythonAsync("import asyncio; await asyncio.sleep(0)");

pyodide.FS.mkdir("pyscript");
for (const [name, source] of Object.entries(stdlib.pyscript)) {
  pyodide.FS.writeFile(`pyscript/${name}`, source);
}
pyodide.runPython(text("precompile.py"));
