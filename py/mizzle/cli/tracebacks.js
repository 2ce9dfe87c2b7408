// Added to pages by `mizzle serve`: show Python's errors on the page, with the user's own lines.
const INTERNAL_FRAME = /^ {2}File "[^"]*\/_pyodide\/[^\n]*\n(?: {4}[^\n]*\n)*/gm;
const LIBRARY_FRAME =
  /^ {2}File "(?:\/home\/pyodide\/(?:mizzle|pyscript)\/|[^"]*\bimportlib[./])[^\n]*\n(?: {4}[^\n]*\n)*/gm;
const NO_MODULE = /^ModuleNotFoundError: No module named '/m;
const HOW_TO_LIST = "In pyscript.toml, list your own modules under [files], and others in packages.";
const STYLE = `
  #mizzle-traceback {
    all: initial; position: fixed; inset: auto 12px 12px; z-index: 2147483647;
    display: flex; align-items: start; max-height: 60vh; overflow: auto;
    border-left: 4px solid #ff8f7a; border-radius: 10px; background: #1c1420;
    box-shadow: 0 6px 30px #0008;
  }
  #mizzle-traceback pre {
    all: initial; flex: 1; padding: 16px; white-space: pre-wrap; overflow-wrap: anywhere;
    color: #ffe9e2; font: 14px/1.5 ui-monospace, Menlo, Consolas, monospace;
  }
  #mizzle-traceback button {
    all: revert; position: sticky; top: 0; width: 44px; height: 44px; border: 0;
    background: none; color: #ffe9e2; font: 24px system-ui; cursor: pointer;
  }`;
const MOST_CHARACTERS = 20_000; // An error in a timer would otherwise grow without end.

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const panel = make("div", { id: "mizzle-traceback", role: "alert", popover: "manual" });
const text = make("pre");
const close = make("button", { textContent: "×", ariaLabel: "Close" });
panel.append(text, close);
close.onclick = () => {
  panel.remove();
  text.textContent = "";
};

// The library's frames stay only where there are no others. The console has them all.
function explain(error) {
  const whole = String(error?.message ?? error).replace(INTERNAL_FRAME, "");
  const own = whole.replace(LIBRARY_FRAME, "");
  const message = own.includes('  File "') ? own : whole;
  return NO_MODULE.test(message) ? `${message.trimEnd()}\n${HOW_TO_LIST}\n` : message;
}

function show(error) {
  const message = explain(error);
  const shown = text.textContent;
  const repeated = message.startsWith("Traceback") && shown.includes(message);
  if (repeated || shown.length > MOST_CHARACTERS) return;
  text.append(`${message}\n`);
  if (panel.isConnected) return;
  document.documentElement.append(panel);
  panel.showPopover?.();
  panel.scrollTop = panel.scrollHeight; // A traceback ends with what went wrong.
}

function watchErrors(io) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  document.adoptedStyleSheets.push(sheet);
  const { stderr } = io;
  io.stderr = (error, ...rest) => (show(error), stderr(error, ...rest));
  const showIfPython = (error) => error?.name === "PythonError" && show(error);
  addEventListener("error", ({ error }) => showIfPython(error));
  addEventListener("unhandledrejection", ({ reason }) => showIfPython(reason));
  addEventListener("mizzle:error", (event) => {
    event.preventDefault(); // The panel stands in for the visitors' message.
    show(event.detail);
  });
}

// PyScript runs every script as "<exec>", for which Python keeps no source. Given a name, it does.
// Scripts are known by their text, less the indentation that PyScript takes off.
const names = new Map();
const squeeze = (code) => code.replace(/\s/g, "");
const interpreters = new WeakSet();

function nameOf(script) {
  if (script.hasAttribute("src")) return script.getAttribute("src");
  const scripts = [...document.querySelectorAll("script[type=py], py-script")];
  return `script ${scripts.indexOf(script) + 1} of the page`;
}

function onReady(wrap, script) {
  for (const method of ["run", "runAsync"]) {
    const run = wrap[method];
    wrap[method] = (code, ...rest) => {
      names.set(squeeze(code), nameOf(script));
      return run(code, ...rest);
    };
  }
  const { interpreter, io, config } = wrap;
  if (interpreters.has(interpreter)) return;
  interpreters.add(interpreter);
  for (const method of ["runPython", "runPythonAsync"]) {
    const run = interpreter[method].bind(interpreter);
    interpreter[method] = (code, options) => {
      const filename = names.get(squeeze(code));
      return run(code, filename ? { filename, ...options } : options);
    };
  }
  // A page that turns PyScript's banners off shows its errors in its own way.
  if (!config?.plugins?.includes("!error")) watchErrors(io);
}

window.mizzleFailure?.pyscript.then(({ hooks }) => hooks.main.onReady.add(onReady));
