import type { Flow, Step } from "../resolve/model.ts";
import { findStep } from "./expressions/scope.ts";
import { expressionsIn, flowSlots } from "./expressions/slots.ts";
import { syntaxOf } from "./expressions/syntax.ts";

/** The steps whose `output` a later expression takes as certain, so that a halt must not offer to skip them. */
export function neededOutputs(flow: Flow): Set<Step> {
  const needed = new Set<Step>();
  for (const { value, scope } of flowSlots(flow)) {
    const reads = expressionsIn(value)
      .map(syntaxOf)
      .flatMap((syntax) => (syntax.kind === "valid" ? syntax.reads : []));
    for (const { name, member, needsOutput } of reads) {
      const seen = name === "steps" && member && needsOutput ? findStep(scope, member.name) : undefined;
      if (seen?.knowledge.kind !== "result" || !seen.knowledge.passed || !mayLackOutput(seen.step)) continue;
      // To skip a `parallel` is to go on without the steps in it that did not pass.
      for (const step of [seen.step, ...seen.within]) needed.add(step);
    }
  }
  return needed;
}

function mayLackOutput(step: Step): boolean {
  if (step.kind === "check") return step.check.kind === "run" && step.check.output !== undefined;
  if (step.kind === "agent") return step.output !== undefined;
  return step.kind === "flow" || (step.kind === "steps" && step.result !== undefined);
}
