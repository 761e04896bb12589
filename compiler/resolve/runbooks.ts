/** Runbooks, each lowered to a flow whose steps run its units. */

import { DEFAULT_ROUTE_MAX } from "#protocol/limits.ts";
import { MATCH_REGEX } from "#protocol/manifest.ts";
import { emptyValue } from "../diagnostics/catalogue/shape.ts";
import type { Located } from "../diagnostics/diagnostic.ts";
import { isMarkdown } from "../load/document.ts";
import { get, hasFlaw, itemsOf, locatedListOf, type Node, numberOf, textOf, textsOf } from "../load/node.ts";
import type { Context, FileScope } from "./context.ts";
import { definitionOf } from "./definitions.ts";
import { Ids } from "./ids.ts";
import type { Entries, Expression, Flow, Project, Runbook, Step, Value } from "./model.ts";
import { checkPattern } from "./patterns.ts";
import { mayBeLeftOut } from "./schema.ts";
import { canFail, canWrite, type Unit, unitsOf, withFollowUps } from "./units.ts";
import { entriesIn, promptOf, textValue } from "./values.ts";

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
    units: unitsOf(scope, root, ids),
    with: entriesIn(context, get(root, "with")),
    tier: textValue(context, get(root, "tier")),
    guidance: isMarkdown(item) ? body : promptOf(scope, guidance),
  };
  return hasFlaw(root) ? undefined : runbook;
}

/** A follow-up is built only where a runbook may run it. A name that does not exist is reported either way. */
export function needFollowUp(context: Context, { name, followUp }: Flow, runbooks: StatedRunbook[]): void {
  if (!followUp) return;
  const mayRun = runbooks.some(({ units }) =>
    units.some(({ flow }, index) => flow.value === name && (index > 0 || units[1]?.answersReview)),
  );
  if (mayRun || !context.find("flow", followUp.value)) context.need("flow", followUp);
}

export function lowerRunbook(project: Project, stated: StatedRunbook): Runbook {
  const { name, description, origin, span, title, match, tags, priority } = stated;
  const units = withFollowUps(project, stated.units, stated.ids);
  const steps: Step[] = [];
  let writer: string | undefined;
  for (const { id, flow, followsUp, onlyFor } of units) {
    const called = project.flows.get(flow.value);
    const sendBack = { key: "fail", when: ["fail", "iterate"], span: flow.span, max: DEFAULT_ROUTE_MAX };
    const given = argumentsOf(
      stated,
      called,
      flow,
      steps.map((step) => step.id),
    );
    const routes = writer === undefined || (called && !canFail(project, called)) ? [] : [{ ...sendBack, to: writer }];
    const condition = onlyFor === undefined ? undefined : expressionOf(`steps[${JSON.stringify(onlyFor)}]`, flow);
    const common = { id, address: id, span: flow.span, tags: [], extensions: [], routes, if: condition };
    steps.push({ ...common, kind: "flow", flow, with: given });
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

function read(source: string, unit: Located<string>): Value {
  return { kind: "expression", span: unit.span, expression: expressionOf(source, unit) };
}

function expressionOf(source: string, { span }: Located<string>): Expression {
  return { source, span, spanAt: () => span };
}
