"""The Sudoku scene's style sheet."""

# A cell's class m3 shows its pencil mark 3, k3 lights it, and s3 strikes it out.
MARKS = "".join(
    f""".m{d} > .d{d} {{ visibility: visible }}
    .k{d} > .d{d} {{ color: var(--lamp); font-weight: bold }}
    .s{d} > .d{d} {{ color: var(--rose); background: var(--strike) }}"""
    for d in range(1, 10)
)

STYLE = """
.scene-sudoku { --rose: #f0968c; --found: #8fb4f0; --frame: #6f80ad;
  --strike: linear-gradient(135deg, transparent 46%, var(--rose) 0 54%, transparent 0) }
.desk { position: absolute; inset: 0; display: grid; gap: 0 clamp(20px, 4vw, 56px);
  grid-template: minmax(0, 1fr) / minmax(0, min(100dvh - 180px, 48rem)) 21rem;
  justify-content: center; padding: calc(var(--top) + 12px) var(--right) 0 var(--left);
  overflow: hidden auto; -webkit-user-select: none; user-select: none;
  font-variant-numeric: lining-nums }
.mat { container-type: size; display: grid; place-items: center }

.board { box-sizing: border-box; width: 100cqmin; height: 100cqmin; display: grid;
  grid-template-rows: repeat(9, minmax(0, 1fr)); border: 2px solid var(--frame); cursor: pointer;
  touch-action: manipulation }
.board > div { display: grid; grid-template-columns: repeat(9, minmax(0, 1fr)) }
.board > div + div { border-top: 1px solid #2c3a64 }
.board > div:is(:nth-child(4), :nth-child(7)) { border-top: 2px solid var(--frame) }
[data-cell] { position: relative; padding: 1cqmin 0.8cqmin 0; color: var(--found) }
[data-cell] + [data-cell] { border-left: 1px solid #2c3a64 }
.board [data-cell]:is(:nth-child(4), :nth-child(7)) { border-left: 2px solid var(--frame) }
[data-cell] b { position: absolute; inset: 50% 0 auto; translate: 0 -50%; font-size: 6.4cqmin;
  font-style: italic; font-weight: normal; text-align: center; text-box: trim-both cap alphabetic }
/* Hidden marks keep their places, so an edit lays none of them out again. */
[data-cell] i { visibility: hidden; float: left; width: 33.3%; height: 3cqmin;
  font-size: max(2.3cqmin, 8.5px); font-style: normal; line-height: 3cqmin; text-align: center }
.open { color: #94a3ca }
.given { background: #18244a; color: var(--ink) }
.given b { font-style: normal }
.unit { background: #1d3059 }
.key { background: #3b3a41; box-shadow: inset 0 0 0 1px var(--lamp) }
.conflict { background: #4a2535; color: var(--rose) }
.conflict b { text-decoration: underline wavy 1px; text-underline-offset: 0.12em }
.desk:not([data-state=explaining]) [aria-selected=true], .board [data-cell]:focus-visible {
  outline: 2px solid var(--lamp); outline-offset: -2px }

.side { display: grid; gap: 14px; align-content: center; align-content: safe center }
.scene-sudoku h2 { color: var(--ink); font-size: 1.75rem; font-style: italic; font-weight: normal;
  white-space: nowrap }
.verdict { display: grid; grid-template-columns: 1fr auto; align-items: baseline }
.verdict .label { letter-spacing: 0.1em; white-space: nowrap }
.verdict :is(progress, p) { grid-column: 1 / -1 }
.verdict p { min-height: 4.2em }
.verdict progress { -webkit-appearance: none; appearance: none; width: 100%; height: 2px;
  margin: 6px 0 12px; border: 0; background: var(--rule) }
.verdict ::-webkit-progress-bar { background: none }
.verdict ::-webkit-progress-value { background: var(--lamp) }
.verdict ::-moz-progress-bar { background: var(--lamp) }
:is([data-state=solved], [data-state=explaining]) h2 { color: var(--lamp) }
.desk[data-state=wrong] h2, .fault { color: var(--rose) }

.pad, .tools, .steps { display: grid; grid-template-columns: repeat(5, 1fr); gap: 6px }
.side button { padding: 0; font-size: 0.875rem }
.pad button { border-color: transparent; border-radius: 4px; background: #18244a }
.pad button:not(:last-child) { font-size: 1.5rem; text-box: trim-both cap alphabetic }
.side :is(:disabled, [aria-disabled=true]) { border-color: #243158; color: #56658f;
  cursor: default }
.side [aria-pressed=true] { border-color: var(--lamp); background: var(--lamp);
  color: var(--ground) }
.steps { grid-template-columns: 1fr 1fr }
.steps label { grid-column: 1 / -1 }
.desk[data-state=explaining] .pad, .desk:not([data-state=explaining]) .steps { display: none }

.scene-sudoku dialog { box-sizing: border-box; width: 28rem; max-width: calc(100% - 24px);
  padding: 16px 22px 20px; border: 1px solid var(--rule); background: var(--panel);
  color: var(--rain) }
.scene-sudoku ::backdrop { background: #0b1226b0 }
.scene-sudoku textarea { display: block; box-sizing: border-box; width: 100%; margin: 12px 0 8px;
  padding: 8px 10px; border: 1px solid var(--rule); background: var(--ground); color: var(--ink);
  font: 1rem/1.25 ui-monospace, Menlo, Consolas, monospace; resize: none }
.scene-sudoku dialog button { margin: 10px 8px 0 0 }
.scene-sudoku [name=read] { border-color: var(--lamp) }

@media (orientation: portrait) {
  .desk { grid-template: minmax(17rem, min(100vw - 2 * var(--margin), 40rem)) auto
    / minmax(0, 40rem); gap: 8px; align-content: center; align-content: safe center;
    padding-top: var(--top) }
}
@media (max-width: 720px), (max-height: 480px) {
  #chrome hgroup :is(.label, #sentence, #still), #readout { display: none }
  .side { gap: 6px }
  .scene-sudoku h2 { font-size: 1.25rem }
  .verdict p { min-height: 2.8em; font-size: 0.875rem }
  .verdict progress { margin: 2px 0 6px }
}
@media (min-height: 761px) { .verdict p { min-height: 4.2em } }
/* On a small phone the board needs the title's room. */
@media (max-width: 720px) and (max-height: 760px) { #title { display: none } }
@media (orientation: landscape) and (max-height: 480px) {
  .desk { grid-template-columns: minmax(0, 100dvh) 19rem; padding-top: var(--top) }
}
@media (forced-colors: active) { .given b { font-weight: bold } }
"""
STYLE += MARKS
