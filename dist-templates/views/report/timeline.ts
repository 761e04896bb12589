/** Every call, command and scan as a bar in time. Each unfolds to its prompt and answer, or its log. */
import type { Effect } from "#protocol/effects.ts";
import { worstFirst } from "#protocol/findings.ts";
import { HOSTS } from "#protocol/hosts.ts";
import { allVisits } from "#protocol/trace.ts";
import { AMOUNTS } from "#runtime/runs/limits.ts";
import { duration, withCommas } from "#system/amounts.ts";
import { oneLine } from "#system/terminal.ts";
import { enclosing, type TimeSpan } from "../terminal/spans.ts";
import { checkOutcome, statusWording, tally } from "../terminal/wording.ts";
import { type Exchange, exchangeOf } from "./exchange.ts";
import type { ReportFacts } from "./facts.ts";
import { html, type Markup } from "./markup.ts";
import { grouped, prose, quiet, type Section, UNDONE, verbatim } from "./pieces.ts";

/** Snapshots and the like are listed only when they go wrong. */
const LISTED: readonly Effect["kind"][] = ["agent", "command", "scan", "merge", "restore"];
/** All prompts, answers and logs together, in characters. Past it, the longest are abridged. */
const TEXT_BUDGET = 8_000_000;
const SHORTEST_SHARE = 300;

const FILTERS = { all: "All", agent: "Agents", command: "Commands and scans", trouble: "What went wrong" };

export function timelineSection({ run, state, spans, effects }: ReportFacts): Section {
  const undone = undoneSpans(spans, effects);
  const { starts, total } = withoutIdleTime(spans);
  const calls = spans.flatMap((span, index) => {
    const effect = effects.get(span.began.ticket);
    if (!effect) return [];
    const exchange = exchangeOf(effect, span.answered?.answer);
    if (!span.answered && !span.open) exchange.trouble = "cut off";
    return LISTED.includes(effect.kind) || exchange.trouble ? { span, exchange, start: starts[index] ?? 0 } : [];
  });
  const most = fairShare(calls.flatMap(({ exchange }) => exchange.texts.map(([, text]) => text.length)));
  const percent = (ms: number): string => `${((100 * ms) / Math.max(1, total)).toFixed(2)}%`;
  const rows = calls.map(({ span, exchange, start }) =>
    row(span, exchange, `left:${percent(start)};width:${percent(span.to - span.from)}`, most, undone.has(span)),
  );
  // An assertion, a rejection or an expectation fails a step with no call to show for it.
  const told = new Set(
    calls.flatMap(({ span, exchange }) => (isTrouble(exchange) ? enclosing(span.began.address) : [])),
  );
  const untold = allVisits(run.trace.visits)
    .filter(
      ({ verdict = "pass", address, findings, branches }) =>
        verdict !== "pass" && !told.has(address) && (findings.length > 0 || branches.length === 0),
    )
    .map(
      (visit) => `${visit.address} ${checkOutcome(visit)}${visit.findings[0] ? `: ${visit.findings[0].problem}` : ""}`,
    );
  const others = [
    ...untold,
    ...run.waits.flatMap((wait) => (wait.kind === "limit" ? wait.reason : [])),
    ...(state.status === "failed" ? [state.reason ?? `The run ${statusWording(run, state).words}.`] : []),
  ];
  const notes = told.size + others.length > 0 ? others : ["Nothing went wrong."];
  const filters = Object.entries(FILTERS).map(
    ([value, title]) =>
      html`<label><input type="radio" name="show" value="${value}"${value === "all" && html` checked`}> ${title}</label>`,
  );
  const body = html`${quiet("Open a row for its prompt and answer, or its log. Time spent waiting for a person is left out.")}
<fieldset class="filters" aria-label="Show">${filters}</fieldset>
<div class="card calls"><p class="axis" aria-hidden="true"><span><span>0</span><span>${duration(total)}</span></span></p>${grouped(rows, "Rows")}
${notes.map((note) => html`<p class="otherwise">${prose(oneLine(note, 600))}</p>`)}</div>`;
  return {
    id: "timeline",
    title: "Timeline",
    body: rows.length + others.length > 0 ? body : quiet("No agent, command or scan has begun."),
  };
}

function isTrouble({ trouble, found = [] }: Exchange): boolean {
  return trouble !== undefined || found.some(({ severity }) => severity !== "suggestion");
}

/** What was done in an isolated step, from its checkpoint or copy to the effect that took its work back. */
function undoneSpans(spans: readonly TimeSpan[], effects: ReportFacts["effects"]): Set<TimeSpan> {
  const undone = new Set<TimeSpan>();
  const attempts = new Map<string, TimeSpan[]>();
  for (const span of spans) {
    const effect = effects.get(span.began.ticket);
    if (!effect) continue;
    const { kind, address } = effect;
    if (kind === "worktree" || (kind === "snapshot" && effect.checkpointFor === "restore")) attempts.set(address, []);
    else if (kind !== "restore" && kind !== "discard")
      for (const around of enclosing(address)) attempts.get(around)?.push(span);
    else if (span.answered && !("error" in span.answered.answer))
      for (const inside of attempts.get(address) ?? []) undone.add(inside);
  }
  return undone;
}

/** When each span starts on a clock that stops while nothing is in progress. */
function withoutIdleTime(spans: readonly TimeSpan[]): { starts: number[]; total: number } {
  let [idle, end] = [0, 0];
  const starts = spans.map(({ from, to }) => {
    idle += Math.max(0, from - end);
    end = Math.max(end, to);
    return from - idle;
  });
  return { starts, total: end - idle };
}

/** The greatest length at which the texts fit the budget together. */
function fairShare(lengths: number[]): number {
  let left = TEXT_BUDGET;
  for (const [index, length] of lengths.sort((a, b) => a - b).entries()) {
    const share = Math.floor(left / (lengths.length - index));
    if (length > share) return Math.max(SHORTEST_SHARE, share);
    left -= length;
  }
  return Infinity;
}

function row(span: TimeSpan, exchange: Exchange, bar: string, most: number, isUndone: boolean): Markup {
  const { who, trouble, found = [], texts } = exchange;
  const { began, answered, from, to, open } = span;
  const { call, answer = {} } = answered ?? {};
  const about = [
    `Began ${new Date(from).toISOString().slice(11, 19)} UTC`,
    call && [HOSTS[call.host].title, call.version].filter(Boolean).join(" "),
    call?.model,
    call?.tokens !== undefined && `${withCommas(call.tokens)} tokens`,
    call?.cost !== undefined && AMOUNTS.cost(call.cost),
    "log" in answer && `whole log in ${answer.log}`,
  ];
  const classes = `call ${began.kind === "agent" ? "agent" : "command"}${isTrouble(exchange) ? " trouble" : ""}`;
  const ending = trouble
    ? html`<span class="tag fail">${trouble}</span>`
    : open
      ? html`<span class="tag">in progress</span>`
      : found.length > 0 && html`<span class="tag ${worstFirst(found)[0]?.severity}">${tally(found)}</span>`;
  return html`<details class="${classes}"><summary><span class="what"><b>${began.address}</b>${ending}${isUndone && UNDONE}<span class="quiet">${!began.address.endsWith(`/${who}`) && oneLine(who)}</span></span><span class="track"><i style="${bar}"></i></span><span class="time">${duration(to - from)}</span></summary>
<div>${quiet(about.filter(Boolean).join(" · "))}${texts.map(([title, text]) => verbatim(title, text, most))}</div></details>`;
}
