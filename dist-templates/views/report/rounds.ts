/** Each check, round by round, with its findings and what became of them. */
import { worstFirst } from "#protocol/findings.ts";
import { type Advice, allVisits, type Round, type Visit } from "#protocol/trace.ts";
import { checkMark, checkOutcome, tally, within } from "../terminal/wording.ts";
import type { ReportFacts } from "./facts.ts";
import { type FindingStatuses, findingStatuses } from "./finding-status.ts";
import { html, type Markup } from "./markup.ts";
import { abridged, findingCard, grouped, prose, quiet, type Section, sign, UNDONE } from "./pieces.ts";

/** With more checks than this, only those that did not pass begin unfolded. */
const UNFOLDED = 6;
const LONGEST_ADVICE = 8000;

export function roundsSection(facts: ReportFacts): Section {
  const { run, undone } = facts;
  const statuses = findingStatuses(facts);
  const visits = allVisits(run.trace.visits).filter(({ rounds, advice }) => rounds.length > 0 || advice);
  const eventful = visits.filter(({ rounds, advice }) => advice || rounds.some(({ findings }) => findings.length > 0));
  const seen = new Map<string, number>();
  let unfolded = 0;
  const checks = visits.map((visit) => {
    const number = (seen.get(visit.address) ?? 0) + 1;
    seen.set(visit.address, number);
    const matters = eventful.length <= UNFOLDED ? eventful.includes(visit) : visit.verdict !== "pass";
    const about = [checkOutcome(visit), visit.gate && `gate ${visit.gate}`, number > 1 && `visit ${number}`];
    const trend = visit.rounds.map(({ findings }) => findings.length).join(" → ");
    const adviceAfter = (rounds: number): Markup[] =>
      (visit.advice ?? []).filter(({ afterRounds }) => afterRounds === rounds).map(adviceCard);
    return html`<details class="card check"${matters && ++unfolded <= UNFOLDED && html` open`}>
<summary>${sign(checkMark(run, visit))}<span><b>${visit.address}</b> <span class="quiet">${about.filter(Boolean).join(" · ")}</span> ${undone.has(visit) && UNDONE}</span><span class="time">${trend && `findings: ${trend}`}</span></summary>
${adviceAfter(0)}${visit.rounds.map((round, index) => [roundOf(visit, round, index, statuses), adviceAfter(index + 1)])}</details>`;
  });
  return {
    id: "rounds",
    title: "Rounds",
    body: checks.length > 0 ? grouped(checks, "Checks") : quiet("No check was judged."),
  };
}

function adviceCard({ role, summary, approach, wall }: Advice): Markup {
  const said = [summary, approach].map(
    (words) => words && html`<p class="prose">${prose(abridged(words, LONGEST_ADVICE))}</p>`,
  );
  return html`<div class="round advice"><h3>${wall ? "The strategist ended it" : "The strategist's advice"} ${wall && html`<span class="tag blocked">${wall}</span>`} <small>${role}</small></h3>${said}</div>`;
}

function roundOf(visit: Visit, round: Round, index: number, statuses: FindingStatuses): Markup {
  const { verdict, findings, judges } = round;
  const statusOf = statuses(visit, index);
  const chips = judges
    .filter((judge) => judge !== visit.address)
    .map((judge) => {
      const own = worstFirst(findings.filter(({ address }) => address === judge));
      return html`<li class="${own[0]?.severity ?? "clean"}">${within(visit, judge)} <b>${own.length}</b></li>`;
    });
  const cards = worstFirst(findings).map((finding) => findingCard(finding, statusOf.get(finding)));
  return html`<div class="round"><h3>Round ${index + 1} ${judges.length === 0 && round.fix ? html`<span class="tag">given to the fixer</span>` : html`<span class="tag ${verdict}">${verdict}</span>`} <small>${tally(findings)}</small></h3>
${chips.length > 0 && html`<ul class="judges" aria-label="Findings by judge">${chips}</ul>`}${grouped(cards, "Findings")}</div>`;
}
