// The page that every contestant animates: a text to split, or tiles to flip. Each sets `window.go`.
const query = new URLSearchParams(location.search);
const [work, count] = [query.get("work"), Number(query.get("count"))];
document.body.style.cssText = "margin: 0; height: 100vh; overflow: hidden; background: #123; color: #9cf";
const holder = document.body.appendChild(document.createElement("div"));
holder.id = "holder";

if (work === "split") {
  const words = ["rainy", "misty", "cloud", "storm", "sleet", "gusty", "frost"];
  holder.style.cssText = "margin: 20px; font: 16px/22px serif";
  holder.textContent = Array.from({ length: Math.ceil(count / 5) }, (_, i) => words[i % 7]).join(" ");
} else {
  holder.style.cssText = "display: grid; grid-template-columns: repeat(77, 14px); gap: 2px; margin: 20px";
  for (let i = 0; i < count; i++) {
    const tile = holder.appendChild(document.createElement("div"));
    tile.className = "tile";
    tile.style.cssText = `width: 14px; height: 14px; background: hsl(${(360 * i) / count} 80% 70%)`;
  }
}

/** The same shuffle for everyone, in which no tile keeps its place. */
window.shuffle = () => {
  const tiles = [...holder.children];
  for (let i = tiles.length - 1, seed = 1; i > 0; i--) {
    seed = (seed * 48271) % 2147483647;
    const other = seed % i;
    [tiles[i], tiles[other]] = [tiles[other], tiles[i]];
  }
  holder.append(...tiles);
};

/** The elements that should move: the tiles, or the innermost ones that hold one letter. */
window.movers = () => work === "flip" ? [...holder.children] : [...holder.querySelectorAll("*")]
  .filter((each) => !each.childElementCount && each.textContent.trim().length === 1);
