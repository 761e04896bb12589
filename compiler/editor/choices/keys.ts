/** The keys that a mapping may have. */
import { CONFIRMATIONS, HALT, VERDICTS } from "#protocol/findings.ts";
import { isScanName, SCANS } from "#protocol/scans.ts";
import { fieldsOfSchema } from "../../check/expressions/shapes.ts";
import { get, type Node, textOf, textsOf, toJson } from "../../load/node.ts";
import type { FileKind } from "../../load/schemas.ts";
import { CHECKS, keysOfKind, STEPS } from "../../load/step-kinds.ts";
import type { Context } from "../../resolve/context.ts";
import { fieldsOf } from "../../resolve/types.ts";
import { shapeAt } from "../schema.ts";
import { type Choice, fieldChoice, paragraphs } from "./choice.ts";
import { inputChoices } from "./items.ts";
import type { Surroundings } from "./surroundings.ts";

export function keyChoices(around: Surroundings, kind: FileKind): Choice[] {
  return [...schemaKeys(around, kind), ...declaredKeys(around, kind)];
}

export function varChoices({ vars }: Context, kind: Choice["kind"]): Choice[] {
  return Array.from(vars, ([name, node]) => ({ name, kind, docs: varDocs(node), definition: node.span }));
}

function varDocs(node: Node): string {
  return `\`\`\`json\n${JSON.stringify(toJson(node))}\n\`\`\``;
}

function schemaKeys(around: Surroundings, kind: FileKind): Choice[] {
  const { path } = around.cursor;
  const { properties = {} } = shapeAt(kind, path) ?? {};
  const map = around.parent();
  const family = properties.parallel ? STEPS : properties.assert && CHECKS;
  const first = family ? ["id", ...Object.keys(family.keys)] : [];
  const ofKind = family && map && keysOfKind<string>(family, map);
  // With `each`, a group becomes a loop.
  const loop = ofKind?.[0] === "steps" ? ["each"] : [];
  return [...new Set(ofKind ? [...ofKind, ...loop] : [...first, ...Object.keys(properties)])].map((name) => {
    const shape = shapeAt(kind, [...path, name]);
    const preset = shape?.default === undefined ? undefined : `Default: \`${JSON.stringify(shape.default)}\``;
    return { name, kind: "key", docs: paragraphs(shape?.description, preset) };
  });
}

/** Keys that depend on the project, and not only on the language. */
function declaredKeys(around: Surroundings, kind: FileKind): Choice[] {
  const { names, cursor } = around;
  if (!shapeAt(kind, cursor.path)?.description) return [];
  const owner = around.parent(1);
  const [root] = cursor.parents;
  const isCase = kind === "scenario" || kind === "eval";
  switch (cursor.path.at(-1)) {
    case "on": {
      const outcomes = get(owner, "options") ? textsOf(get(owner, "options")) : [...VERDICTS, ...CONFIRMATIONS, HALT];
      return outcomes.map((name) => ({ name, kind: "key" }));
    }
    case "set":
      return fieldsOf(names, get(root, "state")).map((field) => fieldChoice(field, "key"));
    case "with":
      return givenTo(owner, names);
    case "inputs":
      return isCase ? givenTo(root, names) : [];
    case "vars":
      return varChoices(names, "key");
    default:
      return [];
  }
}

/** The inputs of the flow, gate or scan that a mapping names. */
function givenTo(owner: Node | undefined, names: Context): Choice[] {
  const scan = textOf(get(owner, "scan")) ?? "";
  if (!isScanName(scan)) {
    const kind = get(owner, "gate") ? "gate" : "flow";
    return inputChoices(names, kind, textOf(get(owner, kind)));
  }
  const { options } = SCANS[scan];
  return fieldsOfSchema(options).map((field) => {
    const type = { ...field.type, description: options.properties?.[field.name]?.description };
    return fieldChoice({ ...field, type }, "key");
  });
}
