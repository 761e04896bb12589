/** Gates, flows and extensions. Each is undefined when a mistake makes its structure unclear. */
import type { Limits } from "#protocol/manifest.ts";
import { checkLeftOut } from "../diagnostics/catalogue/inserts.ts";
import { missingKey } from "../diagnostics/catalogue/shape.ts";
import { startOf } from "../diagnostics/diagnostic.ts";
import { get, hasFlaw, isTrue, locatedOf, type Node, textOf, textsOf } from "../load/node.ts";
import type { Item } from "../load/source-root.ts";
import { checksOf, gateBodyOf } from "./checks.ts";
import { commandOf } from "./commands.ts";
import { constantList, reference } from "./constants.ts";
import type { Context, FileScope } from "./context.ts";
import { stepsAndFinallyOf } from "./finally.ts";
import type { Definition, Extension, Flow, Gate } from "./model.ts";
import { servicesOf } from "./services.ts";
import { limitsOf } from "./settings.ts";
import { fieldsOf, stateOf } from "./types.ts";
import { optionalValue, textValue } from "./values.ts";

export function definitionOf(item: Item, root: Node): Definition {
  const description = textOf(get(root, "description"))?.trim() ?? "";
  return { name: item.name, description, origin: item.sourceRoot.origin, span: startOf(item) };
}

function needRoles(context: Context, root: Node): void {
  for (const role of constantList(context, get(root, "roles"))) context.need("role", role);
}

export function gateOf(scope: FileScope, root: Node): Gate | undefined {
  const { context, item } = scope;
  needRoles(context, root);
  const gate = {
    ...definitionOf(item, root),
    inputs: fieldsOf(context, get(root, "inputs")),
    ...gateBodyOf(scope, root),
  };
  return hasFlaw(root, ["checks", "inputs"]) ? undefined : gate;
}

export function flowOf(scope: FileScope, root: Node, limits: Limits): Flow | undefined {
  const { context, item } = scope;
  needRoles(context, root);
  const strategist = get(root, "strategist");
  const flow: Flow = {
    ...definitionOf(item, root),
    inputs: fieldsOf(context, get(root, "inputs")),
    state: stateOf(context, get(root, "state")),
    services: servicesOf(context, get(root, "services")),
    steps: stepsAndFinallyOf(scope, root),
    result: optionalValue(context, get(root, "result")),
    strategist: strategist && context.unlessFaulty(() => reference(context, "role", strategist)),
    followUp: locatedOf(get(root, "follow-up")),
    subject: textValue(context, get(root, "subject")),
    limits: limitsOf(context, get(root, "limits"), limits),
  };
  return hasFlaw(root, ["steps", "finally", "inputs", "state"]) ? undefined : flow;
}

export function extensionOf(scope: FileScope, root: Node): Extension | undefined {
  const { context, item } = scope;
  const before = get(root, "context");
  const checks = get(root, "checks");
  const attach = textsOf(get(root, "attach"));
  if (!before && !checks && attach.length > 0 && !root.flawed) {
    context.fault(missingKey(startOf(item), { subject: "An extension", key: ["context", "checks"] }));
  }
  const command = before && commandOf(context, before);
  if (command && "variable" in command) {
    const what = `the context of the extension "${item.name}"`;
    context.report(checkLeftOut(command.span, { name: command.variable, what }));
  }
  const extension: Extension = {
    ...definitionOf(item, root),
    attach,
    context: command && "text" in command ? command : undefined,
    checks: checksOf(scope, checks),
    required: isTrue(get(root, "required")),
  };
  return hasFlaw(root, ["checks"]) ? undefined : extension;
}
