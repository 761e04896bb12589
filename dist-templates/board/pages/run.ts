/** One run: the report's own sections, with what is happening now and the forms. */
import { isOver } from "#runtime/runs/summary.ts";
import { roughly } from "#system/amounts.ts";
import { oneLine } from "#system/terminal.ts";
import { factsOf, type ReportFacts } from "#views/report/facts.ts";
import { html, type Markup } from "#views/report/markup.ts";
import { nextCommands } from "#views/report/next-commands.ts";
import { banner, outcomeSection } from "#views/report/outcome.ts";
import { DETAIL_SECTIONS, sectionLinks, sectionMarkup } from "#views/report/page.ts";
import { fewFirst, prose, type Section, sign } from "#views/report/pieces.ts";
import { doing } from "#views/terminal/rows.ts";
import { activityOf } from "../activity.ts";
import { canResume } from "../opc-commands.ts";
import type { ShownRun } from "../source.ts";
import { steering, waitForms } from "./forms.ts";
import type { Links, Place } from "./links.ts";

export function runView(links: Links, place: Place, { card, details }: ShownRun): Markup {
  const problem = card.problem && html`<p class="prose problem">${prose(card.problem)}</p>`;
  if (!details) {
    return html`<header class="${card.tone}"><p class="eyebrow">Run <code>${card.id}</code></p><h1>${card.title} <span>${card.words}</span></h1>${problem}${waitForms(links, place, card)}${steering(links, place, card, card.canGoOn)}</header>`;
  }
  const { run, effects, change } = details;
  const facts = factsOf(run, effects, change);
  const over = isOver(run.status);
  const controls = steering(links, place, card, facts.state.paused !== undefined);
  // The forms take the place of commands, unless the board cannot take the run on.
  const commands = place === "fleet" || canResume(run) || card.waits.length > 0 ? [] : nextCommands(run);
  const outcome = outcomeSection(facts, commands);
  const rest = DETAIL_SECTIONS.flatMap((section) => section(facts) ?? []);
  const path = rest.filter(({ id }) => id === "path");
  const sections = over
    ? [outcome, ...rest]
    : [...nowSection(facts), ...path, outcome, ...rest.filter(({ id }) => id !== "path")];
  return html`${banner(facts, { standing: card, waits: [problem, waitForms(links, place, card)], controls })}
${sectionLinks(sections)}<div class="sections${!over && " live"}" id="sections">${sections.map(sectionMarkup)}</div>`;
}

function nowSection({ run, spans, effects }: ReportFacts): Section[] {
  const workers = spans.flatMap(({ began, from, to, open }) => {
    const effect = open && !began.until ? effects.get(began.ticket) : undefined;
    const what = effect && doing(effect);
    if (!what) return [];
    const lines = activityOf(run, effect);
    return html`<article class="card worker" id="worker-${began.ticket}"><p class="line">${sign("working")}<span><b>${began.address}</b> <span class="quiet">${oneLine(what, 200)}</span></span><span class="time">${roughly(to - from)}</span></p>
${lines.length > 0 && html`<ol class="activity">${lines.map((line) => html`<li>${line}</li>`)}</ol>`}</article>`;
  });
  return workers.length > 0
    ? [{ id: "now", title: "Now", body: html`<div class="workers">${fewFirst(workers, "Calls")}</div>` }]
    : [];
}
