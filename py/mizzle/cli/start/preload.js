// Starts every download that Python needs at once, and hands each over when it is asked for.
// <link rel="preload"> cannot do this: WebKit downloads such a file again for fetch().
// It runs after failure.js, download.js and waiting.js, as one script.
const { failDownload } = window.mizzleFailure;
const all = (selector) => [...document.querySelectorAll(selector)];
const ignore = () => {};

function preloadLinks() {
  const links = all("link[rel=mizzle-preload]");
  const count = progress(links.reduce((sum, link) => sum + Number(link.dataset.bytes), 0));
  const answered = new Map();
  const wholes = preload(links.map(({ href }) => href), (href, response) => {
    count(href, response);
    answered.get(href)(response);
  });
  links.forEach((link, k) => {
    // A page's own script may clone the response from the link.
    link.download = new Promise((resolve, reject) => {
      answered.set(link.href, resolve);
      wholes[k].catch((error) => (failDownload(error), reject(error)));
    });
    link.download.catch(ignore);
  });
  addEventListener("py:ready", () => links.forEach((link) => delete link.download), true);
}

/** A page that knows which module it will load first says so, and need not wait for Python to ask. */
function preloadOnRequest() {
  const later = JSON.parse(document.currentScript.dataset.later ?? "{}");
  addEventListener("mizzle:preload", ({ detail }) => {
    const hrefs = (later[detail] ?? []).map((href) => new URL(href, document.baseURI).href);
    const fresh = hrefs.filter((href) => !globalThis.mizzleBegun?.has(href));
    for (const whole of preload(fresh, ignore)) whole.catch(ignore); // `mizzle.load` reports it.
  });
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
    if (window.mizzleFailure.hasPyScript) return; // The browser tried again by itself.
    // A page that imports PyScript from a module of its own has lost that module too.
    if (loader()) retry(importAgain).catch(failDownload);
    else failDownload(`${broken} could not be downloaded.`);
  }
  document.addEventListener("error", onError, true);
  addEventListener("error", onError);
}

if (window.mizzleFailure.canStart) {
  preloadLinks();
  preloadOnRequest();
  retryPyScript();
}

const reveal = holdEntrance();
for (const type of ["py:done", "mizzle:error"]) addEventListener(type, reveal, true);
