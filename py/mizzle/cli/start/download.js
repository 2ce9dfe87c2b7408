// Downloads that are checked, and tried again. Pages and workers both start with these.
const PAUSES = [300, 1500]; // milliseconds before each further try

/** The result of `attempt(0)` or, each time that fails, of `attempt(1)` and `attempt(2)`. */
async function retry(attempt) {
  for (let tries = 0; ; tries++) {
    try {
      return await attempt(tries);
    } catch (error) {
      if (tries === PAUSES.length) throw error;
      await new Promise((resume) => setTimeout(resume, PAUSES[tries]));
    }
  }
}

// The interpreter's largest files are published with gzip, under their names and ".bin".
const PACKED = /\/pyodide\/(pyodide\.asm\.(wasm|js)|pyodide-lock\.json|python_stdlib\.zip)(\.bin)?$/;
const published = (href) => href.replace(PACKED, "/pyodide/$1.bin");

const unpack = ({ body }) => new Response(body.pipeThrough(new DecompressionStream("gzip")));

function compile({ body }) {
  const headers = { "content-type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(body, { headers }));
}

/** A host may answer 200 with half of a file, or with a page in its place. */
async function check(response, path) {
  const bytes = await response.arrayBuffer();
  const text = (...range) => new TextDecoder().decode(bytes.slice(...range));
  if (/\.(zip|whl)$/.test(path) && !text(-1024).includes("PK\x05\x06")) {
    throw new Error("The archive is not whole.");
  }
  if (path.endsWith(".py") && /^\s*</.test(text(0, 1024))) {
    throw new Error("The host sent a page in its place.");
  }
}

const compiled = new WeakMap(); // from a response to its WebAssembly module

let interpreterArrived;

/** A whole and unread response. `onResponse` sees each answer as it begins to arrive.
 * Archives wait for the interpreter, and then have the line to themselves while it starts. */
function download(href, onResponse) {
  const begin = () => downloadNow(href, onResponse);
  const whole = interpreterArrived && href.endsWith(".zip") ? interpreterArrived.then(begin) : begin();
  if (href.endsWith(".wasm.bin")) interpreterArrived = whole.catch(() => {});
  return whole;
}

function downloadNow(href, onResponse) {
  const { pathname } = new URL(href);
  // Only the runtime's files are named by their content, and so safe to take from a cache.
  const usual = pathname.includes("/mizzle-runtime/") ? "default" : "no-cache";
  return retry(async (tries) => {
    const response = await ownFetch(href, { cache: tries ? "reload" : usual });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const copy = response.clone();
    onResponse?.(response);
    if (!PACKED.test(pathname)) return check(copy, pathname).then(() => response);
    // Gzip has a check of its own. WebAssembly compiles as it arrives, and is handed over compiled.
    if (!pathname.endsWith(".wasm.bin")) return new Response(await unpack(copy).arrayBuffer());
    compiled.set(response, await compile(unpack(copy)));
    return response;
  }).catch((error) => {
    throw new Error(`${href} could not be downloaded: ${error.message}`);
  });
}

const ownFetch = fetch.bind(globalThis);

/** Answer a plain `fetch` with `take(href)`, where that gives a download, until `isDone()`. */
function handOver(take, isDone) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;

  function earlyFetch(resource, options) {
    const plain = !(resource instanceof Request) && !options?.method;
    const taken = plain && take(published(String(resource)));
    if (isDone() && globalThis.fetch === earlyFetch) globalThis.fetch = fetch;
    return taken || fetch(resource, options);
  }

  async function earlyInstantiate(source, imports, ...rest) {
    const module = compiled.get(await source);
    if (!module) return instantiateStreaming(source, imports, ...rest);
    if (WebAssembly.instantiateStreaming === earlyInstantiate) {
      WebAssembly.instantiateStreaming = instantiateStreaming;
    }
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  }

  globalThis.fetch = earlyFetch;
  WebAssembly.instantiateStreaming = earlyInstantiate;
}

const waiting = new Map(); // from an address to its download, until `fetch` asks for it

function takeWaiting(address) {
  const { href } = Object.assign(document.createElement("a"), { href: address });
  const whole = waiting.get(href);
  waiting.delete(href);
  return whole;
}

/** Start downloads now, and answer `fetch` with them later. Gives the promise of each. */
function preload(hrefs, onResponse) {
  if (hrefs.length && !waiting.size) handOver(takeWaiting, () => !waiting.size);
  return hrefs.map((href) => {
    (globalThis.mizzleBegun ??= new Set()).add(href);
    waiting.set(href, download(href, (got) => onResponse(href, got)));
    return waiting.get(href);
  });
}
