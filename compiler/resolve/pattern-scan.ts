/** The `with` of `scan: pattern`, whose regular expressions are checked where they are written. */
import { emptyVar } from "../diagnostics/catalogue/inserts.ts";
import { missingKey } from "../diagnostics/catalogue/shape.ts";
import { entriesOf, get, hasFlaw, itemsOf, keySpan, type Node, scalarOf } from "../load/node.ts";
import { constantText, firstVarIn, isVar, throughVar } from "./constants.ts";
import type { Context } from "./context.ts";
import { onlyExpression, splitInserts } from "./inserts.ts";
import type { Entries, Value } from "./model.ts";
import { checkPattern } from "./patterns.ts";
import { entriesIn, textValue } from "./values.ts";

const SIDES = ["added", "removed"];
const LISTS = [...SIDES, "files", "ignore"];
const KEYS = [...LISTS, "message", "ignore-case"];

export function patternOptionsOf(context: Context, check: Node): Entries {
  const given = get(check, "with");
  const keys = entriesOf(given).map(({ key }) => key.value);
  // An unknown key is reported later, and may be the one that is missing.
  if (!hasFlaw(check) && keys.every((key) => KEYS.includes(key) && !SIDES.includes(key))) {
    context.fault(missingKey(keySpan(check, "scan"), { subject: 'The `with` of the scan "pattern"', key: SIDES }));
  }
  return entriesIn(context, given).map(({ key, value }) => {
    const node = get(given, key.value);
    if (!node || !LISTS.includes(key.value) || isChosenInRun(value)) return { key, value };
    if (SIDES.includes(key.value)) checkPatterns(context, node);
    return { key, value: asList(context, node, value) };
  });
}

function isChosenInRun(value: Value): boolean {
  return value.kind === "expression" && !isVar(value.expression);
}

/** One value stands for a list of one. */
function asList(context: Context, node: Node, value: Value): Value {
  const only = scalarOf(throughVar(context, node)) && textValue(context, node);
  return only ? { kind: "list", span: value.span, items: [only] } : value;
}

/** A pattern that is put together during a run can only be checked then. */
function checkPatterns(context: Context, list: Node): void {
  for (const item of itemsOf(list)) {
    const written = scalarOf(item);
    if (!written) continue;
    const parts = splitInserts(context, written);
    if (parts.some((part) => typeof part !== "string" && !isVar(part))) continue;
    if (!onlyExpression(parts)) {
      const source = context.unlessFaulty(() => constantText(context, written));
      if (source !== undefined) checkPattern(written, source, "u", context.report);
      continue;
    }
    for (const member of itemsOf(throughVar(context, written)).flatMap((node) => scalarOf(node) ?? [])) {
      const name = firstVarIn(context, written) ?? "";
      if (member.text === "") context.fault(emptyVar(written.span, { name, lack: "every line would match" }));
      else checkPattern(member, member.text, "u", context.report);
    }
  }
}
