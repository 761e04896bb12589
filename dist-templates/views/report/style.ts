/** The page's style sheet. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --ground: #f6f7f9; --surface: #fff; --sunken: #f1f3f6; --line: #dde1e7; --ink: #1c2128; --muted: #57606a;
  --good: #17753a; --mixed: #8a5a00; --bad: #c5222e; --busy: #0a5fd0; --blocked: #7a45d1; --command: #7d8590;
  --mono: ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace;
  --gutter: max(1rem, (100% - 64rem) / 2);
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --ground: #0e1116; --surface: #161b22; --sunken: #1e242c; --line: #2e3640; --ink: #e6edf3; --muted: #9ea7b3;
    --good: #56d06e; --mixed: #e3b341; --bad: #ff7b72; --busy: #6cb0ff; --blocked: #c9a2ff; --command: #76808c;
  }
}
* { box-sizing: border-box; --tone: var(--muted) }
.good, .pass, .clean, .added, ins { --tone: var(--good) }
.mixed, .iterate, .warning, .waiting, .skipped, .unfinished, .undone, .wait { --tone: var(--mixed) }
.bad, .fail, .critical, .deleted, del { --tone: var(--bad) }
.busy, .working, .advice { --tone: var(--busy) }
.blocked { --tone: var(--blocked) }

html { scroll-padding-top: 4rem; text-size-adjust: 100% }
body { margin: 0; background: var(--ground); color: var(--ink); overflow-wrap: anywhere;
  font: 0.9375rem/1.5 system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif }
header, nav, main, footer { padding-inline: var(--gutter) }
h1, h2, h3, p, dl, dd, figure, pre { margin: 0 }
h2 { margin: 2.75rem 0 0.75rem; font-size: 1.375rem; letter-spacing: -0.01em }
h3 { margin: 1.25rem 0 0.5rem; font-size: 1rem }
.label, .eyebrow, .measures dt, .phase, thead th { color: var(--muted); font-size: 0.75rem; font-weight: 600; letter-spacing: 0.05em; text-transform: uppercase }
.label { margin: 0.875rem 0 0.25rem }
b { font-weight: 600 }
small { color: var(--muted); font-size: 0.875rem; font-weight: 400 }
code, pre { font: 0.8125rem/1.5 var(--mono); letter-spacing: 0; text-transform: none }
p:not(.eyebrow, .tags) > code, .prose code, dd code { padding: 0.0625rem 0.25rem; border-radius: 4px; background: var(--sunken) }
a { color: var(--busy) }
pre { max-height: 26rem; overflow: auto; padding: 0.625rem 0.75rem; border-radius: 6px; background: var(--sunken); white-space: pre-wrap }
.result { font: inherit }
.result, .more > pre { border: 1px solid var(--line); background: var(--surface) }
:focus-visible, label:has(:focus-visible) { outline: 2px solid var(--busy); outline-offset: -2px; border-radius: 6px }
footer { padding-block: 3rem; font-size: 0.8125rem }
.quiet { color: var(--muted) }
.prose, dd { white-space: pre-wrap }
.prose + .prose { margin-top: 0.375rem }
.card, .finding { margin-top: 0.5rem; border: 1px solid var(--line); border-radius: 8px; background: var(--surface) }
.time { margin-left: auto; color: var(--muted); font-size: 0.8125rem; font-variant-numeric: tabular-nums; white-space: nowrap }

header { padding-block: 2.25rem 1.75rem; border-top: 5px solid var(--tone); background: var(--surface) }
h1 { --tone: inherit; margin: 0.25rem 0 0.5rem; font-size: clamp(1.625rem, 5vw, 2.375rem); line-height: 1.15; letter-spacing: -0.02em }
h1 span { --tone: inherit; color: var(--tone) }
h1 small { display: block; margin-top: 0.25rem; color: inherit; font-size: 0.6em; font-weight: 600; letter-spacing: 0 }
.task { max-width: 48rem; margin-bottom: 0.5rem; font-size: 1.125rem }
header .quiet { font-size: 0.875rem }
header strong { color: var(--ink); font-weight: 500 }
.measures { display: grid; grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); gap: 1rem 2rem; margin-top: 1.5rem }
.measures dd { color: var(--muted); line-height: 2rem }
.measures b { color: var(--ink); font-size: 1.375rem; font-variant-numeric: tabular-nums }
.meter { display: block; height: 4px; margin-top: 0.25rem; border-radius: 2px; background: var(--line) }
.meter i { display: block; height: 100%; border-radius: 2px; background: var(--busy) }

nav { position: sticky; top: 0; z-index: 1; border-block: 1px solid var(--line); background: var(--surface) }
nav div { display: flex; margin-inline: -0.75rem; overflow-x: auto }
nav a { padding: 0.75rem; color: var(--muted); font-weight: 500; text-decoration: none; white-space: nowrap }
nav a:hover { color: var(--ink); box-shadow: inset 0 -2px var(--busy) }

summary { display: flex; gap: 0.5rem; align-items: baseline; padding: 0.625rem 0.875rem; cursor: pointer; list-style: none }
summary::-webkit-details-marker { display: none }
summary::before { content: ""; flex: none; width: 0.4rem; height: 0.4rem; margin: 0 0.25rem 0 0; border: solid var(--muted); border-width: 0 1.5px 1.5px 0; rotate: -45deg; translate: 0 -0.1rem }
[open] > summary::before { rotate: 45deg; translate: 0 -0.2rem }
summary:hover { background: var(--sunken) }
.more { margin-top: 0.75rem }
.more > summary, .group > summary { color: var(--muted); font-weight: 500 }
.more > summary { padding-inline: 0.125rem }

.line { display: flex; gap: 0.5rem; align-items: baseline; padding-block: 0.1875rem }
.sign { flex: none; width: 1.25rem; height: 1.25rem; border-radius: 50%; background: color-mix(in srgb, var(--tone) 9%, transparent); color: var(--tone); font: 700 0.75rem/1.25rem var(--mono); text-align: center }
.tags { display: flex; flex-wrap: wrap; gap: 0.25rem 0.5rem; align-items: baseline }
.tag { flex: none; max-width: 100%; padding: 0.0625rem 0.5rem; border-radius: 1rem; background: color-mix(in srgb, var(--tone) 11%, transparent); color: var(--tone); font-size: 0.75rem; font-weight: 600 }
.findingStatus { margin-left: auto; color: var(--tone); font-size: 0.8125rem; font-weight: 600 }
.finding, .entry, .wait { padding: 0.75rem 0.875rem }
.finding, .wait { border-left: 3px solid var(--tone) }
.finding > * + *, .entry dl, .wait > * + * { margin-top: 0.375rem }
.wait :is(h2, h3) { margin: 0; font-size: 1rem }
header .wait { margin-block: 0.75rem; background: color-mix(in srgb, var(--tone) 5%, var(--surface)) }
pre.why { max-height: 9rem }
.why + .task { margin-top: 0.5rem }
.command:is(pre) { user-select: all }
.advice { box-shadow: inset 3px 0 var(--tone) }
.advice > p { margin-top: 0.375rem }
.diff { max-height: 40rem; padding-inline: 0; tab-size: 4 }
.diff > * { display: block; padding-inline: 0.75rem; text-decoration: none }
ins, del { background: color-mix(in srgb, var(--tone) 15%, transparent) }
article dl { display: grid; grid-template-columns: 3.25rem 1fr; gap: 0.125rem 0.5rem; font-size: 0.875rem }
article dt { color: var(--muted) }

.glance { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); gap: 0 0.75rem }
.glance > div { padding: 0.75rem 0.875rem }
.glance h3 { margin-top: 0 }
.glance .more { margin-top: 0 }
.said { display: grid; padding-block: 0.1875rem }
.said b { color: var(--muted); font-size: 0.8125rem }

.path { display: flex; flex-wrap: wrap; gap: 1rem 2rem; align-items: start }
.steps { flex: 2 1 20rem; min-width: 0 }
.step, .phase { padding-left: calc(var(--depth) * 1.25rem) }
.phase { margin: 0.875rem 0 0.125rem }
.step.ahead b, .step.not-run b { color: var(--muted) }
figure.card { flex: 1 1 auto; max-width: 100%; overflow: auto; padding: 0.25rem }
figure svg { display: block; max-width: 100%; height: auto; margin: auto }
figcaption { padding: 0.25rem 0.75rem 0.5rem; font-size: 0.8125rem }

.filters { display: flex; flex-wrap: wrap; gap: 0.375rem; margin: 0.75rem 0; padding: 0; border: 0 }
.filters label { position: relative; padding: 0.3125rem 0.75rem; border: 1px solid var(--line); border-radius: 6px; background: var(--surface); font-size: 0.875rem; cursor: pointer }
.filters input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; opacity: 0; cursor: inherit }
.filters label:has(:checked) { border-color: var(--ink); background: var(--ink); color: var(--surface) }
.otherwise { display: none; padding: 0.625rem 0.875rem; border-top: 1px solid var(--line) }
@media screen {
.filters:has([value="agent"]:checked) + * .call:not(.agent),
.filters:has([value="command"]:checked) + * .call:not(.command),
.filters:has([value="trouble"]:checked) + * .call:not(.trouble),
.filters:has([value="trouble"]:checked) + * .group:not(:has(.trouble)) { display: none }
.filters:has([value="trouble"]:checked) + * .otherwise { display: block }
.filters:has([value="trouble"]:checked) + * .group::details-content { content-visibility: visible }
}
.call, .calls .group, .file + .file { border-top: 1px solid var(--line) }
.call > summary, .axis { display: grid; grid-template-columns: 0.65rem minmax(0, 5fr) minmax(0, 4fr) 4.5rem; gap: 0 0.5rem; align-items: center; padding: 0.4375rem 0.875rem }
.axis { color: var(--muted); font-size: 0.75rem }
.axis > span { display: flex; grid-column: 3; justify-content: space-between }
.what { display: flex; flex-wrap: wrap; gap: 0 0.5rem; align-items: baseline; min-width: 0 }
.what .quiet { flex: 1 1 0; overflow: hidden; font-size: 0.8125rem; text-overflow: ellipsis; white-space: nowrap }
.track { position: relative; height: 0.625rem; margin-right: 3px; border-radius: 3px; background: var(--sunken) }
.track i { position: absolute; min-width: 3px; height: 100%; border-radius: 3px; background: var(--command) }
.agent .track i { background: var(--busy) }
.trouble .track i { background: var(--bad) }
.call > div, .file > div { padding: 0.25rem 0.875rem 0.875rem }
.call > div > .quiet { font-size: 0.8125rem }
p.file { padding: 0.625rem 0.875rem 0.625rem 2rem }
.pictures { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(15rem, 100%), 1fr)); gap: 0 0.5rem }
.picture summary { flex-wrap: wrap; cursor: zoom-in }
.picture summary > :first-child { flex: 1 1 0 }
.picture img { width: 100%; height: 9rem; border: 1px solid var(--line); border-radius: 6px; object-fit: cover; object-position: top left }
.picture[open] { grid-column: 1 / -1 }
.picture[open] summary { cursor: zoom-out }
.picture[open] img { height: auto; object-fit: scale-down }

.round { padding: 0.875rem; border-top: 1px solid var(--line) }
.round h3 { display: flex; flex-wrap: wrap; gap: 0.25rem 0.5rem; align-items: baseline; margin: 0 }
.judges { display: flex; flex-wrap: wrap; gap: 0.375rem; margin: 0.5rem 0 0.625rem; padding: 0; list-style: none; font-size: 0.8125rem }
.judges:last-child { margin-bottom: 0 }
.judges li { padding: 0.0625rem 0.5rem; border: 1px solid var(--line); border-radius: 6px }
.judges b { --tone: inherit; margin-left: 0.125rem; color: var(--tone) }

.table { margin-bottom: 0.5rem; overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: normal }
th, td { padding: 0.5rem 0.875rem; text-align: right; white-space: nowrap }
th:first-child { text-align: left; white-space: normal }
tbody th { font-weight: 500 }
tbody tr, tfoot tr { border-top: 1px solid var(--line) }
tfoot { font-weight: 700 }

@media (max-width: 40rem) {
  header { padding-block: 1.5rem 1.25rem }
  nav a { padding-inline: 0.625rem }
  .call > summary { grid-template-columns: 0.65rem minmax(0, 1fr) auto; row-gap: 0.25rem; padding-block: 0.5rem }
  .track { grid-area: 2 / 2 / 3 / 4; height: 0.375rem }
  .axis { grid-template-columns: 0.65rem 1fr }
  .axis > span { grid-column: 2 }
  .check > summary .time { display: none }
  .findingStatus { flex-basis: 100% }
  th, td { padding-inline: 0.5rem; font-size: 0.8125rem }
  th small { display: block; font-size: 0.75rem }
}
@media print {
  * { print-color-adjust: exact }
  body { background: none }
  nav, .filters { display: none }
  ::details-content { content-visibility: visible }
  pre, .diff { max-height: none }
  h2, h3, summary { break-after: avoid }
  figure svg { min-width: 0 !important; max-height: 22cm }
  .what .quiet { white-space: normal }
  .picture { grid-column: 1 / -1 }
  .picture img { height: auto; object-fit: scale-down }
}
`;
