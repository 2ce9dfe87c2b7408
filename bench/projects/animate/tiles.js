// The page that every contestant animates. Each sets `window.go`.
const query = new URLSearchParams(location.search);
const stagger = Number(query.get("stagger") ?? 0);
document.body.style.cssText = "margin: 0; height: 100vh; overflow: hidden; background: #123";
for (let i = 0; i < Number(query.get("count")); i++) {
  const tile = document.body.appendChild(document.createElement("div"));
  tile.className = "tile";
  tile.style.cssText = `position: absolute; width: 14px; height: 14px; background: #9cf;
    left: ${10 + (i % 50) * 20}px; top: ${10 + (Math.floor(i / 50) % 35) * 20}px`;
}
