/** A run's steps as the rows of a tree: what is behind it, who is working now, and what is to come. */
import { ticketStem } from "#protocol/address.ts";
import type { Effect, PersonAnswer } from "#protocol/effects.ts";
import { type Verdict, worstVerdict } from "#protocol/findings.ts";
import type { OutlineStep } from "#protocol/manifest.ts";
import {
  type Advice,
  allVisits,
  holdsSkip,
  lastOf,
  openFindings,
  type Round,
  type Visit,
  withKeptItems,
} from "#protocol/trace.ts";
import type { Run } from "#runtime/runs/run.ts";
import { sleepsOf } from "#runtime/runs/sleeps.ts";
import { isOver } from "#runtime/runs/summary.ts";
import { count } from "#system/amounts.ts";
import { earlierFailures, whatItDoes } from "../drawing/labels.ts";
import { sleepWords } from "./sleeps.ts";
import { busyTimes, enclosing, type TimeSpan } from "./spans.ts";
import { undoneVisits } from "./undone.ts";
import { valuesInLine } from "./values.ts";
import { adviceWords, checkOutcome, fixTally, type Mark, tally, within } from "./wording.ts";

export interface Row {
  depth: number;
  /** A row without one is the heading of a phase. */
  mark?: Mark;
  name: string;
  ms?: number;
  detail: string;
}

/** Past this many, the items of an `each` that passed or have not begun are counted and not listed. */
const LISTED_ITEMS = 6;
const SILENT_KINDS = ["set", "goto"];
const DOINGS = { step: "working", review: "reviewing", fix: "fixing", strategist: "looking for another way" };

/** `spans` says what is in progress. With `folded`, a step that passed does not show the steps inside it. */
export function stepRows(run: Run, spans: readonly TimeSpan[], folded = false): Row[] {
  const tree = new StepTree(run, spans, folded);
  const { main, flows } = run.workflow.outline;
  tree.addList(flows[main] ?? [], run.trace.visits, { depth: 0, prefix: "", open: !isOver(run.status) });
  return tree.rows;
}

interface RowContext {
  depth: number;
  /** The run may still reach the steps of this list. */
  open: boolean;
  phase?: string;
  concurrent?: boolean;
  /** What the addresses of its steps begin with. */
  prefix: string;
}

class StepTree {
  readonly rows: Row[] = [];
  readonly #run: Run;
  readonly #folded: boolean;
  readonly #times: Map<string, number>;
  readonly #waitingAt: Set<string>;
  /** What each sleeping address is waiting for. */
  readonly #sleeps: Map<string, string>;
  /** How a step without a verdict stands, unless a person is needed in it. */
  readonly #unfinished: Mark;
  readonly #workers = new Map<string, { effect: Effect; ms: number }[]>();
  /** The last choice that a person made at each address, by the stem of its ticket. */
  readonly #choices = new Map<string, PersonAnswer>();
  /** Every visit of each address, also those in earlier visits of the steps around it. */
  readonly #visits = new Map<string, Visit[]>();
  readonly #undone: Set<Visit>;

