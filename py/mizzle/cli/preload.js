// Starts every download that Python needs at once, and hands each over when it is asked for.
// <link rel="preload"> cannot do this: WebKit downloads such a file again for fetch().
(() => {
  if (typeof WebAssembly !== "object") return;
  const PREFETCH_MILLISECONDS = 3000;
  const { fetch } = window;
  const { instantiateStreaming } = WebAssembly;
  const downloads = new Map();
  const modules = new Map();
  const ignore = () => {}; // whoever takes a failed download reports it

  for (const link of document.querySelectorAll("link[rel=mizzle-preload]")) {
    const { href } = link;
    const download = (link.download = fetch(href)); // A progress bar may clone it from there.
    download.catch(ignore);
    downloads.set(href, link);
    if (!href.endsWith(".wasm")) continue;
    const module = WebAssembly.compileStreaming(download.then((response) => response.clone()));
    modules.set(href, module.catch(ignore));
  }

  // Each stand-in steps down when it has nothing left to hand over.
  function earlyFetch(resource, options) {
    const plain = !(resource instanceof Request) && !options?.method;
    const href = plain && Object.assign(document.createElement("a"), { href: resource }).href;
    const link = downloads.get(href) ?? {};
    const { download } = link;
    delete link.download;
    downloads.delete(href);
    if (!downloads.size && window.fetch === earlyFetch) window.fetch = fetch;
    return download ?? fetch(resource, options);
  }

  async function earlyInstantiate(source, imports, ...rest) {
    const { url } = await source;
    const module = await modules.get(url);
    if (modules.delete(url) && WebAssembly.instantiateStreaming === earlyInstantiate) {
      WebAssembly.instantiateStreaming = instantiateStreaming;
    }
    if (!module) return instantiateStreaming(source, imports, ...rest);
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  }

  // What Python might ask for later goes into the browser's cache, once the page is under way.
  const prefetch = ({ href }) => fetch(href, { priority: "low" }).then((got) => got.blob());
  for (const link of document.querySelectorAll("link[rel=mizzle-prefetch]")) {
    const soon = () => setTimeout(() => prefetch(link).catch(ignore), PREFETCH_MILLISECONDS);
    addEventListener("py:ready", soon, { once: true, capture: true });
  }

  window.fetch = earlyFetch;
  WebAssembly.instantiateStreaming = earlyInstantiate;
})();
