// What cannot be Python because Python is not there yet: the progress bar, and a plain message
// when starting fails. Everything here is undone once the first frame is drawn.
(() => {
  "use strict";

  // A built site states its sizes. A plain clone gets the pinned Pyodide, which is about this big.
  const USUAL_BYTES = 12.2e6;
  // The page's own modules are asked for only after the interpreter has started.
  const LATE_BYTES = 0.6e6;
  const STALL_MILLISECONDS = 20000;
  const FADE_MILLISECONDS = 750;

  const root = document.documentElement;
  const [cover, bar, status, failure] = ["loading", "progress", "status", "failure"].map((id) =>
    document.getElementById(id),
  );
  const undo = [];
  let settled = false;
  let stall;

  function settle() {
    settled = true;
    clearTimeout(stall);
    for (const step of undo.splice(0)) step();
  }

  function fail(problem, advice, detail) {
    if (settled) return;
    settle();
    root.dataset.mizzle = "error";
    cover.classList.add("failed");
    bar.hidden = status.hidden = true;
    for (const [tag, text] of [["p", problem], ["p", advice], ["pre", detail]]) {
      if (text) failure.appendChild(document.createElement(tag)).textContent = text;
    }
  }

  function failDownload(detail) {
    fail(
      "Part of this page could not be downloaded.",
      "Check your connection and any content blocker, then reload. If the site is yours, check that this file is on the server.",
      detail,
    );
  }

  function failStart(error) {
    const detail = String(error?.message ?? error);
    // Browsers report a failed import() in words alone, and each in its own.
    if (/dynamically imported module|module script failed/i.test(detail)) failDownload(detail);
    else fail("Python could not start this page.", "Reload to try again. If it happens again, report this:", detail);
  }

  /** Replace `owner[name]` until the page has started or failed. */
  function intercept(owner, name, replacement) {
    const original = owner[name];
    owner[name] = (...args) => replacement(original.bind(owner), ...args);
    undo.push(() => (owner[name] = original));
  }

  function listen(type, listener) {
    addEventListener(type, listener, true);
    undo.push(() => removeEventListener(type, listener, true));
  }

  function showProgress(received, total) {
    if (settled) return;
    const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
    bar.value = Math.min(1, received / total);
    const text =
      total - received > LATE_BYTES
        ? `Fetching Python · ${megabytes(received)} of ${megabytes(total)} MB`
        : "Starting Python";
    if (status.textContent !== text) status.textContent = text;
    clearTimeout(stall);
    stall = setTimeout(() => {
      status.textContent = "Still waiting. Check your connection, or reload.";
    }, STALL_MILLISECONDS);
  }

  function watchDownloads() {
    const links = [...document.querySelectorAll("link[as=fetch][data-bytes]")];
    const total = links.reduce((sum, link) => sum + Number(link.dataset.bytes), 0) || USUAL_BYTES;
    let received = 0;

    async function count(response) {
      const reader = response.body.getReader();
      for (let chunk; !(chunk = await reader.read()).done; ) {
        showProgress((received += chunk.value.length), total);
      }
    }

    function follow(download, address) {
      download
        .then((response) => {
          if (!response.ok) throw new Error(`HTTP ${response.status}`);
          // The caller keeps the browser's own response, so WebAssembly still compiles as it arrives.
          return count(response.clone());
        })
        .catch((error) => failDownload(`${address}\n${error.message}`));
    }

    // A built site has begun its downloads already. A plain clone makes them through fetch.
    const begun = links.filter((link) => link.download);
    for (const link of begun) follow(link.download, link.href);
    if (!begun.length) {
      intercept(window, "fetch", (fetch, resource, options) => {
        const download = fetch(resource, options);
        follow(download, resource.url ?? resource);
        return download;
      });
    }
    bar.hidden = false;
    showProgress(0, total);
  }

  function watchErrors() {
    listen("error", ({ target, error, message }) => {
      if (target === window) failStart(error ?? message);
      else if (target.localName === "script") failDownload(target.src);
    });
    listen("unhandledrejection", ({ reason }) => failStart(reason));
    listen("mizzle:error", ({ detail }) => failStart(detail));

    // Pyodide only warns when its WebAssembly is bad, and then waits for ever.
    intercept(WebAssembly, "instantiateStreaming", (instantiate, ...args) => {
      const instance = instantiate(...args);
      instance.catch((error) =>
        fail(
          "Python’s WebAssembly could not be loaded.",
          "Reload, or update your browser. If the site is yours, check that .wasm files are served whole, as application/wasm.",
          error.message,
        ),
      );
      return instance;
    });

    // PyScript catches an exception in main.py and only logs it.
    intercept(console, "error", (log, ...args) => {
      log(...args);
      if (args[0]?.name === "PythonError") failStart(args[0]);
    });

    // When it cannot read its configuration, it adds a banner and gives up.
    const banners = new MutationObserver(() => {
      const banner = document.querySelector(".py-error");
      if (banner) failStart(banner.textContent);
    });
    banners.observe(document.body, { childList: true });
    undo.push(() => banners.disconnect());
  }

  function arrived(link) {
    try {
      return link.sheet.cssRules.length > 0;
    } catch {
      return false;
    }
  }

  function handOverWhenRunning() {
    const running = new MutationObserver(() => {
      if (root.dataset.mizzle !== "running") return;
      performance.mark("mizzle:running");
      running.disconnect();
      settle();
      cover.classList.remove("failed");
      setTimeout(() => cover.remove(), FADE_MILLISECONDS);
    });
    running.observe(root, { attributeFilter: ["data-mizzle"] });

    // A style sheet can fail before this script runs. Python would start, but on a broken page.
    listen("load", () => {
      const lost = [...document.querySelectorAll("link[rel=stylesheet]")].find((link) => !arrived(link));
      if (!lost) return;
      running.disconnect();
      failDownload(lost.href);
    });
  }

  if (location.protocol === "file:") {
    fail(
      "This page was opened as a file, and browsers only load Python from a web server.",
      "In this page’s folder, run the command below. Then open http://localhost:8000.",
      "python3 -m http.server",
    );
  } else if (typeof WebAssembly !== "object") {
    fail(
      "This browser has no WebAssembly, which Python needs.",
      "Use a current Safari, Chrome or Firefox. In Lockdown Mode or a strict security mode, allow this site, then reload.",
    );
  } else {
    watchDownloads();
    watchErrors();
    handOverWhenRunning();
  }
})();
