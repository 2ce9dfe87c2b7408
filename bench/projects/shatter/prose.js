// The page that both contestants drop: `?words=` words, set to fill the top half of the viewport.
const count = Number(new URLSearchParams(location.search).get("words") ?? 300);
const stones = "every stone in a dry wall is falling slowly and has been stopped by two others".split(" ");
const prose = document.body.appendChild(document.createElement("main"));
prose.textContent = Array.from({ length: count }, (_, i) => stones[(i * 7) % stones.length]).join(" ");
prose.style.cssText = `padding: 20px; font: ${Math.min(20, Math.floor(370 / Math.sqrt(count)))}px/1.4 Georgia, serif`;
document.body.style.cssText = "margin: 0; background: #123; color: #9cf";

// With `?adopted`, each word is an element of its own.
const adopted = location.search.includes("adopted");
if (adopted) {
  const piece = (word) => `<span class="mizzle-piece" style="display: inline-block; position: static; line-height: 1">${word}</span>`;
  prose.innerHTML = prose.textContent.split(" ").map(piece).join(" ");
  document.documentElement.style.overflow = "hidden";
}
