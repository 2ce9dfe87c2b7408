"""JavaScript for visiting every scene in one page, so that Python starts once."""

LISTEN = """
window.faults = [];
addEventListener('error', event => faults.push(event.message));
addEventListener('unhandledrejection', event => faults.push(String(event.reason)));
addEventListener('mizzle:error', event => faults.push(String(event.detail)));
console.error = (...words) => faults.push(words.join(' '));
"""
WATCH = "window.mizzleClock = {};" + LISTEN

# Goes to a query, as Back and Forward do. A scene's files are fetched, and one's editor too.
GO = """async query => {
  history.pushState(null, '', `?${query}`);
  dispatchEvent(new PopStateEvent('popstate'));
  const stage = document.querySelector('#stage');
  do await new Promise(requestAnimationFrame);
  while (stage.ariaBusy === 'true' || stage.textContent.includes('Fetching'));
}"""

# Two scenes stand still until they are asked.
OPENERS = {"shatter": "Shatter", "sudoku": "Demo"}
SHOW = """async name => {
  await (GO)(`scene=${name}&seed=1`);
  const opener = OPENERS[name];
  if (opener) [...document.querySelectorAll('button')].find(b => b.textContent === opener).click();
}""".replace("GO", GO).replace("OPENERS", f"({OPENERS})")

# Observers report a new size between frames, so real frames come before the driven ones.
RUN = """async seconds => {
  for (let k = 0; k < 2; k++) await new Promise(requestAnimationFrame);
  mizzleClock.advance?.(seconds, 20);
}"""

FAULTS = """() => [...faults.splice(0), document.querySelector('#notice-text').textContent]
  .filter(Boolean)"""
