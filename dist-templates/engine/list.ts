import type { RunFinding } from "#protocol/findings.ts";
import type { Visit } from "#protocol/trace.ts";
import { judgingCommands } from "./known-checks.ts";
import { noteSection, sentBackSection } from "./prompts.ts";
import { leaveStep, type RouteCounts } from "./routes.ts";
import type { Context, Ending, Step } from "./types.ts";
import { clearResults, enterStep, visitStep } from "./visit.ts";

/** Runs steps from the top, following their routes, until the list is over or a verdict rises out of it. */
export async function runList(list: Context, steps: Step[], visits: Visit[]): Promise<Ending> {
  const positions = new Map(steps.map((step, index) => [step.id, index]));
  const phases: (string | undefined)[] = [];
  for (const step of steps) phases.push(step.phase ?? phases.at(-1) ?? list.visit.phase);
  const counts: RouteCounts = new Map();
  /** Why the run is on its way back to each sender, by the sender's position. */
  const reasons = new Map<number, string[]>();
  let earlier: RunFinding[] = [];

  for (let index = 0, step = steps[0]; step; step = steps[index]) {
    for (const sender of reasons.keys()) if (sender < index) reasons.delete(sender);
    const at = enterStep(list, step, phases[index], [...reasons.values()].flat());
    const position = index;
    at.judgedBy = () => judgingCommands(steps.slice(position)) ?? list.judgedBy?.();
    const ending = await visitStep(at, step, visits);
    reasons.delete(index);
    if (!ending) {
      clearResults(list, [step]);
      index += 1;
      continue;
    }

    const ranBefore = (): string[] => steps.slice(0, position).flatMap(({ id }) => (list.steps[id] ? [id] : []));
    const { to, note, retry } = await leaveStep(at, step, ending, counts, ranBefore);
    if (to === undefined) return { ...ending, fields: undefined };
    // A `goto` has no findings of its own, so it carries those of the step before it.
    const findings = step.kind === "goto" ? earlier : ending.findings;
    earlier = findings;
    if (to === "abort") return { verdict: "fail", findings, security: ending.security, reason: abortReason(at) };

    const target = to === "next" ? index + 1 : to === "end" ? steps.length : (positions.get(to) ?? index);
    if (target > index) clearResults(list, steps.slice(index + 1, target));
    else reasons.set(index, [...(retry ? [] : sentBackSection(at.address, findings)), ...noteSection(note)]);
    index = target;
  }
  return { verdict: "pass", findings: [] };
}

function abortReason(at: Context): string {
  return `It was aborted at "${at.address}".`;
}
