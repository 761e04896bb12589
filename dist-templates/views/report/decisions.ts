import { allVisits } from "#protocol/trace.ts";
import { count } from "#system/amounts.ts";
import { type Debt, debtTitle } from "#workspace/debt.ts";
import { valueText } from "../terminal/values.ts";
import { type DecisionMade, moment, type ReportFacts } from "./facts.ts";
import { html, type Markup } from "./markup.ts";
import { abridged, grouped, prose, quiet, type Section } from "./pieces.ts";

const LONGEST_QUESTION = 4000;

export function decisionsSection({ run, decisions, debt, otherDebt }: ReportFacts): Section {
  const elsewhere = `The project has ${count(otherDebt, "other open entry", "other open entries")}: see ${run.program} debt.`;
  const hasSkip = allVisits(run.trace.visits).some(({ skipped }) => skipped);
  const none = hasSkip ? "Its skips were recorded as debt, but not in the files that are here." : "This run left none.";
  const body = html`${decisions.length > 0 ? grouped(decisions.map(decisionCard), "Decisions") : quiet("Nobody has decided anything in this run.")}
<h3>Debt</h3>${debt.length > 0 ? debt.map(debtCard) : quiet(none)}${otherDebt > 0 && quiet(elsewhere)}`;
  return { id: "decisions", title: "Decisions", body };
}

function decisionCard({ at, by, choice, address, about, note, output }: DecisionMade): Markup {
  return html`<article class="card entry"><p class="tags"><span class="tag">${choice}</span> <b>${address}</b> <span class="quiet">by ${by}, ${moment(at)}</span></p>
<dl>${about && html`<dt>About</dt><dd>${prose(abridged(about, LONGEST_QUESTION))}</dd>`}${output && html`<dt>Answer</dt><dd><pre tabindex="0">${abridged(valueText(output), LONGEST_QUESTION)}</pre></dd>`}${note && html`<dt>Note</dt><dd>${note}</dd>`}</dl></article>`;
}

function debtCard(debt: Debt): Markup {
  const { id, security, accepted, until, closed } = debt;
  const end = closed
    ? html`<dt>Closed</dt><dd>${closed.reason} (${closed.by}, ${moment(closed.at)})</dd>`
    : html`<dt>Until</dt><dd>${until}</dd>`;
  return html`<article class="card entry"><p class="tags"><span class="tag ${closed ? "pass" : "warning"}">${closed ? "closed" : "open"}</span>
${security && html`<span class="tag critical">security</span>`} <b>${debtTitle(debt)}</b> <code>${id}</code></p>
<dl><dt>Why</dt><dd>${accepted.reason} (${accepted.by}, ${moment(accepted.at)})</dd>${end}</dl></article>`;
}
