import { badName, duplicateItem } from "../diagnostics/catalogue/names.ts";
import {
  badType,
  conflictingKeys,
  missingKey,
  stateWithoutValue,
  unknownType,
} from "../diagnostics/catalogue/shape.ts";
import type { Located } from "../diagnostics/diagnostic.ts";
import {
  entriesOf,
  get,
  hasFlaw,
  isTrue,
  itemsOf,
  keySpan,
  locatedListOf,
  type MapNode,
  type Node,
  numberOf,
  scalarOf,
  textOf,
} from "../load/node.ts";
import type { Context } from "./context.ts";
import { readDefault } from "./defaults.ts";
import { OBJECT_WORDS, withoutRepeats } from "./ids.ts";
import type { Field, Type } from "./model.ts";
import { checkPattern } from "./patterns.ts";

const NAMED = ["string", "number", "integer", "boolean", "finding", "role"] as const;
const FORMS = ["type", "enum", "fields"];
const BROKEN: Declared = { type: { kind: "broken" }, optional: false };

interface Declared {
  type: Type;
  optional: boolean;
  default?: Node;
}

/** A field with a mistake gets the type `broken`, and the others are kept. */
export function fieldsOf(context: Context, node: Node | undefined): Field[] {
  return entriesOf(node).map((entry) => {
    const { key } = entry;
    const stand: Field = { name: key.value, span: key.span, type: BROKEN.type, optional: false, default: null };
    return context.unlessFaulty(() => fieldOf(context, key, entry.value)) ?? stand;
  });
}

export function stateOf(context: Context, node: Node | undefined): Field[] {
  const fields = fieldsOf(context, node);
  for (const { name, span, optional, default: initial } of fields) {
    if (!optional && initial === undefined) context.report(stateWithoutValue(span, { name }));
  }
  return fields;
}

function fieldOf(context: Context, { value: name, span }: Located<string>, node: Node): Field {
  if (name === "" || OBJECT_WORDS.includes(name)) {
    context.fault(badName(span, { name, use: "the name of a field", hint: "Choose another name." }));
  } else if (name.endsWith("?")) {
    const hint = `For an optional field, put the ? after its type: ${name.slice(0, -1)}: string?`;
    context.fault(badName(span, { name, use: "the name of a field", hint }));
  }
  const declared = context.unlessFaulty(() => declare(context, node)) ?? context.fault() ?? BROKEN;
  const field: Field = { name, span, type: declared.type, optional: declared.optional };
  if (declared.default) readDefault(context, field, declared.default);
  return field;
}

function declare(context: Context, node: Node): Declared {
  if (node.kind === "broken" || hasFlaw(node)) return context.fault() ?? BROKEN;
  if (node.kind === "map") return declareInFull(context, node);
  if (node.kind === "scalar") {
    const name = node.text.replace(/\?$/, "");
    const kind = NAMED.find((known) => known === name);
    if (!kind) return context.fault(unknownType(node.span, { name, known: NAMED })) ?? BROKEN;
    return { type: { kind }, optional: name !== node.text };
  }

  const [only, second] = node.items;
  if (!only || second) {
    const hint = "Write [TYPE] for a list, or { enum: [a, b] } for a choice of values.";
    return context.fault(badType(node.span, { problem: "A list type holds exactly one type.", hint })) ?? BROKEN;
  }
  const item = declare(context, only);
  if (item.optional || item.default) {
    const hint = "To make the list optional, write { type: [TYPE], optional: true }.";
    context.fault(badType(only.span, { problem: "The items of a list cannot be left out.", hint }));
  }
  return { type: { kind: "list", item: item.type }, optional: false };
}

function declareInFull(context: Context, node: MapNode): Declared {
  const forms = FORMS.filter((form) => get(node, form));
  // `type: string` beside `enum` is how JSON Schema says it, and says nothing wrong.
  const [first, second] = get(node, "enum") && textOf(get(node, "type")) === "string" ? forms.slice(1) : forms;
  const form = first === undefined ? undefined : get(node, first);
  if (!first || !form) return context.fault(missingKey(node.span, { subject: "This type", key: FORMS })) ?? BROKEN;
  if (second) {
    const params = { subject: "A type", first, second, hint: "Keep one of them. A list of them is [{ ... }]." };
    return context.fault(conflictingKeys(keySpan(node, second), params)) ?? BROKEN;
  }

  const base: Declared =
    first === "type"
      ? declare(context, form)
      : { type: first === "enum" ? enumOf(context, form) : objectOf(context, form), optional: false };
  const type = { ...base.type, description: textOf(get(node, "description")) ?? base.type.description };
  if (type.kind !== "broken") constrain(context, type, node);
  const given = get(node, "default");
  const unset = given?.kind === "scalar" && given.value === null;
  const optional = base.optional || unset || isTrue(get(node, "optional"));
  return { type, optional, default: unset ? undefined : (given ?? base.default) };
}

function objectOf(context: Context, node: Node): Type {
  return { kind: "object", fields: entriesOf(node).map(({ key, value }) => fieldOf(context, key, value)) };
}

function enumOf(context: Context, node: Node): Type {
  const texts = withoutRepeats(locatedListOf(node), ({ value, span }) =>
    context.report(duplicateItem(span, { item: value, key: "enum" })),
  );
  const numbers = itemsOf(node).flatMap((item) => numberOf(item) ?? []);
  const numeric = numbers.length === itemsOf(node).length;
  return { kind: "enum", values: numeric ? [...new Set(numbers)] : texts.map(({ value }) => value) };
}

function constrain(context: Context, type: Type, node: MapNode): void {
  const refuse = (key: string, problem: string, hint: string): void =>
    context.fault(badType(keySpan(node, key), { problem, hint }));
  const counted = type.kind === "string" || type.kind === "list";
  for (const key of ["min", "max"] as const) {
    const bound = numberOf(get(node, key));
    if (bound === undefined) continue;
    if (!counted && type.kind !== "number" && type.kind !== "integer") {
      refuse(key, `\`${key}\` only limits a number, text or a list.`, "Remove it.");
    } else if (counted && (bound < 0 || !Number.isInteger(bound))) {
      refuse(key, `\`${key}\` is a length here.`, "Use a whole number from 0.");
    } else type[key] = bound;
  }
  if (type.min !== undefined && type.max !== undefined && type.min > type.max) {
    refuse("min", "`min` is more than `max`, so no value fits.", "Swap them.");
  }

  const pattern = scalarOf(get(node, "pattern"));
  if (!pattern) return;
  if (type.kind !== "string") {
    refuse("pattern", "`pattern` only limits text.", "For a list's items, write [{ type: string, pattern: ... }].");
  } else if (checkPattern(pattern, pattern.text, "u", (diagnostic) => context.fault(diagnostic))) {
    type.pattern = pattern.text;
  }
}
