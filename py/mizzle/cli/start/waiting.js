// What a page shows while Python is on its way: progress, and content that waits for its entrance.
const PROGRESS = "[data-mizzle-progress]";
const ENTRANCE = "data-mizzle-entrance";
const PATIENCE = 1200; // milliseconds for which content may stay hidden

function whenParsed(callback) {
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", callback);
  else callback();
}

/** Gives `count(href, response)`, which adds a download to the progress as its bytes arrive. */
function progress(total) {
  const counted = new Map(); // A download that is tried again counts once.

  function show() {
    const received = Math.min(total, [...counted.values()].reduce((sum, bytes) => sum + bytes, 0));
    for (const element of document.querySelectorAll(PROGRESS)) {
      if (element.localName === "progress") element.value = (element.max * received) / total;
      element.style.setProperty("--mizzle-progress", received / total);
      element.dataset.mizzleProgress = received < total ? "loading" : "done";
    }
    dispatchEvent(new CustomEvent("mizzle:progress", { detail: { received, total } }));
  }

  async function read(href, reader) {
    for (let bytes = 0, chunk; !(chunk = await reader.read()).done; show()) {
      counted.set(href, Math.max((bytes += chunk.value.length), counted.get(href) ?? 0));
    }
  }

  if (total) addEventListener("DOMContentLoaded", show);
  return (href, response) => void read(href, response.clone().body.getReader()).catch(() => {});
}

/** Hide the marked content, and give the function that shows it. Content that shows loses its
 * mark, so a script that comes late finds nothing to bring in, and nothing flashes. */
function holdEntrance() {
  const sheet = new CSSStyleSheet();
  let shown = false;

  function reveal() {
    if (shown) return;
    shown = true;
    sheet.replaceSync("");
    whenParsed(() => {
      document.adoptedStyleSheets = document.adoptedStyleSheets.filter((each) => each !== sheet);
      for (const element of document.querySelectorAll(`[${ENTRANCE}]`)) element.removeAttribute(ENTRANCE);
    });
  }

  const isPainted = performance.getEntriesByType("paint").length > 0;
  if (isPainted || matchMedia("(prefers-reduced-motion: reduce)").matches) {
    reveal();
  } else {
    sheet.replaceSync(`[${ENTRANCE}] { visibility: hidden }`);
    document.adoptedStyleSheets.push(sheet);
    setTimeout(reveal, PATIENCE);
  }
  return reveal;
}
