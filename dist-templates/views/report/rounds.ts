/** Each check, round by round, with its findings and what became of them. */
import { type RunFinding, worstFirst } from "#protocol/findings.ts";
import { allVisits, openFindings, type Round, type Visit } from "#protocol/trace.ts";
import { checkMark, checkOutcome, tally, within } from "../terminal/wording.ts";
import type { ReportFacts } from "./facts.ts";
import { findingStatusesOf } from "./finding-status.ts";
import { html, type Markup } from "./markup.ts";
import { findingCard, grouped, quiet, type Section, sign } from "./pieces.ts";

/** With more checks than this, only those that did not pass begin unfolded. */
const UNFOLDED = 6;

export function roundsSection({ run }: ReportFacts): Section {
  const open = new Set(openFindings(run.trace));
  const visits = allVisits(run.trace.visits).filter(({ rounds }) => rounds.length > 0);
  const eventful = visits.filter(({ rounds }) => rounds.some(({ findings }) => findings.length > 0));
  const seen = new Map<string, number>();
  let unfolded = 0;
  const checks = visits.map((visit) => {
    const number = (seen.get(visit.address) ?? 0) + 1;
    seen.set(visit.address, number);
    const matters = eventful.length <= UNFOLDED ? eventful.includes(visit) : visit.verdict !== "pass";
    const about = [checkOutcome(visit), visit.gate && `gate ${visit.gate}`, number > 1 && `visit ${number}`];
    const trend = visit.rounds.map(({ findings }) => findings.length).join(" → ");
    return html`<details class="card check"${matters && ++unfolded <= UNFOLDED && html` open`}>
<summary>${sign(checkMark(visit))}<span><b>${visit.address}</b> <span class="quiet">${about.filter(Boolean).join(" · ")}</span></span><span class="time">findings: ${trend}</span></summary>
${visit.rounds.map((round, index) => roundOf(visit, round, index, open))}</details>`;
  });
  return {
    id: "rounds",
    title: "Rounds",
    body: checks.length > 0 ? grouped(checks, "Checks") : quiet("No check was judged."),
  };
}

function roundOf(visit: Visit, round: Round, index: number, open: ReadonlySet<RunFinding>): Markup {
  const { verdict, findings, judges } = round;
  const findingStatuses = findingStatusesOf(visit, index, open);
  const chips = judges
    .filter((judge) => judge !== visit.address)
    .map((judge) => {
      const own = worstFirst(findings.filter(({ address }) => address === judge));
      return html`<li class="${own[0]?.severity ?? "clean"}">${within(visit, judge)} <b>${own.length}</b></li>`;
    });
  const cards = worstFirst(findings).map((finding) => findingCard(finding, findingStatuses.get(finding)));
  return html`<div class="round"><h3>Round ${index + 1} <span class="tag ${verdict}">${verdict}</span> <small>${tally(findings)}</small></h3>
${chips.length > 0 && html`<ul class="judges" aria-label="Findings by judge">${chips}</ul>`}${grouped(cards, "Findings")}</div>`;
}
