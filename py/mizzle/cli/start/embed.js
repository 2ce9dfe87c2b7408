// The script of `mizzle embed`: waits for its moment, starts Python or joins one, and runs.
// It runs after EMBED (py/mizzle/cli/embed.py), download.js and waiting.js, as one script.
const tag = document.currentScript;
const { when = EMBED.when, on = EMBED.on } = tag.dataset;
const address = (name) => new URL(name, tag.src).href;

// Embeds from the same version of Mizzle share a Python, with PyScript if any of them imports it.
const shared = ((window.mizzleEmbeds ??= {})[EMBED.version] ??= { modules: {} });
shared.usesPyScript ||= EMBED.usesPyScript;

const MOMENTS = {
  load: (start) => start(),
  idle(start) {
    const soon = () => (window.requestIdleCallback ?? setTimeout)(start);
    if (document.readyState === "complete") soon();
    else addEventListener("load", soon);
  },
  visible(start) {
    if (!on) throw new Error('data-when="visible" needs a selector in data-on.');
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && (observer.disconnect(), start()),
      { rootMargin: "50%" },
    );
    for (const element of document.querySelectorAll(on)) observer.observe(element);
  },
  click(start) {
    if (on) document.querySelector(on); // A bad selector fails now, and not at every click.
    function onClick({ target }) {
      if (on && !target.closest?.(on)) return;
      removeEventListener("click", onClick, true);
      start();
    }
    addEventListener("click", onClick, true);
  },
};

/** After the page's deferred scripts too, since other embeds are among them. */
function parsed() {
  const [navigation] = performance.getEntriesByType("navigation");
  if (document.readyState === "complete" || navigation?.domContentLoadedEventStart) return;
  return new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
}

async function startPyScript() {
  const script = Object.assign(document.createElement("script"), { type: "py", text: "pass" });
  const files = { [address(EMBED.archive)]: "./*" };
  const config = { interpreter: address(EMBED.interpreter), files, plugins: EMBED.plugins };
  script.setAttribute("config", JSON.stringify(config));
  const done = new Promise((resolve) => script.addEventListener("py:done", resolve));
  document.body.append(script);
  const { hooks } = await import(address(EMBED.pyscript));
  const { interpreter } = await new Promise((resolve) => hooks.main.onReady.add(resolve));
  await done;
  return interpreter;
}

async function startPython(count) {
  const names = [...EMBED.runtime, ...(shared.usesPyScript ? [EMBED.archive] : [])];
  const downloads = preload(names.map(address), count);
  const loader = retry((tries) => import(address(EMBED.interpreter) + (tries ? `?${tries}` : "")));
  const started = shared.usesPyScript ? startPyScript() : loader.then((it) => it.loadPyodide());
  return (await Promise.all([started, loader, ...downloads]))[0];
}

async function run() {
  for (const [path, digest] of Object.entries(EMBED.modules)) {
    if ((shared.modules[path] ??= digest) === digest) continue;
    throw new Error(`Two embeds on this page have different modules named ${path}. Rename one.`);
  }
  const kind = shared.usesPyScript ? "pyscript" : "pyodide";
  const isFirst = !shared[kind];
  const count = isFirst ? progress(Object.values(EMBED.sizes).reduce((a, b) => a + b)) : () => {};
  async function bytesOf(name) {
    const response = await download(address(name), (got) => count(address(name), got));
    return new Uint8Array(await response.arrayBuffer());
  }

  const [python, archive, stdlib] = await Promise.all([
    (shared[kind] ??= startPython(count)),
    isFirst && shared.usesPyScript ? null : bytesOf(EMBED.archive),
    EMBED.stdlib && bytesOf(EMBED.stdlib.file),
  ]);
  if (stdlib) python.FS.writeFile(EMBED.stdlib.path, stdlib);
  if (archive) python.pyimport("mizzle_later").unpack(python.toPy(archive));
  if (EMBED.packages.length) {
    const problems = [];
    const packages = EMBED.packages.map((entry) => (entry.endsWith(".whl") ? address(entry) : entry));
    await python.loadPackage(packages, { errorCallback: (text) => problems.push(text) });
    if (problems.length) throw new Error(problems.join("\n"));
  }
  tag.dataset.state = "running";
  const globals = python.toPy({ __name__: "__main__" });
  await python.runPythonAsync(EMBED.code, { globals, filename: EMBED.name });
}

async function main() {
  const reveal = holdEntrance();
  if (when !== "load") reveal();
  try {
    if (!Object.hasOwn(MOMENTS, when)) {
      throw new Error(`data-when must be one of ${Object.keys(MOMENTS).join(", ")}, not "${when}".`);
    }
    await parsed();
    tag.dataset.state = "waiting";
    await new Promise(MOMENTS[when]);
    tag.dataset.state = "loading";
    await run();
  } catch (error) {
    if (error.type === "SystemExit") return;
    tag.dataset.state = "error";
    console.error(error);
    dispatchEvent(new CustomEvent("mizzle:error", { detail: error.message }));
  } finally {
    reveal();
  }
}

main();
