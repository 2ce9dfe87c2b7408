// The page that every contestant animates. Each sets `window.go`.
const query = new URLSearchParams(location.search);
document.body.style.cssText = "margin: 0; height: 100vh; overflow: hidden; background: #123";
for (let i = 0; i < Number(query.get("count")); i++) {
  const tile = document.body.appendChild(document.createElement("div"));
  tile.className = "tile";
  tile.style.cssText = `position: absolute; width: 14px; height: 14px; background: #9cf;
    left: ${10 + (i % 50) * 20}px; top: ${10 + (Math.floor(i / 50) % 35) * 20}px`;
}

// What the suite reads, to see that each contestant does the same.
const matrix = (element) => new DOMMatrix(getComputedStyle(element).transform);
const colour = (element) => getComputedStyle(element).backgroundColor.match(/[\d.]+/g).map(Number);
window.gauges = {
  x: (element) => matrix(element).e,
  y: (element) => matrix(element).f,
  turn: (element) => Math.abs(Math.atan2(matrix(element).b, matrix(element).a)) * 180 / Math.PI,
  red: (element) => colour(element)[0],
  blue: (element) => colour(element)[2],
};
