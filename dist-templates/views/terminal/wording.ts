/** What the terminal, the page and the Markdown all say of a run, as bare text. Each makes it safe in its own way. */

import { withoutItems } from "#protocol/address.ts";
import type { Resolution } from "#protocol/answers.ts";
import type { WaitKind } from "#protocol/effects.ts";
import { type Finding, SEVERITIES, type Verdict } from "#protocol/findings.ts";
import { HOSTS } from "#protocol/hosts.ts";
import type { Workflow } from "#protocol/manifest.ts";
import { type Advice, allVisits, lastOf, type Round, type Visit } from "#protocol/trace.ts";
import type { RunMode } from "#runtime/runs/progress.ts";
import type { Run } from "#runtime/runs/run.ts";
import type { RunState } from "#runtime/runs/state.ts";
import { isOver, type RunStatus } from "#runtime/runs/summary.ts";
import type { Wait } from "#runtime/runs/waits.ts";
import { count } from "#system/amounts.ts";
import { sleepStatus } from "./sleeps.ts";
import { isUnattended } from "./spans.ts";
import { undoneVisits } from "./undone.ts";

const SCRIPTED = "It is scripted: a scenario answered for the agents. Commands and scans were real.";

/** What a reader must know before trusting the result. */
export function caveatsOf({ scripted, vars, redo }: RunState): string[] {
  const replaced = vars ? [`It ran with --var, and not with the project's own ${Object.keys(vars).join(", ")}.`] : [];
  const redone = redo
    ? [`It redoes run ${redo.from} from ${redo.address}, as ${redo.by} asked. Earlier answers are that run's.`]
    : [];
  return [...(scripted ? [SCRIPTED] : []), ...replaced, ...redone];
}

/** What stands in for an empty list of checks. */
export function noChecks(status: RunStatus): string {
  return isOver(status) ? "Nothing: no command, scan or review judged this run." : "Nothing yet.";
}

export const RESOLUTIONS: Record<Resolution["status"], string> = {
  fixed: "fixed",
  "already-clean": "already clean",
  blocked: "blocked",
};

export type Mark =
  Verdict | "working" | "waiting" | "unfinished" | "skipped" | "undone" | "advice" | "ahead" | "not-run";
export type Tone = "good" | "mixed" | "bad" | "busy";

const STANDINGS: Record<RunStatus, [words: string, Tone]> = {
  working: ["is under way", "busy"],
  waiting: ["is waiting for a person", "mixed"],
  done: ["is done", "good"],
  failed: ["has failed", "bad"],
  stopped: ["was stopped", "bad"],
};

/** "ship", or "gate ready". */
export function titleOf({ kind, name }: Pick<Workflow, "kind" | "name">): string {
  return kind === "gate" ? `gate ${name}` : name;
}

/** The rest of a sentence about the run. One that got to its end past a skip or a finding never reads as clean. */
export function statusWording(run: Run, { status, findings, wakeAt, paused }: RunState): { words: string; tone: Tone } {
  if (wakeAt) return { words: sleepStatus(wakeAt), tone: "busy" };
  if (paused) return { words: `is paused by ${paused.by}`, tone: "mixed" };
  if (isUnattended(run)) return { words: "is idle: nothing is running it", tone: "mixed" };
  const [words, tone] = STANDINGS[status];
  const place = status === "failed" && placeOfFailure(run.trace.visits);
  if (place) return { words: `${words} at ${place}`, tone };
  if (status !== "done") return { words, tone };
  const skips = lastVisits(run).filter(({ skipped }) => skipped).length;
  const serious = findings.filter(({ severity }) => severity !== "suggestion");
  const left = [skips > 0 && `${count(skips, "step")} skipped`, serious.length > 0 && `${tally(serious)} open`];
  const rest = left.filter(Boolean).join(" and ");
  return rest ? { words: `${words}, with ${rest}`, tone: "mixed" } : { words, tone };
}

/** The address of the innermost step of those that ended a list as failed. */
function placeOfFailure(visits: readonly Visit[]): string | undefined {
  const last = visits.at(-1);
  if (!last?.verdict || last.skipped) return undefined;
  if (last.verdict === "pass") return last.route && last.address;
  const failed = last.branches.find((inner) => (inner.at(-1)?.verdict ?? "pass") !== "pass" && !inner.at(-1)?.skipped);
  return (failed && placeOfFailure(failed)) ?? last.address;
}

const HALTS: Record<Exclude<WaitKind, "ask">, string> = {
  verdict: "did not pass",
  blocked: "is blocked",
  stalled: "has stalled",
  limit: "would go past a limit",
};

export function waitTitle({ kind, address }: Wait): string {
  return kind === "ask" ? `Question at ${address}` : `Halted at ${address}, which ${HALTS[kind]}`;
}

export function modeWords({ way, host }: RunMode): string {
  const title = host && HOSTS[host].title;
  if (way === "scripted") return "with scripted agents";
  if (way === "native") return "in Claude Code's Workflow tool";
  if (way === "chat") return title ? `in a ${title} chat` : "in a chat";
  return title ? `on ${title}` : "";
}

