/** The report as one HTML page. It has no script and loads nothing, and its own policy forbids both. */
import { statusWording, titleOf } from "../terminal/wording.ts";
import { artifactsSection } from "./artifacts.ts";
import { changesSection } from "./changes.ts";
import { costSection } from "./cost.ts";
import { decisionsSection } from "./decisions.ts";
import type { ReportFacts } from "./facts.ts";
import { html, Markup } from "./markup.ts";
import { banner, outcomeSection } from "./outcome.ts";
import { pathSection } from "./path.ts";
import type { Section } from "./pieces.ts";
import { roundsSection } from "./rounds.ts";
import { STYLE } from "./style.ts";
import { timelineSection } from "./timeline.ts";

export const DETAIL_SECTIONS = [
  changesSection,
  pathSection,
  timelineSection,
  roundsSection,
  artifactsSection,
  decisionsSection,
  costSection,
];

export function sectionLinks(sections: readonly Section[]): Markup {
  return html`<nav aria-label="Sections"><div>${sections.map(({ id, title }) => html`<a href="#${id}">${title}</a>`)}</div></nav>`;
}

export function sectionMarkup({ id, title, body }: Section): Markup {
  return html`<section id="${id}"><h2>${title}</h2>\n${body}</section>\n`;
}

export function reportPage(facts: ReportFacts): string {
  const { run, state } = facts;
  const sections = [outcomeSection(facts), ...DETAIL_SECTIONS.flatMap((section) => section(facts) ?? [])];
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${titleOf(state)} ${statusWording(run, state).words} · ${run.id}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
${banner(facts)}
${sectionLinks(sections)}
<main>
${sections.map(sectionMarkup)}
</main>
<footer class="quiet">Written by <code>opc report</code> from the run's journal. Every verdict here was computed by code.</footer>
</body>
</html>
`.source;
}
