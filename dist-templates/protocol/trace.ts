import type { Resolution, StrategistReply } from "./answers.ts";
import type { RunFinding, Verdict } from "./findings.ts";

/** One judging of a check, and what the fixer then said of its findings. */
export interface Round {
  verdict: Verdict;
  findings: RunFinding[];
  /** The addresses of the checks and reviewers that took part. */
  judges: string[];
  fix?: { findings: RunFinding[]; resolutions: Resolution[] };
}

/** What a strategist said of a step that was stuck: a new `approach`, or that the `wall` is real. */
export interface Advice extends StrategistReply {
  role: string;
  /** How many rounds the step had been through. */
  afterRounds: number;
}

/** One visit of a step. It has no verdict until it is over. */
export interface Visit {
  address: string;
  /** The flow that defines the step, and the step's address within it, without item numbers. */
  flow: string;
  step: string;
  /** The step's key in YAML: `agent`, `run`, `each` and so on. */
  kind: string;
  phase?: string;
  verdict?: Verdict;
  summary?: string;
  /** Its own findings. Those of nested steps stay with their visits. */
  findings: RunFinding[];
  /** For a check. A round with `fix` and no judges holds the findings of `fix.first`. */
  rounds: Round[];
  /** The gate that the step names. */
  gate?: string;
  /** How often its fix loop stalled. */
  stalls: number;
  /** The route that it left by: a key of `on`, or `goto`. */
  route?: { key: string; exhausted: boolean };
  /** A person let the run go on without it. */
  skipped?: true;
  /** Its own address, or those of its items, where `isolate` kept the work out of the files. */
  undone?: string[];
  advice?: Advice[];
  /** What the person should know: a check left out, an extension passed over, a patch kept. */
  notices: string[];
  /** The visits inside it: one list, or one for each item or parallel step, in source order. */
  branches: Visit[][];
  /** For an `each` with `key`, by index: the earlier visits of the items that were not run again. */
  kept?: Record<number, Visit[]>;
}

/** What a script has done so far. The script keeps it up to date; others only read it. */
export interface Trace {
  visits: Visit[];
  deferred: RunFinding[];
}

/** Every visit, parents first and concurrent steps in source order. */
export function allVisits(visits: readonly Visit[], into: Visit[] = []): Visit[] {
  for (const visit of visits) {
    into.push(visit);
    for (const branch of visit.branches) allVisits(branch, into);
  }
  return into;
}

/** Each step's last visit, where the step first appeared. */
export function lastOf(visits: readonly Visit[]): Visit[] {
  return [...new Map(visits.map((visit) => [visit.address, visit])).values()];
}

/** Its branches, with the earlier visits of each item that was not run again. */
export function withKeptItems({ branches, kept }: Visit): Visit[][] {
  return branches.map((visits, index) => kept?.[index] ?? visits);
}

/** A person let the run go on without it, or without a step inside it. Such a step never shows as a plain pass. */
export function holdsSkip({ skipped, branches }: Visit): boolean {
  return skipped ?? branches.some((visits) => lastOf(visits).some(holdsSkip));
}

/** What is still open: the findings of each step's last visit, then the deferred ones. */
export function openFindings(trace: Trace): RunFinding[] {
  const inList = (visits: readonly Visit[]): RunFinding[] =>
    lastOf(visits).flatMap((visit) => [
      ...visit.findings.filter((finding) => !finding.deferred),
      ...withKeptItems(visit).flatMap(inList),
    ]);
  return [...inList(trace.visits), ...trace.deferred];
}
