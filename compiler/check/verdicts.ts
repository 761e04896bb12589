import { HALT, isConfirmation, VERDICTS, type Verdict } from "#protocol/findings.ts";
import { routeNeverTaken } from "../diagnostics/catalogue/control-flow.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Project, Step } from "../resolve/model.ts";
import { allSteps } from "../resolve/walk.ts";

/** Any step can be blocked, if only by an expression that fails. */
export function possibleVerdicts(step: Step): readonly Verdict[] {
  if (step.kind === "ask") return step.options || step.output ? ["pass", "blocked"] : ["pass", "fail", "blocked"];
  if (step.kind === "until") return ["pass", "fail", "blocked"];
  return ["agent", "set", "wait", "goto"].includes(step.kind) ? ["pass", "blocked"] : VERDICTS;
}

export function* checkRouteVerdicts({ flows }: Project): Iterable<Diagnostic> {
  for (const step of [...flows.values()].flatMap((flow) => allSteps(flow.steps))) {
    if (step.kind === "ask" && step.options) continue;
    const verdicts = possibleVerdicts(step);
    for (const { key, when, span } of step.routes) {
      if (key !== HALT && !isConfirmation(key) && !verdicts.some((verdict) => when.includes(verdict)))
        yield routeNeverTaken(span, { step: step.id, key, verdicts });
    }
  }
}
