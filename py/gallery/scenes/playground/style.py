"""The playground's style sheet."""

STYLE = """
.desk {
  --serif: "Iowan Old Style", "Palatino Linotype", Palatino, P052, Georgia, serif;
  position: absolute; inset: var(--top) var(--right) 0 var(--left);
  display: grid; gap: 0 20px;
  grid-template: "tools page" auto "bar page" auto "code page" minmax(0, 1fr) "said page" auto
    / minmax(0, 1fr) minmax(0, 1fr);
}
.desk .lit { border-color: var(--lamp); background: var(--lamp); color: var(--ground); }
.desk button:disabled { border-color: var(--rule); opacity: 0.45; cursor: default; }

.desk .tools { grid-area: tools; display: flex; gap: 6px; margin-bottom: 10px; }
.desk .tools .control { flex: 1; min-width: 0; margin-right: 14px; }
.desk .tools select { font-size: 1.25rem; font-style: italic; }
.desk :is(option, optgroup) { background: var(--panel); font-size: 1rem; font-style: normal; }

.desk :is(.bar, .code, .said) { border: 1px solid var(--rule); background: var(--panel); }
.desk .bar { grid-area: bar; display: flex; border-bottom: 0; overflow-x: auto; }
.desk [role=tablist] { display: flex; flex: 1; }
.desk .bar button {
  position: relative; padding: 0 16px; border: 0; border-radius: 0; background: none;
  color: var(--quiet); outline-offset: -3px;
}
.desk .bar > button, .desk .bar button:hover { color: var(--ink); }
.desk .bar [aria-selected=true] { box-shadow: inset 0 -2px var(--lamp); color: var(--lamp); }

.desk .code, .desk pre { font: 0.875rem/1.6 ui-monospace, Menlo, Consolas, monospace; }
.desk .code { grid-area: code; z-index: 1; }
.desk :is(.code, .said) { -webkit-user-select: text; user-select: text; }
.desk .code:focus-within { border-color: var(--quiet); }

.desk .said { grid-area: said; display: flex; flex-wrap: wrap; border-top: 0; }
.desk .said > * {
  box-sizing: border-box; max-height: 16vh; margin: 0; padding: 6px 12px; overflow: auto;
  outline-offset: -1px; font-size: 0.8125rem; white-space: pre-wrap; overflow-wrap: anywhere;
}
.desk .said pre { width: 100%; border-bottom: 1px solid var(--rule); color: var(--ink); }
.desk .said p { flex: 1 1 9rem; color: var(--quiet); }
.desk .said .fault { color: #f2b0a0; }
.desk .said small { color: var(--lamp); font-style: italic; }
.desk .said small:empty { display: none; }

.desk .page { grid-area: page; position: relative; border: 1px solid var(--rule); }
.desk :is(iframe, .cover) { position: absolute; inset: 0; width: 100%; height: 100%; border: 0; }
.desk iframe { background: white; color-scheme: light; }
.desk .page:has(.cover:not([hidden])) iframe { opacity: 0; }
.desk .cover {
  display: grid; gap: 14px; place-content: center; justify-items: center; box-sizing: border-box;
  padding: 16px; overflow: hidden; background: linear-gradient(var(--ground), #16224a);
  text-align: center; overflow-wrap: anywhere;
}
.desk h2 { color: var(--ink); font-size: 1.75rem; font-style: italic; font-weight: normal; }
.desk .cover h2 { font-size: clamp(1.5rem, min(4vw, 7vh), 3rem); line-height: 1.1; }
.desk .cover p { max-width: 24rem; color: var(--quiet); text-wrap: balance; }

.desk.piece { inset: 0 !important; display: block; }
.desk.piece > :not(.page, .said:has(.fault)), .desk:not(.piece) .see-code,
.desk.piece .said > :not(p), body:has(.desk.piece) #chrome { display: none; }
.desk.piece .page { height: 100%; border: 0; }
.desk.piece .said { position: absolute; inset: auto 0 0; z-index: 1; }
.desk.piece .cover { gap: 22px; }
.desk.piece .cover h2 { font-size: clamp(2.75rem, 9vw, 5.5rem); }
.desk .see-code {
  position: absolute; right: max(12px, env(safe-area-inset-right)); bottom: var(--bottom);
  padding: 0 16px; color: var(--quiet); font-size: 0.8125rem;
}

.desk dialog {
  box-sizing: border-box; width: min(30rem, 100% - 24px); max-width: none; padding: 14px 24px 24px;
  border: 1px solid var(--rule); background: var(--panel); color: var(--ink);
}
.desk dialog::backdrop { background: #060a18b0; }
.desk form { display: flex; align-items: center; justify-content: space-between; }
.desk dialog .control { margin: 14px 0 6px; }
.desk dialog p { color: var(--quiet); font-size: 0.9375rem; }
.desk .actions { display: flex; flex-wrap: wrap; gap: 8px; margin-top: 20px; }
.desk .actions button { flex: auto; padding: 0 6px; }
.desk .choice { display: flex; gap: 12px; align-items: center; min-height: 44px; margin-top: 12px; }
.desk .choice input { flex: none; width: 20px; min-width: 0; accent-color: var(--lamp); }

@media (pointer: coarse) { .desk .code { font-size: 1rem; line-height: 1.4; } }
@media (max-width: 720px), (max-height: 480px) {
  .desk .bar button { padding: 0 12px; }
  body:has(.desk) #chrome :is(.label, #sentence, #readout) { display: none; }
}
@media (max-width: 720px) and (orientation: portrait) {
  .desk {
    grid-template: "page" minmax(0, 5fr) "tools" auto "bar" auto "code" minmax(0, 5fr) "said" auto
      / minmax(0, 1fr);
  }
  .desk .tools { margin: 8px 0; }
  body:has(.desk) #title { font-size: 1.5rem; }
}
"""
