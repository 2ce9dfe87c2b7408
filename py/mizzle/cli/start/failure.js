// Notices that a page's Python has failed, and says so: to scripts in full, to visitors plainly.
window.mizzleFailure = (() => {
  const STYLE = `
    #mizzle-message {
      all: initial; position: fixed; inset: auto 16px 16px; z-index: 2147483647; margin: auto;
      box-sizing: border-box; display: flex; align-items: start; width: fit-content; max-width: 480px;
      border: 1px solid #ffffff30; border-radius: 12px; background: #1d2230;
      box-shadow: 0 6px 24px #0004; color: #c3c9d9; font: 15px/1.45 system-ui, sans-serif;
    }
    #mizzle-message * { all: unset }
    #mizzle-message p { flex: 1; padding: 13px 4px 14px 18px }
    #mizzle-message strong { display: block; color: #fff; font-weight: 600 }
    #mizzle-message button { width: 44px; font-size: 22px; line-height: 46px; text-align: center; cursor: pointer }
    #mizzle-message button:focus-visible { outline: 2px solid; outline-offset: -6px; border-radius: 12px }`;
  // Browsers report a failed import() in words alone, and each in its own.
  const NOT_DOWNLOADED = /could not be downloaded|dynamically imported module|module script failed/i;
  const root = document.documentElement;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const textOf = (error) => String(error?.message ?? error);
  const parsed = new Promise((resolve) => {
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", resolve);
    else resolve();
  });
  let failed = false;
  let announce;
  const pyscript = new Promise((resolve) => (announce = resolve)); // once the page has imported it

  function show(problem, advice) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    document.adoptedStyleSheets.push(sheet);
    const message = make("div", { id: "mizzle-message", role: "alert", lang: "en" });
    const words = make("p");
    const close = make("button", { textContent: "×", ariaLabel: "Close" });
    close.onclick = () => message.remove();
    words.append(make("strong", { textContent: problem }), advice);
    message.append(words, close);
    root.append(message);
  }

  async function fail(problem, advice, detail = problem, quiet = false) {
    if (failed) return;
    failed = true;
    await parsed; // By then the page's own scripts are listening.
    const mark = () => root.dataset.mizzle === "error" || (root.dataset.mizzle = "error");
    mark();
    // An effect that began before the script stopped would write "running" at its first frame.
    new MutationObserver(mark).observe(root, { attributeFilter: ["data-mizzle"] });
    const event = new CustomEvent("mizzle:error", { detail, cancelable: true });
    const wanted = dispatchEvent(Object.assign(event, { problem, advice }));
    if (wanted && !quiet && root.dataset.mizzleMessage !== "off") show(problem, advice);
  }

  function failDownload(error) {
    if (!failed) console.error(error);
    const advice = "Check your connection and any content blocker, then reload.";
    fail("Part of this page could not be downloaded.", advice, textOf(error));
  }

  function failScript(error, quiet) {
    const detail = textOf(error);
    if (NOT_DOWNLOADED.test(detail.trim().split("\n").pop())) failDownload(error);
    else fail("Part of this page stopped on an error.", "Reload to try again.", detail, quiet);
  }

  // PyScript catches a script's exception and only logs it. Pyodide's frames tell it from a handler's.
  const stopsScript = (error) => error?.type !== "SystemExit" && /\/_pyodide\/_base\.py/.test(error?.message);

  function watchScripts({ hooks }) {
    window.mizzleFailure.hasPyScript = true;
    announce({ hooks });
    const watched = new WeakSet();
    hooks.main.onReady.add(({ io, interpreter, config }) => {
      if (watched.has(interpreter)) return;
      watched.add(interpreter);
      const { stderr } = io;
      io.stderr = (error, ...rest) => {
        // A page that turns PyScript's banners off shows its errors in its own way.
        if (stopsScript(error)) failScript(error, config?.plugins?.includes("!error"));
        else if (error?.name === "FetchError") failDownload(error);
        return stderr(error, ...rest);
      };
    });
    // This runs in the worker, from its text. There the type is "py" only if a tag started it.
    const inWorker = `({ io, type }, worker) => {
      const { stderr } = io;
      io.stderr = (error) => {
        if (type === "py" && (${stopsScript})(error)) worker.postMessage(new Error(error.message));
        else stderr(error);
      };
    }`;
    hooks.worker.onReady.add(Function(`return ${inWorker}`)());
    hooks.main.onWorker.add((_, worker) =>
      worker.ready.catch((error) => {
        const tag = [...document.querySelectorAll("[worker]")].find((tag) => tag.xworker === worker);
        if (tag) failScript(error, tag.getAttribute("config")?.includes('"!error"'));
      }),
    );
  }

  // Until Python is ready, a rejection is a failure if it is PyScript's, and not another script's.
  function watchStart() {
    let stage = "";
    function onRejection({ reason }) {
      const trace = reason instanceof DOMException ? "" : `${reason?.message} ${reason?.stack}`;
      const ours = /\/(@?pyscript|pyscrip%74|pyodide)\/|^Importing a module script failed/.test(trace);
      if (ours || /Loading (Storage|JS modules)/.test(stage)) failScript(reason);
    }
    addEventListener("py:progress", ({ detail }) => (stage = detail));
    addEventListener("unhandledrejection", onRejection);
    addEventListener("py:ready", () => removeEventListener("unhandledrejection", onRejection), true);
  }

  if (location.protocol === "file:") {
    fail(
      "This page was opened as a file, and browsers only load Python from a web server.",
      "In its folder, run “python3 -m http.server”. Then open http://localhost:8000.",
    );
  } else if (typeof WebAssembly !== "object") {
    fail(
      "This browser has no WebAssembly, which Python needs.",
      "Use a current Safari, Chrome or Firefox. In Lockdown Mode or a strict security mode, allow this site, then reload.",
    );
  } else {
    watchStart();
  }
  return { canStart: !failed, parsed, pyscript, failDownload, failScript, watchScripts };
})();
