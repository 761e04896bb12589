/** What the board adds to the report's style sheet. */
export const BOARD_STYLE = `
main:focus-visible { outline: none }
.bar { padding: 0.625rem 1rem; border: 0; border-bottom: 1px solid var(--line) }
.bar > p:first-child { display: flex; gap: 0.75rem; align-items: center; justify-content: space-between }
.bar a { text-decoration: none }
.brand { color: var(--muted) }
.brand b { margin-right: 0.375rem; color: var(--ink); font: 700 1.125rem var(--mono) }
.bar .tag { padding: 0.1875rem 0.75rem; font-size: 0.8125rem }
.problem { margin-block: 0.5rem; padding: 0.5rem 0.75rem; border-left: 3px solid var(--bad); border-radius: 6px; background: color-mix(in srgb, var(--bad) 7%, var(--surface)) }

#overview { --gutter: max(1rem, (100% - 54rem) / 2); padding-block: 2rem 5rem }
#overview h1 { font-size: 1.75rem }
#overview section > h2 { margin: 1.75rem 0 0.5rem; font-size: 1rem }
.run { padding: 0.75rem 0.875rem }
.rows .run + .run { border-top: 1px solid var(--line) }
.needing .run { margin-top: 0.625rem; border: 1px solid var(--line); border-radius: 8px; background: var(--surface) }
.run .head { --tone: inherit; display: flex; gap: 0.625rem; align-items: baseline }
.run .head > div, .run .head p, .standing { --tone: inherit; min-width: 0 }
.run .head::before, aside a:not(.all)::before { content: ""; flex: none; width: 0.5rem; height: 0.5rem; border-radius: 50%; background: var(--tone) }
.run .head a { color: var(--ink); font-weight: 600; text-decoration: none }
.run .head a:hover { color: var(--busy); text-decoration: underline }
.run .head .quiet { font-size: 0.875rem }
.run .head .time { flex: none; text-align: right }
.standing { color: var(--tone); font-weight: 500 }
.run .wait { background: color-mix(in srgb, var(--tone) 5%, var(--surface)) }
.run > form { margin: 0.5rem 0 0 1.125rem }
.wait > .prose { max-height: 24rem; overflow: auto }
.pages { display: flex; gap: 1.5rem; margin-top: 0.5rem }

.split { display: grid; grid-template-columns: 17.5rem minmax(0, 1fr); min-height: calc(100vh - 3rem) }
#run { --gutter: max(1.5rem, (100% - 68rem) / 2); padding: 0 }
#run > header { padding-block: 1.25rem; border-top: 0 }
#run h1 { font-size: 1.625rem }
#run .measures { margin-top: 0.875rem }
#run .measures b { font-size: 1.125rem }
.sections { padding: 0 var(--gutter) 5rem }
.sections h2 { margin-top: 1.75rem; font-size: 1.125rem }
aside { order: -1; border-right: 1px solid var(--line) }
aside > div { position: sticky; top: 0; max-height: 100vh; overflow: auto; padding: 0.25rem 0.5rem 1rem }
aside .label { margin: 1rem 0.5rem 0.25rem }
aside a { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0 0.5rem; align-items: center; padding: 0.4375rem 0.5rem; border-radius: 6px; color: var(--ink); font-size: 0.875rem; text-decoration: none }
aside a > * { grid-column: 2; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
aside a .quiet { font-size: 0.8125rem; white-space: normal }
aside a:hover, aside [aria-current] { background: var(--surface); box-shadow: 0 0 0 1px var(--line) }
aside .all { color: var(--busy) }

form > label, form > .buttons { display: block; margin-top: 0.5rem; font-size: 0.875rem; font-weight: 500 }
form > .buttons, .buttons, .steering { display: flex; flex-wrap: wrap; gap: 0.5rem; align-items: start }
textarea, select, input[type="number"], button, .steering summary { min-height: 2.25rem; padding: 0.375rem 0.75rem; border: 1px solid var(--command); border-radius: 6px; background: var(--surface); color: var(--ink); font: inherit; font-size: 0.875rem }
label > :is(textarea, select, input[type="number"]) { display: block; width: 100%; margin-top: 0.25rem; font-size: 1rem; font-weight: 400 }
textarea { max-height: 16rem; field-sizing: content; resize: vertical }
button, .steering summary { font-weight: 600; cursor: pointer }
button:hover { background: var(--sunken) }
button:focus-visible { outline-offset: 2px }
.primary, .primary:hover { border-color: var(--busy); background: var(--busy); color: var(--surface) }
.danger { color: var(--bad) }
.pair { display: flex; gap: 0.25rem; max-width: 100% }
.pair button { flex: none }
.pair select { min-width: 0 }
.settling button { pointer-events: none }
[aria-busy] button { opacity: 0.6; cursor: progress }
.steering { margin-top: 1rem }
.steering summary { width: fit-content }
.steering details[open] { flex-basis: 100% }

.workers { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); gap: 0 0.75rem }
.worker { padding: 0.5rem 0.875rem }
.activity { margin: 0.125rem 0 0.25rem 1.75rem; padding: 0; color: var(--muted); font: 0.8125rem/1.6 var(--mono); list-style: none }
.activity li { overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.activity li:last-child { color: var(--ink) }
.live .opc-graph .g-open > .g-box { fill: color-mix(in srgb, var(--busy) 12%, var(--surface)) }

#offline:not(:empty) { position: sticky; top: 0; z-index: 2; padding: 0.625rem 1rem; background: var(--bad); color: var(--surface); font-weight: 600 }
#told:not(:empty) { position: fixed; inset: auto 1rem 1rem; z-index: 2; width: fit-content; max-width: min(40rem, 100% - 2rem); margin-inline: auto; padding: 0.75rem 1rem; border: 1px solid var(--tone); border-left-width: 4px; border-radius: 8px; background: var(--surface); box-shadow: 0 4px 20px #0004; white-space: pre-wrap }

@media (prefers-reduced-motion: no-preference) {
  .run.busy .head::before, aside a.busy::before, .live .sign.working { animation: pulse 1.6s ease-in-out infinite }
  @keyframes pulse { 50% { box-shadow: 0 0 0 4px color-mix(in srgb, var(--tone) 25%, transparent) } }
}
@media (max-width: 60rem), print {
  .split { display: block }
  aside { display: none }
  #run { --gutter: 1rem }
}
@media print {
  form, .steering, #told, #offline { display: none !important }
}
`;
