// Starts every download that Python needs at once, and hands each over when it is asked for.
// <link rel="preload"> cannot do this: WebKit downloads such a file again for fetch().
// It runs after failure.js and download.js, as one script.
const PREFETCH_MILLISECONDS = 3000;
const { failDownload } = window.mizzleFailure;
const all = (selector) => [...document.querySelectorAll(selector)];
const ignore = () => {};

function preload() {
  const waiting = new Map();
  for (const link of all("link[rel=mizzle-preload]")) {
    // A progress bar may clone the response from the link.
    link.download = new Promise((onResponse, reject) => {
      const whole = download(link.href, onResponse);
      whole.catch((error) => (failDownload(error), reject(error)));
      waiting.set(link.href, { link, whole });
    });
    link.download.catch(ignore);
  }

  function take(address) {
    const { href } = Object.assign(document.createElement("a"), { href: address });
    const { link, whole } = waiting.get(href) ?? {};
    if (waiting.delete(href)) delete link.download;
    return whole;
  }
  if (waiting.size) handOver(take, () => !waiting.size);
}

// What Python might ask for later goes into the browser's cache, once the page is under way.
function prefetch() {
  for (const { href } of all("link[rel=mizzle-prefetch]")) {
    const get = () => ownFetch(href, { priority: "low" }).then((got) => got.blob()).catch(ignore);
    const soon = () => setTimeout(get, PREFETCH_MILLISECONDS);
    addEventListener("py:ready", soon, { once: true, capture: true });
  }
}

// A browser keeps a failed module for as long as the page is open, and a query would not reach
// the modules that it imports. With a letter of their folder escaped, they all have new addresses.
function retryPyScript() {
  const CORE = /\/pyscript\/core[^/]*\.js$/;
  const SPELLINGS = ["%70yscript", "p%79script", "py%73cript"];
  const loader = () => all("script[src]").find(({ src }) => CORE.test(src));
  let begun = false;

  async function importAgain(tries) {
    const respell = (href) => href.replace(/pyscript(?=\/[^/]*$)/, SPELLINGS[tries]);
    const core = loader().src;
    const files = [core, ...all("link[rel=modulepreload]").map(({ href }) => href)];
    const refresh = async (href) => (await ownFetch(href, { cache: "reload" })).blob();
    const stale = files.filter((href) => CORE.test(href)).flatMap((href) => [href, respell(href)]);
    await Promise.allSettled(stale.map(refresh));
    await import(respell(core));
  }

  async function onError({ target, filename, error }) {
    const broken = error instanceof SyntaxError ? filename : target.src ?? target.href;
    if (begun || !CORE.test(broken)) return;
    begun = true;
    await window.mizzleFailure.parsed;
    if (window[Symbol.for("@pyscript/core")]) return; // The browser tried again by itself.
    // A page that imports PyScript from a module of its own has lost that module too.
    if (loader()) retry(importAgain).catch(failDownload);
    else failDownload(`${broken} could not be downloaded.`);
  }
  document.addEventListener("error", onError, true);
  addEventListener("error", onError);
}

if (window.mizzleFailure.canStart) {
  preload();
  prefetch();
  retryPyScript();
}
