/** What a value may be, outside expressions. */
import { SCANS } from "#protocol/scans.ts";
import { entriesOf, get } from "../../load/node.ts";
import type { FileKind } from "../../load/schemas.ts";
import { FOLDERS, ITEM_KINDS, type ItemKind } from "../../load/source-root.ts";
import { splitFinally } from "../../resolve/finally.ts";
import { allSteps } from "../../resolve/walk.ts";
import type { KeyPath } from "../cursor.ts";
import { shapeAt } from "../schema.ts";
import { type Choice, stepChoice } from "./choice.ts";
import { itemChoices } from "./items.ts";
import type { Surroundings } from "./surroundings.ts";

/** The kind of definition that each key names. */
const REFERENCES = new Map<string, ItemKind>([
  ...ITEM_KINDS.map((kind) => [FOLDERS[kind], kind] as const),
  ...["agent", "fix", "review", "strategist", "mandatory", "extends"].map((key) => [key, "role"] as const),
  ...["gate", "require"].map((key) => [key, "gate"] as const),
  ...["flow", "units", "fallback", "follow-up", "follow-up"].map((key) => [key, "flow"] as const),
]);

const ROUTE_WORDS: Choice[] = [
  { name: "next", kind: "value", docs: "Goes on with the step below." },
  { name: "end", kind: "value", docs: "Ends this list of steps, which then counts as passed." },
  { name: "abort", kind: "value", docs: "Ends this list of steps, which then counts as failed." },
];

export function valueChoices(around: Surroundings, kind: FileKind, path: KeyPath): Choice[] {
  const shape = shapeAt(kind, path);
  if (!shape) return [];
  const types = [shape.type].flat();
  if (!shape.enum && types.includes("boolean") && !types.includes("string")) return ["true", "false"].map(plainValue);
  const listed = shape.enum ?? shape.examples ?? (shape.const === undefined ? [] : [shape.const]);
  // The name of a field or an option is the author's, and may well be one of the language's keys.
  const named = path.findLastIndex((key) => typeof key === "string");
  const key = String(path[named]);
  const owner = path.slice(0, named);
  if (owner.at(-1) === "on") return routeChoices(around);
  const isOurs = Object.hasOwn(shapeAt(kind, owner)?.properties ?? {}, key);
  return (isOurs ? namedBy(around, key, owner) : undefined) ?? listed.map(plainValue);
}

function plainValue(value: unknown): Choice {
  return { name: String(value), kind: "value" };
}

function namedBy(around: Surroundings, key: string, owner: KeyPath): Choice[] | undefined {
  const { names, kind, cursor } = around;
  if (key === "goto" || key === "exhausted") return routeChoices(around);
  if (key === "scan") {
    return Object.entries(SCANS).map(([name, { description }]) => ({ name, kind: "value", docs: description }));
  }
  if (key === "uses") {
    const services = entriesOf(get(cursor.parents[0], "services"));
    return services.map((service) => ({ name: service.key.value, kind: "value", definition: service.key.span }));
  }
  if (key === "attach") {
    const steps = [...(around.model?.flows.values() ?? [])].flatMap((flow) => allSteps(flow.steps));
    return [...new Set(steps.flatMap(({ tags }) => tags))].map(plainValue);
  }
  const wanted = REFERENCES.get(key);
  if (!wanted) return undefined;
  const access =
    key === "fix" || owner.at(-1) === "fix" ? "write" : ["review", "mandatory"].includes(key) ? "read" : undefined;
  const runbooks = kind === "scenario" ? itemChoices(names, "runbook") : [];
  return [...itemChoices(names, wanted, access), ...runbooks];
}

function routeChoices({ flow, step }: Surroundings): Choice[] {
  const lists = [flow?.steps ?? [], ...allSteps(flow?.steps ?? []).map((each) => ("steps" in each ? each.steps : []))];
  const list = lists.find((steps) => step && steps.includes(step)) ?? [];
  return [...splitFinally(list).main.map(stepChoice), ...ROUTE_WORDS];
}
