/** The units of a runbook: which flow each runs, and those that join them. */
import { MAX_FLOW_STEPS } from "#protocol/limits.ts";
import { tooManySteps } from "../diagnostics/catalogue/files.ts";
import { unitStandIn } from "../diagnostics/catalogue/names.ts";
import { conflictingKeys, emptyValue, misplacedKey, missingKey } from "../diagnostics/catalogue/shape.ts";
import { type Located, startOf } from "../diagnostics/diagnostic.ts";
import { isMarkdown } from "../load/document.ts";
import { OPC_KEY } from "../load/markdown-runbook.ts";
import { get, hasFlaw, keySpan, type Node, textOf } from "../load/node.ts";
import { constantList, reference } from "./constants.ts";
import type { FileScope } from "./context.ts";
import type { Ids } from "./ids.ts";
import type { Flow, Project } from "./model.ts";
import { callsWriter, reachedSteps } from "./walk.ts";

export interface Unit {
  id: string;
  flow: Located<string>;
  /** A later failure is not its to fix: it only tidies up after the unit before it, or tests. */
  followsUp?: true;
  /** OPC's `fix`, which is for what the review before it found. */
  answersReview?: true;
  /** It runs only once the unit with this id has sent the run back. */
  onlyFor?: string;
}

export function unitsOf(scope: FileScope, root: Node, ids: Ids): Unit[] {
  const isOpcs = isMarkdown(scope.item) && get(root, OPC_KEY) !== undefined;
  return namesOf(scope, root).map((name) => {
    const flow = get(root, "units") ? flowOfUnit(scope, root, name, isOpcs) : name;
    return {
      id: ids.makeUp(flow.value),
      flow,
      followsUp: (isOpcs && name.value === "test-execute") || undefined,
      answersReview: (isOpcs && /^fix(-|$)/.test(name.value)) || undefined,
    };
  });
}

function namesOf({ context, item }: FileScope, root: Node): Located<string>[] {
  const flow = get(root, "flow");
  const list = get(root, "units");
  if (!list) {
    const lack = missingKey(startOf(item), { subject: "A runbook", key: ["flow", "units"] });
    if (!flow) context.fault(root.flawed ? undefined : lack);
    const only = flow && reference(context, "flow", flow);
    return only ? [only] : [];
  }
  if (flow && !isMarkdown(item)) {
    const hint = "Keep `flow` to run one flow, or `units` to run several in order.";
    context.fault(
      conflictingKeys(keySpan(root, "units"), { subject: "A runbook", first: "flow", second: "units", hint }),
    );
  } else if (get(root, "with")) {
    const hint = "Units are given `task`, `tier`, `guidance` and `context`. To pass more, write a flow that runs them.";
    context.fault(misplacedKey(keySpan(root, "with"), { key: "with", owner: "`units`", hint }));
  }

  const units = constantList(context, list);
  if (units.length > MAX_FLOW_STEPS) return context.fault(tooManySteps(list.span, {})) ?? [];
  if (units.length === 0 && !hasFlaw(list)) context.fault(emptyValue(list.span, { subject: "`units`" }));
  return units;
}

function flowOfUnit({ context, item }: FileScope, root: Node, unit: Located<string>, isOpcs: boolean): Located<string> {
  const { value: name, span } = unit;
  const needed = (value: string): Located<string> => {
    context.need("flow", { value, span });
    return { value, span };
  };
  if (!isMarkdown(item) || context.find("flow", name)) return needed(name);
  const translated = (key: string): string | undefined =>
    isOpcs ? textOf(get(context.vars.get("opc_units"), key)) : undefined;
  const same = translated(name) ?? translated(`${name.split("-")[0]}-*`);
  if (same) return needed(same);

  // OPC's `flow` may be a template that has no flow here.
  const stated = get(root, "flow");
  const usual = context.find("flow", textOf(stated) ?? "") ? undefined : translated("*");
  const standIn = usual ? needed(usual) : stated && reference(context, "flow", stated);
  if (!standIn) return needed(name);
  if (context.find("flow", standIn.value)) {
    context.report(unitStandIn(span, { name, known: context.names("flow"), flow: standIn.value }));
  }
  return { value: standIn.value, span };
}

export function canWrite(project: Project, flow: Flow | undefined): boolean {
  return flow !== undefined && reachedSteps(project, flow.steps).some((step) => callsWriter(project, step));
}

/** A unit of agent steps alone passes or is blocked, and a route for its failure would be one that no run can take. */
export function canFail(project: Project, { steps }: Flow): boolean {
  return reachedSteps(project, steps).some(({ kind, routes }) => kind !== "agent" || routes.length > 0);
}

/** Adds each flow's `follow-up` where the runbook has not. One that edits nothing until then gets none. */
export function withFollowUps(project: Project, stated: Unit[], ids: Ids): Unit[] {
  const units = withReviewsAnswered(project, stated, ids);
  const all: Unit[] = [];
  let hasWritten = false;
  let due: string | undefined;
  for (const [index, unit] of units.entries()) {
    const called = project.flows.get(unit.flow.value);
    all.push(unit.flow.value === due ? { ...unit, followsUp: true } : unit);
    due = hasWritten ? called?.followUp?.value : undefined;
    hasWritten ||= canWrite(project, called);
    if (due === undefined || !project.flows.has(due) || units[index + 1]?.flow.value === due) continue;
    all.push({ id: ids.makeUp(due), flow: { value: due, span: unit.flow.span }, followsUp: true });
  }
  return all;
}

/**
 * A `fix` after a review gives way to the review's follow-up, since the builder fixes what fails the review. Where
 * nothing has been built, the `fix` takes the builder's place in front of it, so that its work is reviewed again.
 */
function withReviewsAnswered(project: Project, units: Unit[], ids: Ids): Unit[] {
  const all: Unit[] = [];
  for (const unit of units) {
    const review = unit.answersReview && all.at(-1);
    const flow = review && project.flows.get(review.flow.value);
    const followUp = flow?.followUp?.value;
    if (!review || !flow || followUp === undefined || !project.flows.has(followUp)) {
      all.push(unit);
      continue;
    }
    const hasBuilder = all.some((each) => !each.followsUp && canWrite(project, project.flows.get(each.flow.value)));
    if (!hasBuilder && canFail(project, flow)) all.splice(-1, 0, { ...unit, onlyFor: review.id });
    all.push({ id: ids.makeUp(followUp), flow: { value: followUp, span: unit.flow.span }, followsUp: true });
  }
  return all;
}