function lastVisits({ trace }: Run): Visit[] {
  return lastOf(allVisits(trace.visits));
}

/** "3 findings (1 critical, 2 warnings)", or where all are alike, "2 warnings". */
export function tally(findings: readonly Finding[]): string {
  if (findings.length === 0) return "no findings";
  const kinds = SEVERITIES.flatMap((severity) => {
    const amount = findings.filter((finding) => finding.severity === severity).length;
    return amount === 0 ? [] : count(amount, severity, severity === "critical" ? severity : undefined);
  });
  if (kinds.length === 1) {
    return findings[0]?.severity === "critical" ? count(findings.length, "critical finding") : kinds.join("");
  }
  return `${count(findings.length, "finding")} (${kinds.join(", ")})`;
}

/** "the fixer claims 2 fixed, 1 already clean". Only the next round can confirm that. */
export function fixTally({ fix }: Round): string {
  const amounts = Object.entries(RESOLUTIONS).flatMap(([status, words]) => {
    const amount = fix?.resolutions.filter((resolution) => resolution.status === status).length;
    return amount ? `${amount} ${words}` : [];
  });
  return amounts.length > 0 ? `the fixer claims ${amounts.join(", ")}` : "";
}

export function adviceWords({ role, summary, approach, wall }: Advice): string {
  return wall ? `${role} confirms the blocker (${wall}): ${summary}` : `${role} advises: ${approach}`;
}

/** An address as seen from the step that holds it. */
export function within({ address }: Pick<Visit, "address">, inner: string): string {
  return inner.startsWith(`${address}/`) ? inner.slice(address.length + 1) : inner;
}

/** "passed after 1 fix", for a check that has been judged. */
export function checkOutcome({ verdict, rounds, skipped }: Visit): string {
  const words = { pass: "passed", iterate: "has warnings", fail: "failed", blocked: "was blocked" };
  const fixes = rounds.filter(({ fix }) => fix).length;
  return [
    verdict ? words[verdict] : "has not passed yet",
    fixes > 0 ? ` after ${count(fixes, "fix", "fixes")}` : "",
    // All that can be skipped after a pass is the merge of the item that the step ends.
    skipped ? (verdict === "pass" ? ", but its work was not merged" : ", and a person skipped it") : "",
  ].join("");
}

/** Who took part in a check's last round, unless that was only the step itself. */
export function judgesOf(visit: Visit): string[] {
  return (visit.rounds.at(-1)?.judges ?? []).flatMap((judge) => (judge === visit.address ? [] : within(visit, judge)));
}

/** "passed after 1 fix (checked by tests, code)", or "failed (findings from tests)". */
export function checkSummary(visit: Visit): string {
  const blocking = (visit.verdict ? visit : visit.rounds.at(-1))?.findings.filter(
    ({ severity, deferred, address }) => severity !== "suggestion" && !deferred && address !== visit.address,
  );
  const sources = [...new Set(blocking?.map(({ address }) => within(visit, address)))].join(", ");
  const judges = judgesOf(visit).join(", ");
  const about = sources ? `findings from ${sources}` : judges && `checked by ${judges}`;
  return `${checkOutcome(visit)}${about && ` (${about})`}`;
}

export function checkMark(run: Run, { skipped, verdict }: Visit): Mark {
  return skipped ? "skipped" : (verdict ?? (run.status === "working" && !isUnattended(run) ? "working" : "unfinished"));
}

const MANY_CHECKS = 12;

/** A sentence for each check by its last visit, those that did not pass first. Items that fared alike share one. */
export function checkSummaries(run: Run): { mark: Mark; words: string }[] {
  const alike = new Map<string, { visit: Visit; items: number }>();
  const undone = undoneVisits(run.trace.visits);
  const summary = (visit: Visit): string =>
    checkSummary(visit) + (undone.has(visit) ? ", on work that was undone" : "");
  for (const visit of lastVisits(run).filter(({ rounds }) => rounds.some(({ judges }) => judges.length > 0))) {
    const key = `${withoutItems(visit.address)} ${summary(visit)}`;
    alike.set(key, { visit, items: (alike.get(key)?.items ?? 0) + 1 });
  }
  // Such a list is cut short, and a flow's many small commands must not crowd out the gates and reviews.
  const isMinor = ({ kind }: Visit): number => Number(alike.size > MANY_CHECKS && kind !== "gate" && kind !== "review");
  return [...alike]
    .sort(([, one], [, other]) => isMinor(one.visit) - isMinor(other.visit))
    .map(([shared, { visit, items }]) => ({
      mark: checkMark(run, visit),
      words: items === 1 ? `${visit.address} ${summary(visit)}` : `${shared} (${items} items)`,
    }))
    .sort((one, other) => Number(one.mark === "pass") - Number(other.mark === "pass"));
}
