/** The lists of runs: the board's first page, and the column beside a run. What needs a person comes first. */
import { count, roughly, withCommas } from "#system/amounts.ts";
import { explainError } from "#system/errors.ts";
import { oneLine } from "#system/terminal.ts";
import { moment } from "#views/report/facts.ts";
import { type Content, html, type Markup } from "#views/report/markup.ts";
import { prose } from "#views/report/pieces.ts";
import { waitTitle } from "#views/terminal/wording.ts";
import { type Card, type Listed, type RunSource, STANDINGS, type Standing, unreadableCard } from "../source.ts";
import { goOnForm, waitForms } from "./forms.ts";
import type { Links, Place } from "./links.ts";

/** Only the runs that are shown are replayed, so a page costs the same however many there are. */
const PAGE = 15;
const BESIDE = 8;
const LISTED_WAITS = 3;
const DAY_MS = 86_400_000;

const GROUPS: { name: string; title: string; holds: Standing[] }[] = [
  { name: "needs", title: "Needs you", holds: ["asking", "resting"] },
  { name: "working", title: "Under way", holds: ["working"] },
  { name: "finished", title: "Finished", holds: ["finished"] },
];

export interface Entry extends Listed {
  place: Place;
  source: RunSource;
}

type Shown = Card & { place: Place };

export function needed(entries: readonly Entry[]): number {
  return entries.filter(({ standing }) => standing === "asking" || standing === "resting").length;
}

function groupsOf(entries: readonly Entry[]): ((typeof GROUPS)[number] & { all: Entry[] })[] {
  const order = ({ standing }: Entry): number => STANDINGS.indexOf(standing);
  const sorted = entries.toSorted((a, b) => order(a) - order(b) || (a.id < b.id ? 1 : -1));
  return GROUPS.map((group) => ({ ...group, all: sorted.filter(({ standing }) => group.holds.includes(standing)) }));
}

async function cardsOf(entries: readonly Entry[]): Promise<Shown[]> {
  const cards: Shown[] = [];
  for (const { id, place, source } of entries) {
    cards.push({ place, ...(await source.card(id).catch((error) => unreadableCard(id, explainError(error).message))) });
  }
  return cards;
}

/** With `list` in the query, one group from its run number `from` on. */
export async function overview(links: Links, entries: readonly Entry[], query: URLSearchParams): Promise<Markup> {
  if (entries.length === 0) {
    return html`<h1>No runs yet</h1><p class="quiet">Start one with <code>opc run NAME</code>, or from a chat. It appears here by itself.</p>`;
  }
  const groups = groupsOf(entries);
  const only = groups.find(({ name }) => name === query.get("list"));
  const from = only ? Math.max(0, Math.trunc(Number(query.get("from"))) || 0) : 0;
  const sections: Markup[] = [];
  for (const { name, title, all } of only ? [only] : groups.filter(({ all }) => all.length > 0)) {
    const cards = await cardsOf(all.slice(from, from + PAGE));
    const rows = cards.map((card) => (name === "needs" ? needingRow(links, card) : row(links, card)));
    const page = (start: number, words: string): Markup =>
      html`<a href="${links.to("/", { list: name, from: String(start) })}">${words}</a>`;
    const rest = all.length - from - PAGE;
    sections.push(html`<section id="${name}"><h2>${title} <small>${withCommas(all.length)}</small></h2>
<div class="${name === "needs" ? "needing" : "card rows"}">${rows}</div>
<p class="pages">${from > 0 && page(Math.max(0, from - PAGE), "Newer")}${rest > 0 && page(from + PAGE, `${withCommas(rest)} more`)}</p></section>`);
  }
  const waiting = needed(entries);
  const headline = waiting > 0 ? `${count(waiting, "run needs", "runs need")} you` : "Nothing needs you";
  return html`<h1>${headline}</h1>${sections}`;
}

export async function sideList(links: Links, entries: readonly Entry[], current: string): Promise<Markup> {
  const groups: Markup[] = [];
  for (const { name, title, all } of groupsOf(entries).filter(({ all }) => all.length > 0)) {
    const items = (await cardsOf(all.slice(0, BESIDE))).map(
      (card) =>
        html`<a class="${card.tone}" id="beside-${card.place}-${card.id}" href="${links.run(card.place, card.id)}"${card.id === current && html` aria-current="page"`}><b>${nameOf(card)}</b><span class="quiet">${card.waits[0] ? waitTitle(card.waits[0]) : [card.task && `${card.title} `, card.words]}</span></a>`,
    );
    const more =
      all.length > BESIDE &&
      html`<a class="all" href="${links.to("/", { list: name })}">All ${withCommas(all.length)}</a>`;
    groups.push(html`<p class="label">${title}</p>${items}${more}`);
  }
  return html`<aside id="runs" aria-label="Runs"><div>${groups}</div></aside>`;
}

function nameOf({ task, title }: Card): string {
  return oneLine(task ?? title, 140);
}

function row(links: Links, card: Shown, more?: Content): Markup {
  const { id, place, title, task, words, tone, at, active, measures, tags, problem } = card;
  const used = measures.flatMap(({ name, amount }) =>
    name === "timeMs" || (name === "cost" && /\d/.test(amount)) ? amount : [],
  );
  const where = at.length > 0 && html` at <code>${oneLine(at.join(", "))}</code>`;
  return html`<article class="run ${tone}" id="run-${place}-${id}"><div class="head">
<div><a href="${links.run(place, id)}">${nameOf(card)}</a>
<p class="quiet">${task && `${title} `}<span class="standing">${words}</span>${card.waits.length === 0 && where} ${tags.map((tag) => html`<span class="tag">${tag}</span> `)}</p></div>
<p class="time">${used.join(" · ")}<br>${active && html`<time datetime="${active}" title="${moment(active)}">${ago(active)}</time>`}</p></div>
${problem && html`<p class="prose problem">${prose(problem)}</p>`}${more}</article>`;
}

function needingRow(links: Links, card: Shown): Markup {
  const forms = waitForms(links, card.place, { ...card, waits: card.waits.slice(0, LISTED_WAITS) });
  const rest = card.waits.length - forms.length;
  return row(links, card, [
    forms,
    rest > 0 && html`<p class="quiet">Open the run for ${rest} more.</p>`,
    goOnForm(links, card.place, card),
  ]);
}

function ago(iso: string): string {
  const ms = Date.now() - Date.parse(iso);
  if (ms < 60_000) return "just now";
  return `${ms < DAY_MS ? roughly(ms).split(" ")[0] : count(Math.floor(ms / DAY_MS), "day")} ago`;
}
