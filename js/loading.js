// What cannot be Python because Python is not there yet: the progress bar, and the panel that
// shows a failure to start. Everything here is undone once the first frame is drawn.
(() => {
  "use strict";

  // A built site states its sizes. A plain clone gets the pinned Pyodide, which is about this big.
  const USUAL_BYTES = 12.2e6;
  // A plain clone's own modules are asked for only after the interpreter has started.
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

  function showFailure({ problem, advice }) {
    settle();
    cover.classList.add("failed");
    bar.hidden = status.hidden = true;
    for (const text of [problem, advice]) {
      failure.appendChild(document.createElement("p")).textContent = text;
    }
  }

  // A built site has the script that notices failures. A plain clone takes it from the source.
  const isBuilt = "mizzleFailure" in window;
  const failures = new Promise((resolve) => {
    if (isBuilt) return resolve(window.mizzleFailure);
    const script = document.head.appendChild(document.createElement("script"));
    script.onload = () => resolve(window.mizzleFailure);
    script.src = "py/mizzle/cli/start/failure.js";
  });
  const failDownload = async (error) => settled || (await failures).failDownload(error);
  const failScript = async (error) => settled || (await failures).failScript(error);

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
      total - received > (isBuilt ? 0 : LATE_BYTES)
        ? `Fetching Python · ${megabytes(received)} of ${megabytes(total)} MB`
        : "Starting Python";
    if (status.textContent !== text) status.textContent = text;
    clearTimeout(stall);
    stall = setTimeout(() => {
      status.textContent = "Still waiting. Check your connection, or reload.";
    }, STALL_MILLISECONDS);
  }

  function watchDownloads() {
    let received = 0;

    async function count(response) {
      const reader = response.body.getReader();
      for (let chunk; !(chunk = await reader.read()).done; ) {
        showProgress((received += chunk.value.length), USUAL_BYTES);
      }
    }

    async function follow(download) {
      const response = await download;
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      // The caller keeps the browser's own response, so WebAssembly still compiles as it arrives.
      await count(response.clone());
    }

    // A built site counts its own downloads, and tries them again. A plain clone uses fetch, once.
    if (isBuilt) {
      listen("mizzle:progress", ({ detail }) => showProgress(detail.received, detail.total));
    } else {
      showProgress(0, USUAL_BYTES);
      intercept(window, "fetch", (fetch, resource, options) => {
        const download = fetch(resource, options);
        follow(download).catch((error) => failDownload(`${resource.url ?? resource}: ${error}`));
        return download;
      });
    }
    bar.hidden = false;
  }

  function watchErrors() {
    listen("mizzle:error", (event) => (event.problem ? showFailure(event) : failScript(event.detail)));
    if (isBuilt) return;
    const core = document.querySelector("script[src$='/core.js']").src;
    Promise.all([failures, import(core)]).then(([own, pyscript]) => own.watchScripts(pyscript), () => {});
    listen("error", ({ target }) => target.localName === "script" && failDownload(target.src));

    // Pyodide only warns when its WebAssembly is bad, and then waits for ever.
    intercept(WebAssembly, "instantiateStreaming", (instantiate, ...args) => {
      const instance = instantiate(...args);
      instance.catch(failDownload);
      return instance;
    });

    // When PyScript cannot read its configuration, it adds a banner and gives up.
    const banners = new MutationObserver(() => {
      const banner = document.querySelector(".py-error");
      if (banner) failScript(banner.textContent);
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

  /** The first scene downloads beside Python. A wrong guess only leaves the shell to fetch it. */
  function preloadScene() {
    const module = `gallery.scenes.${new URLSearchParams(location.search).get("scene") ?? "rain"}`;
    for (const detail of [module, `${module}.scene`]) {
      dispatchEvent(new CustomEvent("mizzle:preload", { detail }));
    }
  }

  preloadScene();
  watchDownloads();
  watchErrors();
  handOverWhenRunning();
})();
