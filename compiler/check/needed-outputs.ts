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
      const seen = name === "steps" && member ? findStep(scope, member.name) : undefined;
      if (seen?.knowledge.kind !== "result") continue;
      const { step, knowledge, within } = seen;
      const isChoice = step.kind === "ask" && step.options !== undefined;
      const relied = needsOutput && (isChoice || (knowledge.passed && hasOutputIfPassed(step)));
      if (relied) needed.add(step);
      // To skip a `parallel` is to go on without the steps in it.
      if (relied || knowledge.certain) for (const outer of within) needed.add(outer);
    }
  }
  return needed;
}

/** A command or a review that `paths` leaves out, or whose failure `severity` softens, passes with nothing to show. */
export function mayPassWithoutOutput(step: Step): boolean {
  return (
    step.kind === "check" && (step.check.paths !== undefined || (step.check.severity ?? "critical") !== "critical")
  );
}

function hasOutputIfPassed(step: Step): boolean {
  if (step.kind === "check")
    return "output" in step.check && step.check.output !== undefined && !mayPassWithoutOutput(step);
  if (step.kind === "agent" || step.kind === "until" || step.kind === "ask") return step.output !== undefined;
  return step.kind === "flow" || (step.kind === "steps" && step.result !== undefined);
}
