/** What a project means, apart from the name of one step. A rename must leave that as it was. */
import { isRecord } from "#protocol/json.ts";
import type { Expression, Project, Step, Target } from "../../resolve/model.ts";
import { allSteps } from "../../resolve/walk.ts";
import { flowCalled } from "../addresses.ts";
import { applyEdits } from "../text-file.ts";
import type { Uses } from "./uses.ts";

/** No id holds a control character. */
const RENAMED = "\0";

/** The whole model as text, by what a person would call each part. */
export function meaningOf(project: Project, uses: Uses): Map<string, string> {
  const { flows, gates, roles, runbooks, extensions, rules, settings } = project;
  const named = (noun: string, items: Iterable<{ name: string }>): [string, unknown][] =>
    Array.from(items, (item) => [`the ${noun} "${item.name}"`, item]);
  const parts: [string, unknown][] = [
    ...named("flow", flows.values()),
    ...named("gate", gates.values()),
    ...named("role", roles.values()),
    ...named("runbook", runbooks.values()),
    ...named("extension", extensions),
    ...rules.map(({ rule }): [string, unknown] => [
      `the rule "${rule.id}"`,
      { ...rule, during: rule.during?.map((position) => stepsAt(project, position)) },
    ]),
    ["the settings", settings],
  ];
  const replacer = function (this: unknown, key: string, value: unknown): unknown {
    return withoutName(this, key, value, uses);
  };
  return new Map(parts.map(([label, part]) => [label, JSON.stringify(part, replacer)]));
}

/** The expression's source without the places that read the step. */
export function withoutReads(expression: Expression, { reads }: Uses): string {
  const edits = (reads.get(expression) ?? []).map(({ start, end }) => ({ start, end, text: RENAMED }));
  return applyEdits(expression.source, edits);
}

/** `FLOW/ID` stands for each step of that id, however deep. */
function stepsAt(project: Project, position: string): unknown {
  const [name, id] = position.split("/");
  const steps = allSteps(flowCalled(project, name)?.steps ?? []);
  const matched = steps.flatMap((step, index) => (step.id === id ? [index] : []));
  return matched.length === 0 ? position : [name, ...matched];
}

function withoutName(owner: unknown, key: string, value: unknown, uses: Uses): unknown {
  if (!isRecord(owner)) return value;
  if (key === "span" && isRecord(value) && "column" in value) return undefined;
  if (key === "source" && "spanAt" in owner) return withoutReads(owner as unknown as Expression, uses);
  if (key === "to" && uses.targets.has(owner as unknown as Target)) return RENAMED;
  // These repeat what is compared elsewhere: the ids around a step, and the expression that chooses a role.
  if ((key === "address" && "routes" in owner) || (key === "role" && owner.chosen)) return undefined;
  if (!uses.steps.has(owner as unknown as Step)) return value;
  if (key === "check" && isRecord(value)) return { ...value, id: RENAMED };
  return key === "id" ? RENAMED : value;
}
