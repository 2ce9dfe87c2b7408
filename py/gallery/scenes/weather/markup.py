"""The page that the weather falls on. It knows nothing of Mizzle."""

MARKUP = """<div class="inn"><div class="scroll" tabindex="-1" data-keys><div class="sheet">
  <header>
    <div>
      <p class="label">An inn at the top of the pass</p>
      <h2><span>The</span> <span>Snowed</span> <span>Inn</span></h2>
    </div>
    <div class="offer">
      <button type="button" data-burst="paper">Book a room</button>
      <p>Nine beds, one stove, and no hurry.</p>
    </div>
  </header>
  <section>
    <article>
      <h3>Breakfast</h3>
      <p>The bread is out at six. If the road is shut, it is out again at ten.</p>
      <button type="button" data-burst="buns">Ring the kitchen</button>
    </article>
    <article>
      <h3>The attic</h3>
      <p>A skylight over the pillow, and on clear nights more stars than you can use.</p>
      <button type="button" data-burst="stars">Open the skylight</button>
    </article>
    <article>
      <h3>The cable car</h3>
      <p>It leaves on the hour, or when the driver has finished her soup.</p>
      <button type="button" data-burst="tickets">Take a ticket</button>
    </article>
  </section>
  <template id="ticket"><div class="ticket"><b>Admit one</b> up &amp; down</div></template>
</div></div></div>"""

STYLE = """
.inn {
  position: absolute; inset: 0;
  border-bottom: 1px solid var(--rule);
  background: linear-gradient(#0b1226, #17264d);
}
.inn .scroll { position: absolute; inset: 0; display: grid; overflow: hidden auto; outline: 0; }
.inn .sheet {
  box-sizing: border-box; width: min(100%, 68rem); margin: auto;
  padding: 44px var(--right) 28px var(--left); color: var(--ink);
}
.inn header {
  display: flex; flex-wrap: wrap; gap: 34px 40px; align-items: end; justify-content: space-between;
}
.inn header .label { margin-bottom: 26px; color: var(--lamp); }
.inn h2 {
  font-size: clamp(1.75rem, 8.4vw, 4rem); font-weight: normal; line-height: 1;
  text-transform: uppercase; letter-spacing: 0.02em; word-spacing: 0.12em;
}
/* Each word's box is as tall as its capitals, so the snow lies on the letters. */
.inn h2 span { display: inline-block; line-height: 0.72; text-box: trim-both cap alphabetic; }
.inn .offer { display: flex; flex-direction: row-reverse; gap: 20px; align-items: center; }
.inn .offer p { max-width: 10em; color: var(--quiet); font-style: italic; text-align: right; }
.inn .offer button {
  height: 52px; padding: 0 28px; border: 0; border-radius: 26px;
  background: #b8403f; font-size: 1.0625rem;
}
.inn .offer button:hover { background: #c94b49; }
.inn section {
  display: grid; grid-template-columns: repeat(auto-fit, minmax(12.5rem, 1fr));
  gap: 44px 36px; margin-top: clamp(44px, 9vh, 84px);
}
.inn article {
  display: grid; grid-template-rows: auto 1fr auto; gap: 6px; justify-items: start;
  padding: 24px 26px 22px; border-radius: 26px; background: #22345f;
}
.inn article:nth-child(2) { background: #1d4452; }
.inn article:nth-child(3) { background: #40305a; }
.inn h3 { margin: 0; font-size: 1.5rem; font-style: italic; font-weight: normal; }
.inn article p { color: #d3dcf0; font-size: 0.9375rem; }
.inn article button { margin-top: 10px; border-color: #ffffff47; background: none; }
.inn article button:hover { border-color: var(--lamp); }
.inn .ticket {
  padding: 5px 10px; border-left: 2px dotted #0b1226; border-radius: 3px;
  background: var(--lamp); color: #3b2410; font-size: 9px; line-height: 1.2; text-align: center;
}
.inn .ticket b { display: block; font-size: 10px; text-transform: uppercase; }
@media (max-width: 720px) {
  .inn .offer { flex-direction: row; }
  .inn .offer p { text-align: left; }
}
"""
