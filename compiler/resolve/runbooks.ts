/** Runbooks, each lowered to a flow whose steps run its units. */

import { DEFAULT_ROUTE_MAX, MAX_FLOW_STEPS } from "#protocol/limits.ts";
import { MATCH_REGEX } from "#protocol/manifest.ts";
import { tooManySteps } from "../diagnostics/catalogue/files.ts";
import { unitStandIn } from "../diagnostics/catalogue/names.ts";
import { conflictingKeys, emptyValue, misplacedKey, missingKey } from "../diagnostics/catalogue/shape.ts";
import { type Located, startOf } from "../diagnostics/diagnostic.ts";
import { isMarkdown } from "../load/document.ts";
import { get, hasFlaw, itemsOf, keySpan, locatedListOf, type Node, numberOf, textOf, textsOf } from "../load/node.ts";
import { constantList, reference } from "./constants.ts";
import type { Context, FileScope } from "./context.ts";
import { definitionOf } from "./definitions.ts";
import { Ids } from "./ids.ts";
import type { Entries, Flow, Project, Runbook, Step, Value } from "./model.ts";
import { checkPattern } from "./patterns.ts";
import { mayBeLeftOut } from "./schema.ts";
import { entriesIn, promptOf, textValue } from "./values.ts";
import { callsWriter, reachedSteps } from "./walk.ts";

interface Unit {
  id: string;
  flow: Located<string>;
  /** It tidies up after the unit before it, so a later failure is not its to fix. */
  followsUp?: true;
}

/** A runbook as its file states it. Lowering has to wait for the flows that it names. */
interface StatedRunbook extends Omit<Runbook, "flow"> {
  units: Unit[];
  ids: Ids;
  with: Entries;
  tier?: Value;
  guidance?: Value;
}

export function statedRunbook(scope: FileScope, root: Node): StatedRunbook | undefined {
  const { context, item } = scope;
  for (const node of itemsOf(get(root, "match"))) {
    if (node.kind !== "scalar") continue;
    const [, source, flags = ""] = MATCH_REGEX.exec(node.text) ?? [];
    if (source !== undefined) checkPattern(node, source, flags, context.report);
    else if (node.text.trim() === "") context.report(emptyValue(node.span, { subject: "An item of `match`" }));
  }
  const ids = new Ids(context, "step");
  const guidance = get(root, "guidance");
  // A Markdown body was not written for opc, so nothing in it is an insert.
  const body: Value | undefined = guidance && { kind: "constant", span: guidance.span, value: textOf(guidance) ?? "" };
  const runbook: StatedRunbook = {
    ...definitionOf(item, root),
    title: textOf(get(root, "title")) ?? item.name,
    match: locatedListOf(get(root, "match")),
    tags: textsOf(get(root, "tags")),
    priority: numberOf(get(root, "priority")),
    ids,
    units: unitsOf(scope, root).map((flow) => ({ id: ids.makeUp(flow.value), flow })),
    with: entriesIn(context, get(root, "with")),
    tier: textValue(context, get(root, "tier")),
    guidance: isMarkdown(item) ? body : promptOf(scope, guidance),
  };
  return hasFlaw(root) ? undefined : runbook;
}

function unitsOf({ context, item }: FileScope, root: Node): Located<string>[] {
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
  return units.map((unit) => {
    const standIn = flow && isMarkdown(item) && !context.find("flow", unit.value) && reference(context, "flow", flow);
    if (!standIn) context.need("flow", unit);
    else if (context.find("flow", standIn.value)) {
      context.report(unitStandIn(unit.span, { name: unit.value, known: context.names("flow"), flow: standIn.value }));
    }
    return standIn ? { value: standIn.value, span: unit.span } : unit;
  });
}

/** A follow-up is built only where a runbook may run it. A name that does not exist is reported either way. */
export function needFollowUp(context: Context, { name, followUp }: Flow, runbooks: StatedRunbook[]): void {
  if (!followUp) return;
  const mayRun = runbooks.some(({ units }) => units.slice(1).some(({ flow }) => flow.value === name));
  if (mayRun || !context.find("flow", followUp.value)) context.need("flow", followUp);
}

function canWrite(project: Project, flow: Flow | undefined): boolean {
  return flow !== undefined && reachedSteps(project, flow.steps).some((step) => callsWriter(project, step));
}

/** Adds each flow's `follow-up` where the runbook has not. One that edits nothing until then gets none. */
function withFollowUps(project: Project, { units, ids }: StatedRunbook): Unit[] {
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

export function lowerRunbook(project: Project, stated: StatedRunbook): Runbook {
  const { name, description, origin, span, title, match, tags, priority } = stated;
  const units = withFollowUps(project, stated);
  const steps: Step[] = [];
  let writer: string | undefined;
  for (const { id, flow, followsUp } of units) {
    const called = project.flows.get(flow.value);
    const sendBack = { key: "fail", when: ["fail", "iterate"], span: flow.span, max: DEFAULT_ROUTE_MAX };
    const given = argumentsOf(
      stated,
      called,
      flow,
      steps.map((step) => step.id),
    );
    const routes = writer === undefined || (called && !canFail(project, called)) ? [] : [{ ...sendBack, to: writer }];
    steps.push({ id, address: id, span: flow.span, tags: [], extensions: [], routes, kind: "flow", flow, with: given });
    if (!followsUp && canWrite(project, called)) writer = id;
  }

  const [only, second] = units;
  const passesResult = only && !second && project.flows.get(only.flow.value)?.result;
  const flow: Flow = {
    name,
    description: description || title,
    origin,
    span,
    inputs: [{ name: "task", span, type: { kind: "string", description: "The request." }, optional: false }],
    state: [],
    steps,
    result: passesResult ? read(`steps[${JSON.stringify(only.id)}].output`, only.flow) : undefined,
    limits: (!second && only && project.flows.get(only.flow.value)?.limits) || project.settings.limits,
  };
  return { name, description, origin, span, title, match, tags, priority, flow };
}

/** A unit of agent steps alone passes or is blocked, and a route for its failure would be one that no run can take. */
function canFail(project: Project, { steps }: Flow): boolean {
  return reachedSteps(project, steps).some(({ kind, routes }) => kind !== "agent" || routes.length > 0);
}

/** The values of `with`, plus those of the runbook's own values that the flow declares as inputs. */
function argumentsOf(
  stated: StatedRunbook,
  called: Flow | undefined,
  unit: Located<string>,
  earlier: string[],
): Entries {
  const { span } = unit;
  const offers: Record<string, Value | undefined> = {
    task: read("inputs.task", unit),
    tier: stated.tier,
    guidance: stated.guidance,
    context: earlier.length > 0 ? { kind: "reports", span, units: earlier } : undefined,
  };
  const offered = Object.entries(offers).flatMap(([name, offer]) => {
    const input = called?.inputs.find((field) => field.name === name);
    if (!input || stated.with.some(({ key }) => key.value === name)) return [];
    const mustBeText = name !== "tier" && !mayBeLeftOut(input);
    const value: Value | undefined = offer ?? (mustBeText ? { kind: "constant", span, value: "" } : undefined);
    return value ? [{ key: { value: name, span }, value }] : [];
  });
  return [...offered, ...stated.with];
}

function read(source: string, { span }: Located<string>): Value {
  return { kind: "expression", span, expression: { source, span, spanAt: () => span } };
}