  constructor(run: Run, spans: readonly TimeSpan[], folded: boolean) {
    this.#run = run;
    this.#folded = folded;
    this.#times = busyTimes(spans);
    const { waits, status, trace } = run;
    this.#undone = undoneVisits(trace.visits);
    for (const visit of allVisits(trace.visits)) addTo(this.#visits, visit.address, visit);
    this.#waitingAt = new Set(waits.flatMap(({ address }) => enclosing(address)));
    this.#sleeps = new Map(sleepsOf(run).map((sleep) => [sleep.address, sleepWords(run, sleep)]));
    const open = spans.filter((span) => span.open);
    this.#unfinished = status === "working" && open.length + this.#sleeps.size > 0 ? "working" : "unfinished";
    for (const [ticket, answer] of run.progress.answers) {
      if ("choice" in answer) this.#choices.set(ticket.slice(0, ticket.indexOf("=")), answer);
    }
    const pending = new Map(run.pending.map((effect) => [effect.ticket, effect]));
    for (const { began, from, to } of open) {
      const effect = pending.get(began.ticket);
      if (!effect) continue;
      for (const address of enclosing(effect.address)) addTo(this.#workers, address, { effect, ms: to - from });
    }
  }

  addList(steps: readonly OutlineStep[], visits: readonly Visit[], place: RowContext): void {
    const { depth, open, concurrent } = place;
    const byStep = new Map<string, Visit[]>();
    for (const visit of visits) addTo(byStep, visit.step, visit);
    const position = concurrent ? steps.length : steps.findIndex(({ step }) => step === visits.at(-1)?.step);
    let { phase } = place;
    for (const [index, step] of steps.entries()) {
      if (step.phase !== undefined && step.phase !== phase) {
        phase = step.phase;
        this.rows.push({ depth, name: phase, detail: "" });
      }
      const own = byStep.get(step.step) ?? [];
      const visit = own.at(-1);
      if (SILENT_KINDS.includes(step.kind) && (visit?.verdict ?? "pass") === "pass") {
        if (!this.#waitingAt.has(visit?.address ?? "")) continue;
      }
      // After a route back, a pass from the time before says nothing of what will happen now.
      const ahead = open && index > position && (visit?.verdict ?? "pass") === "pass";
      if (visit && !ahead) {
        this.#addVisit(step, visit, own.slice(0, -1), { depth, open, phase });
        continue;
      }
      const earlier = this.#visits.get(place.prefix + step.id) ?? [];
      const state = ahead ? whatItDoes(step) : `not run${earlier.length > 0 ? " this time" : ""}`;
      const detail = [earlierFailures(earlier.filter(isFailure).length), state].filter(Boolean).join("; ");
      this.rows.push({ depth, mark: ahead ? "ahead" : "not-run", name: step.id, detail });
    }
  }

  /** `before` is the step's earlier visits in the same list. */
  #addVisit(step: OutlineStep, visit: Visit, before: readonly Visit[], place: Omit<RowContext, "prefix">): void {
    const { address, verdict, skipped, rounds, branches } = visit;
    const isUndone = this.#undone.has(visit);
    const plain = skipped || (verdict === "pass" && holdsSkip(visit)) ? "skipped" : this.#markOf(address, verdict);
    const mark = isUndone && plain === "pass" ? "undone" : plain;
    const all = this.#visits.get(address) ?? [];
    const earlier = all.slice(0, all.indexOf(visit));
    const failures = earlier.filter(isFailure).length;
    const detail = [
      earlier.length > 0 && `visit ${earlier.length + 1}${failures > 0 ? ` (${earlierFailures(failures)})` : ""}`,
      isUndone && "undone",
      this.#answerTo(visit) ?? describe(step, visit),
      this.#sleeps.get(address),
    ]
      .filter(Boolean)
      .join(", ");
    this.rows.push({ depth: place.depth, mark, name: step.id, ms: this.#times.get(address), detail });
    if (this.#folded && mark === "pass") return;

    const inner = { depth: place.depth + 1, open: place.open && !verdict, phase: place.phase, prefix: `${address}/` };
    if (before.some(isFailure)) for (const one of before) this.#addEarlier(step, one, all.indexOf(one), inner.depth);
    const advise = (afterRounds: number): void => {
      for (const advice of visit.advice?.filter((one) => one.afterRounds === afterRounds) ?? []) {
        this.rows.push(adviceRow(advice, inner.depth));
      }
    };
    advise(0);
    for (const [index, round] of rounds.entries()) {
      if (rounds.length > 1 || !verdict) this.rows.push(roundRow(round, index, inner.depth));
      advise(index + 1);
    }
    const steps = step.steps ?? this.#run.workflow.outline.flows[step.calls ?? ""];
    if (!steps) this.#addWorkers(visit, inner.depth);
    else if (step.kind === "each") this.#addItems(steps, visit, inner);
    else if (branches.length > 0)
      this.addList(steps, branches.flat(), { ...inner, concurrent: step.kind === "parallel" });
  }

  #addEarlier(step: OutlineStep, visit: Visit, index: number, depth: number): void {
    const outcome = visit.verdict === "pass" ? checkOutcome(visit) : describe(step, visit, true);
    const detail = `${this.#undone.has(visit) ? "undone, " : ""}${outcome}`;
    this.rows.push({ depth, mark: visit.verdict, name: `visit ${index + 1}`, detail });
    for (const advice of visit.advice ?? []) this.rows.push(adviceRow(advice, depth));
  }

  #addItems(steps: readonly OutlineStep[], visit: Visit, place: RowContext): void {
    const { address, branches } = visit;
    for (const [index, visits] of withKeptItems(visit).entries()) {
      const item = `${address}[${index}]`;
      const verdict = itemVerdict(visits);
      const begun = visits.length > 0 || this.#workers.has(item);
      const mark = begun ? this.#itemMark(item, visits, verdict) : place.open ? "ahead" : "not-run";
      const quiet = mark === "pass" || !begun;
      if (quiet && branches.length > LISTED_ITEMS) continue;
      const outcome = mark === "skipped" && verdict === "pass" ? "" : (verdict ?? "");
      const detail = quiet ? (visits.findLast(({ summary }) => summary)?.summary ?? "") : outcome;
      this.rows.push({ depth: place.depth, mark, name: `[${index}]`, ms: this.#times.get(item), detail });
      if (!quiet)
        this.addList(steps, visits, {
          ...place,
          depth: place.depth + 1,
          open: place.open && !verdict,
          prefix: `${item}/`,
        });
    }
  }

  /** A step that is one call or one command is its own worker, and its row already names it. */
  #addWorkers(visit: Visit, depth: number): void {
    if (visit.verdict) return;
    for (const { effect, ms } of this.#workers.get(visit.address) ?? []) {
      const own = effect.address === visit.address;
      const detail = doing(effect);
      if (!detail || (own && visit.rounds.length === 0)) continue;
      const name = own ? `round ${visit.rounds.length + 1}` : within(visit, effect.address);
      this.rows.push({ depth, mark: "working", name, ms, detail });
    }
  }

  /** The choice and its note. A rejection is told by its finding. */
  #answerTo({ kind, address, verdict }: Visit): string | undefined {
    if (kind !== "ask" || verdict !== "pass") return undefined;
    const given = this.#choices.get(ticketStem(address));
    return given && [given.output ? valuesInLine(given.output) : given.choice, given.note].filter(Boolean).join(": ");
  }

  #itemMark(item: string, visits: readonly Visit[], verdict: Verdict | undefined): Mark {
    const mark = this.#markOf(item, verdict);
    return mark === verdict && lastOf(visits).some(holdsSkip) ? "skipped" : mark;
  }

  #markOf(address: string, verdict: Verdict | undefined): Mark {
    if (this.#workers.has(address) && !verdict) return "working";
    return this.#waitingAt.has(address) ? "waiting" : (verdict ?? this.#unfinished);
  }
}

/** An item has no visit of its own, so it stands as the worst of its steps does. */
function itemVerdict(visits: readonly Visit[]): Verdict | undefined {
  const last = lastOf(visits);
  const verdicts = last.flatMap(({ verdict }) => verdict ?? []);
  return last.length > 0 && verdicts.length === last.length ? worstVerdict(verdicts) : undefined;
}

/** `withCause` is for a visit whose inner steps are not listed. */
function describe(step: OutlineStep, visit: Visit, withCause = false): string {
  const { verdict, rounds, branches, summary, findings } = visit;
  if (step.kind === "each") {
    const passed = withKeptItems(visit).filter(
      (visits) => itemVerdict(visits) === "pass" && !lastOf(visits).some(holdsSkip),
    ).length;
    return `${passed} of ${count(branches.length, "item")} passed`;
  }
  if (!verdict) return whatItDoes(step);
  if (rounds.length > 0) {
    const open = findings.length > 0 && rounds.length === 1 ? `: ${tally(findings)}` : "";
    return `${checkOutcome(visit)}${open}`;
  }
  if (verdict === "pass" && visit.skipped) return checkOutcome(visit);
  if (verdict === "pass" && holdsSkip(visit)) return "went on, with a step skipped";
  if (verdict === "pass") return step.kind === "agent" && summary ? `${step.detail}: ${summary}` : whatItDoes(step);
  const [cause] = openFindings({ visits: [visit], deferred: [] }).filter(({ severity }) => severity !== "suggestion");
  return [checkOutcome(visit), withCause ? cause?.problem.split("\n", 1)[0] : findings[0]?.problem]
    .filter(Boolean)
    .join(": ");
}

function isFailure({ verdict = "pass" }: Visit): boolean {
  return verdict !== "pass";
}

function addTo<T>(lists: Map<string, T[]>, key: string, item: T): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

function roundRow(round: Round, index: number, depth: number): Row {
  const detail = [tally(round.findings), fixTally(round)].filter(Boolean).join(" → ");
  return { depth, mark: round.verdict, name: `round ${index + 1}`, detail };
}

function adviceRow(advice: Advice, depth: number): Row {
  return { depth, mark: "advice", name: "advice", detail: adviceWords(advice) };
}

export function doing(effect: Effect): string | undefined {
  if (effect.kind === "command") return effect.command;
  if (effect.kind === "scan") return `scan ${effect.scan}`;
  if (effect.kind !== "agent") return undefined;
  const what = effect.findings === undefined ? "" : ` ${count(effect.findings, "finding")}`;
  return `${effect.role} is ${DOINGS[effect.purpose]}${what}`;
}
