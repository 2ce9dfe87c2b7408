"""The building scene's style sheet."""

STYLE = """
.desk { position: absolute; inset: 0; display: grid; gap: 0 16px;
  grid-template: "site sheet" minmax(0, 1fr) / minmax(0, 1fr) 13rem;
  padding: var(--top) var(--right) 0 var(--left); -webkit-user-select: none; user-select: none }
.site { grid-area: site; position: relative;
  margin: calc(-1 * var(--top)) 0 0 calc(-1 * var(--left));
  cursor: grab }
.sheet { grid-area: sheet; align-self: center; display: grid; gap: 10px; color: var(--ink) }
.sheet dl { display: grid; margin: 0 }
.sheet dl div { padding: 8px 0 7px; border-top: 1px solid var(--rule) }
.sheet dd { margin: 0; font-size: 1.625rem; line-height: 1.2; white-space: nowrap;
  font-variant-numeric: lining-nums tabular-nums }
.sheet dl div:first-child dd { color: var(--lamp) }
.sheet button:disabled { border-color: var(--rule); color: var(--rule); cursor: default }

.trouble { grid-area: site; z-index: 1; place-self: center; box-sizing: border-box;
  max-width: 33rem; max-height: 100%; overflow: auto; padding: 18px 22px;
  border: 1px solid var(--rule); border-left: 2px solid var(--lamp);
  background: var(--panel); color: var(--ink) }
.trouble h2 { color: var(--lamp); font-size: 1.5rem; font-style: italic; font-weight: normal }
.trouble p { margin: 4px 0 14px }
.remedies { display: grid; grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr)); gap: 8px }
.remedies button { padding: 0 8px; font-size: 0.875rem }

@media (orientation: portrait) {
  .desk { grid-template: "sheet" auto "site" minmax(0, 1fr) / minmax(0, 1fr) }
  .site { margin: 0 calc(-1 * var(--right)) 0 calc(-1 * var(--left)) }
  .sheet { position: relative; margin-top: 16px }
  .sheet dl { grid-template-columns: repeat(3, 1fr); gap: 4px 24px }
  .sheet button { position: absolute; right: 0; bottom: 6px; width: calc((100% - 48px) / 3);
    padding: 0 }
}

@media (max-width: 720px), (max-height: 640px) {
  .sheet { margin-top: 0 }
  .sheet dl { gap: 0 12px }
  .sheet dl div { padding: 5px 0 }
  .sheet dt { font-size: 0.625rem; letter-spacing: 0.06em; white-space: nowrap }
  .sheet dd { font-size: 1.125rem }
  .sheet button { bottom: 2px }
  .trouble { padding: 10px 14px; font-size: 0.875rem }
  .trouble h2 { font-size: 1.125rem }
  .trouble p { margin-bottom: 8px }
  .remedies { grid-template-columns: 1fr 1fr }
  .remedies button { font-size: 0.8125rem; line-height: 1.15; padding: 0 14px; text-wrap: balance }
}

@media (orientation: landscape) and (max-height: 640px) {
  .desk { grid-template-columns: minmax(0, 1fr) 15rem }
  .sheet { max-height: 100%; overflow: auto }
  .sheet dl { grid-template-columns: 1fr 1fr }
}
"""
