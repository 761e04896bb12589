/** Where a project's model names some steps. */
import { bindExpressions } from "../../check/expressions/index.ts";
import type { Range } from "../../check/expressions/syntax.ts";
import type { Expression, Flow, Project, Step, Target } from "../../resolve/model.ts";
import { allSteps } from "../../resolve/walk.ts";

export interface Uses {
  /** More than one where an alias repeats the step. */
  steps: Set<Step>;
  targets: Set<Target>;
  /** Each `steps.ID` or `steps['ID']` that stands for one of them. */
  reads: Map<Expression, Range[]>;
  /** All the expressions of the project. */
  expressions: Expression[];
}

export function usesOf(project: Project, flow: Flow, steps: Set<Step>): Uses {
  const lists = [flow.steps, ...allSteps(flow.steps).map((step) => ("steps" in step ? step.steps : []))];
  const targets = lists.flatMap((list) => {
    const ids = list.filter((step) => steps.has(step)).map(({ id }) => id);
    const all = list.flatMap(({ routes }) => routes.flatMap((route) => [route, route.exhausted ?? []].flat()));
    return all.filter(({ to }) => ids.includes(to));
  });
  const { sound } = bindExpressions(project);
  const reads = sound.map(({ expression, bindings }): [Expression, Range[]] => [
    expression,
    bindings.filter(({ meaning }) => meaning.kind === "step" && steps.has(meaning.step)),
  ]);
  return {
    steps,
    targets: new Set(targets),
    reads: new Map(reads.filter(([, ranges]) => ranges.length > 0)),
    expressions: sound.map(({ expression }) => expression),
  };
}
