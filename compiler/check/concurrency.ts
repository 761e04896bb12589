/** Steps that run at the same time must not change what the others see: the flow's state, or the files. */

import { concurrentSet, concurrentWriter } from "../diagnostics/catalogue/control-flow.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Flow, Project, Step } from "../resolve/model.ts";
import { callsWriter, hasWorktree } from "../resolve/walk.ts";

interface Rivals {
  /** The nearest step whose parts run at the same time. */
  state?: Step;
  /** The same, unless a worktree lies between. */
  files?: Step;
}

export function* checkConcurrency(project: Project): Iterable<Diagnostic> {
  const deeds = new Map<Flow, string | undefined>();

  /** How the step itself, or the flow that it runs, changes the files in place. */
  const ownDeed = (step: Step): string | undefined => {
    if (step.isolate?.value === "restore") return 'can undo changes through "isolate: restore"';
    if (callsWriter(project, step)) return `lets ${step.kind === "check" ? "its fixer" : "its agent"} write`;
    const flow = step.kind === "flow" ? project.flows.get(step.flow.value) : undefined;
    if (!flow) return undefined;
    if (!deeds.has(flow)) {
      // Flows that include each other come back to this.
      deeds.set(flow, undefined);
      const writer = firstWriter(flow.steps);
      deeds.set(flow, writer && `runs "${flow.name}", whose step "${writer.address}" can change files,`);
    }
    return deeds.get(flow);
  };

  const firstWriter = (steps: Step[]): Step | undefined => {
    for (const step of steps.filter((inner) => !hasWorktree(inner))) {
      const writer = ownDeed(step) ? step : "steps" in step && firstWriter(step.steps);
      if (writer) return writer;
    }
    return undefined;
  };

  /** One `isolate` on such a step fixes all the writers in it. */
  const reported = new Set<Step>();

  function* checkStep(step: Step, { state, files: outside }: Rivals): Iterable<Diagnostic> {
    const files = hasWorktree(step) ? undefined : outside;
    const deed = files && ownDeed(step);
    if (deed && !reported.has(files)) {
      reported.add(files);
      yield concurrentWriter(step.span, { step: step.id, deed, within: files.id });
    }
    if (step.kind === "set" && state) yield concurrentSet(step.span, { step: step.id, within: state.id });
    if (!("steps" in step)) return;

    const inherited = { state, files: deed ? undefined : files };
    for (const inner of step.steps) yield* checkStep(inner, rivalsIn(step) ?? inherited);
  }

  for (const flow of project.flows.values()) {
    for (const step of flow.steps) yield* checkStep(step, {});
  }
}

function rivalsIn(step: Step): Rivals | undefined {
  const atOnce = step.kind === "parallel" ? step.steps.length : step.kind === "each" ? step.concurrency : 1;
  return atOnce > 1 ? { state: step, files: hasWorktree(step) ? undefined : step } : undefined;
}
