/** What each kind of step has of its own. */

import { emptyVar } from "../diagnostics/catalogue/inserts.ts";
import { badName } from "../diagnostics/catalogue/names.ts";
import { conflictingKeys, emptyValue } from "../diagnostics/catalogue/shape.ts";
import { choiceOf, entriesOf, get, hasFlaw, isTrue, keySpan, locatedOf, type Node, numberOf } from "../load/node.ts";
import type { CheckKind, StepKind } from "../load/step-kinds.ts";
import { checkOf } from "./checks.ts";
import { roleOfCall } from "./chosen-roles.ts";
import { durationOf, reference, viaOf } from "./constants.ts";
import type { Context, FileScope } from "./context.ts";
import { expectationsOf } from "./expectations.ts";
import { OBJECT_WORDS } from "./ids.ts";
import { listOf } from "./lists.ts";
import type { Field, Fix, RoleCall, Step, Value } from "./model.ts";
import { modelChoiceOf } from "./models.ts";
import { fieldsOf } from "./types.ts";
import { entriesIn, optionalValue, promptOf, textValue } from "./values.ts";
import { untilOf } from "./waits.ts";

type Shared = "id" | "address" | "span" | "if" | "phase" | "tags" | "routes" | "isolate" | "extensions";
type Body<Each = Step> = Each extends Step ? Omit<Each, Shared> : never;

const DEFAULTS = { fixes: 3, patience: 3, concurrency: 1, items: 100 };
/** A script calls `asText` beside an expression, where an item of that name would hide it. */
const EXPRESSION_NAMES = ["inputs", "vars", "state", "steps", "deferred", "run", "index", "output", "asText"];
const JAVASCRIPT_WORDS = `arguments await break case catch class const continue debugger default delete do else enum
  eval export extends false finally for function if implements import in Infinity instanceof interface let NaN new null
  package private protected public return static super switch this throw true try typeof undefined var void while with
  yield`.split(/\s+/);

/** `inner` holds the steps inside it. */
export function bodyOf(
  scope: FileScope,
  kind: StepKind,
  node: Node,
  { id, inner, options }: { id: string; inner: Step[]; options?: string[] },
): Body | undefined {
  const { context } = scope;
  switch (kind) {
    case "agent": {
      const output = get(node, "output") && fieldsOf(context, get(node, "output"));
      const call = callOf(scope, node);
      const expect = expectationsOf(context, get(node, "expect"));
      return call && { kind, call, output, expect };
    }
    case "ask": {
      const question = textValue(context, get(node, kind));
      return question && { kind, question, options, output: formOf(context, node) };
    }
    case "flow": {
      const flow = reference(context, kind, get(node, kind));
      const given = entriesIn(context, get(node, "with"));
      return flow && { kind, flow, with: given };
    }
    case "steps":
      return { kind, steps: inner, result: optionalValue(context, get(node, "result")) };
    case "each": {
      const list = listOf(context, get(node, kind));
      const rest = {
        as: itemNameOf(context, get(node, "as")),
        result: optionalValue(context, get(node, "result")),
        concurrency: numberOf(get(node, "concurrency")) ?? DEFAULTS.concurrency,
        max: numberOf(get(node, "max")) ?? DEFAULTS.items,
        failFast: isTrue(get(node, "fail-fast")),
        key: keyOf(context, get(node, "key")),
      };
      return list && { kind, list, steps: inner, ...rest };
    }
    case "parallel":
      return { kind, steps: inner };
    case "set":
      return { kind, values: entriesIn(context, get(node, kind)) };
    case "wait": {
      const ms = durationOf(context, get(node, kind));
      return ms === undefined ? context.fault() : { kind, ms };
    }
    case "until":
      return untilOf(scope, node, id);
    case "goto":
      return { kind };
    default:
      return judgingOf(scope, kind, node, id);
  }
}

function formOf(context: Context, ask: Node): Field[] | undefined {
  const declared = get(ask, "output");
  if (!declared) return undefined;
  if (get(ask, "options")) {
    const hint = "Make the options a field of `output`, as in `size: { enum: [small, large] }`.";
    const params = { subject: "A question", first: "options", second: "output", hint };
    context.fault(conflictingKeys(keySpan(ask, "output"), params));
  } else if (entriesOf(declared).length === 0 && !hasFlaw(declared)) {
    // With nothing to fill in, the question would be answered without being put.
    context.fault(emptyValue(keySpan(ask, "output"), { subject: "The `output` of a question" }));
  }
  return fieldsOf(context, declared);
}

function judgingOf(scope: FileScope, kind: CheckKind, node: Node, id: string): Body | undefined {
  const check = checkOf(scope, kind, node, id);
  const fix = fixOf(scope, get(node, "fix"));
  if (check?.kind === "left-out") {
    const params = { name: check.variable, lack: `the step "${id}" of the flow "${scope.item.name}" has no command` };
    return scope.context.fault(emptyVar(get(node, "run")?.span ?? node.span, params));
  }
  return (
    check && {
      kind: "check",
      check,
      fix,
      warnings: choiceOf(get(node, "warnings")),
      since: choiceOf(get(node, "since")),
    }
  );
}

/** `node` is a role's name, or a mapping with `agent`. */
function callOf(scope: FileScope, node: Node): RoleCall | undefined {
  const { context } = scope;
  const role = roleOfCall(context, get(node, "agent") ?? node);
  const prompt = promptOf(scope, get(node, "prompt"));
  const via = viaOf(context, get(node, "via"));
  const timeoutMs = durationOf(context, get(node, "timeout"));
  return role && { ...role, prompt, via, modelChoice: modelChoiceOf(context, node), timeoutMs };
}

function fixOf(scope: FileScope, node: Node | undefined): Fix | undefined {
  const call = node && callOf(scope, node);
  const first = optionalValue(scope.context, get(node, "first"));
  const max = numberOf(get(node, "max")) ?? DEFAULTS.fixes;
  return call && { ...call, max, patience: numberOf(get(node, "patience")) ?? DEFAULTS.patience, first };
}

/** A bare expression, or text with `${{ }}` in it. */
function keyOf(context: Context, node: Node | undefined): Value | undefined {
  return locatedOf(node)?.value.includes("${{") ? textValue(context, node) : listOf(context, node);
}

function itemNameOf(context: Context, node: Node | undefined): string {
  const given = locatedOf(node);
  if (!given) return "item";
  const { value: name, span } = given;
  const use = "the name of an item";
  if (!/^[\p{ID_Start}_]\p{ID_Continue}*$/u.test(name)) {
    context.fault(badName(span, { name, use, hint: "Use letters, digits and _, and do not start with a digit." }));
  } else if ([...OBJECT_WORDS, ...EXPRESSION_NAMES, ...JAVASCRIPT_WORDS].includes(name)) {
    context.fault(badName(span, { name, use, hint: "It already means something in an expression. Choose another." }));
  }
  return name;
}
