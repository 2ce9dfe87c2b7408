// Starts every download that Python needs at once, and hands each over when it is asked for.
// <link rel="preload"> cannot do this: WebKit downloads such a file again for fetch().
(() => {
  if (typeof WebAssembly !== "object") return;
  const { fetch } = window;
  const { instantiateStreaming } = WebAssembly;
  const downloads = new Map();
  const modules = new Map();
  const ignore = () => {}; // whoever takes a failed download reports it

  for (const { href } of document.querySelectorAll("link[rel=mizzle-preload]")) {
    const download = fetch(href);
    download.catch(ignore);
    downloads.set(href, download);
    if (!href.endsWith(".wasm")) continue;
    const module = WebAssembly.compileStreaming(download.then((response) => response.clone()));
    module.catch(ignore);
    modules.set(href, module);
  }

  function take(store, key) {
    const value = store.get(key);
    store.delete(key);
    return value;
  }

  window.fetch = (resource, options) => {
    const plain = downloads.size && !(resource instanceof Request) && !options?.method;
    const href = plain && Object.assign(document.createElement("a"), { href: resource }).href;
    return take(downloads, href) ?? fetch(resource, options);
  };

  WebAssembly.instantiateStreaming = async (source, ...rest) => {
    const module = await take(modules, (await source).url);
    if (!module) return instantiateStreaming(source, ...rest);
    return { module, instance: await WebAssembly.instantiate(module, rest[0]) };
  };
})();
