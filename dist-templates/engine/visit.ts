import type { Visit } from "#protocol/trace.ts";
import { refreshChange, sinceOf } from "./change-files.ts";
import { blocked, evaluate, inside, messageOf } from "./context.ts";
import type { Attempt, Context, Ending, Step } from "./types.ts";

export function newVisit(address: string, flow: string, step: string, kind: string, phase?: string): Visit {
  return { address, flow, step, kind, phase, findings: [], rounds: [], stalls: 0, notices: [], branches: [] };
}

/** The context for one visit of a step of the list at `list`. */
export function enterStep(list: Context, step: Step, phase: string | undefined, briefing: string[]): Context {
  const at = inside(list, step.id);
  const local = list.step === "" ? step.id : `${list.step}/${step.id}`;
  return {
    ...at,
    step: local,
    visit: newVisit(at.address, list.frame.name, local, step.kind, phase),
    routed: [...list.routed, ...(step.routes ?? []).flatMap((route) => route.when)],
    briefing: [...list.briefing, ...briefing],
    approaches: [],
    addedChecks: [],
    security: step.security,
    change: step.readsChange && { paths: [] },
  };
}

/** Runs a step and makes its result readable. Gives nothing when its `if` is false. */
export async function visitStep(at: Context, step: Step, visits: Visit[]): Promise<Ending | undefined> {
  let attempt = (step.within ?? []).reduceRight<Attempt>(
    (inner, wrapper) => orBlocked((place) => wrapper(place, inner)),
    orBlocked(step.run),
  );
  if (isPassedOverByStop(at, step)) return undefined;
  try {
    if (at.change) await refreshChange(at, sinceOf(at, step));
    if (step.if && !evaluate(at, step.if)) return undefined;
  } catch (error) {
    attempt = async () => blocked(at, messageOf(error));
  }

  const { visit } = at;
  visits.push(visit);
  const ending: Ending = { security: step.security, ...(await attempt(at)) };
  if (ending.verdict === "blocked" && isPassedOverByStop(at, step)) return undefined;
  const { verdict, findings, summary, skipped } = ending;
  Object.assign(visit, { verdict, summary, skipped });
  // What rose from a nested step stays on that step's visit.
  const below = `${at.address}${step.kind === "each" ? "[" : "/"}`;
  visit.findings = findings.filter(({ address }) => visit.branches.length === 0 || !address.startsWith(below));

  const result = { verdict, findings, ...step.blank, ...ending.fields };
  if (verdict !== "pass" && step.kind !== "each") Object.assign(result, { output: undefined });
  // Hidden, so that it stays out of the JSON of a result.
  at.steps[step.id] = Object.defineProperty(result, "reported", { value: summary });
  return ending;
}

/** The `finally` of a run that was stopped goes on without its agent steps. */
function isPassedOverByStop(at: Context, step: Step): boolean {
  return step.kind === "agent" && at.port.isStopped?.() === true;
}

/** Whatever goes wrong inside a step blocks it. Nothing that throws can pass. */
export function orBlocked(attempt: Attempt): Attempt {
  return (at) => attempt(at).catch((error) => blocked(at, messageOf(error)));
}

/** The ids whose results a step leaves behind. */
export function idsOf(step: Step): string[] {
  return [step.id, ...(step.shares ?? []).flatMap(idsOf)];
}

export function clearResults(at: Context, steps: readonly Step[]): void {
  for (const id of steps.flatMap(idsOf)) at.steps[id] = undefined;
}
