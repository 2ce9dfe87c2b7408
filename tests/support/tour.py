"""JavaScript for visiting every scene in one page, so that Python starts once."""

WATCH = """
window.mizzleClock = {};
window.faults = [];
addEventListener('error', event => faults.push(event.message));
addEventListener('unhandledrejection', event => faults.push(String(event.reason)));
addEventListener('mizzle:error', event => faults.push(String(event.detail)));
console.error = (...words) => faults.push(words.join(' '));
"""

# Two scenes stand still until they are asked, and one fetches its editor.
SHOW = """async name => {
  history.pushState(null, '', `?scene=${name}&seed=1`);
  dispatchEvent(new PopStateEvent('popstate'));
  do await new Promise(requestAnimationFrame);
  while (document.querySelector('#stage').textContent.includes('Fetching'));
  const opener = {shatter: 'Shatter', sudoku: 'Demo'}[name];
  if (opener) [...document.querySelectorAll('button')].find(b => b.textContent === opener).click();
}"""

# Observers report a new size between frames, so real frames come before the driven ones.
RUN = """async seconds => {
  for (let k = 0; k < 2; k++) await new Promise(requestAnimationFrame);
  mizzleClock.advance?.(seconds, 20);
}"""

FAULTS = """() => [...faults.splice(0), document.querySelector('#notice-text').textContent]
  .filter(Boolean)"""
