/** What may be written at a cursor, and what is written there. */
import { withoutItems } from "#protocol/address.ts";
import { entriesOf } from "../../load/node.ts";
import type { FileKind } from "../../load/schemas.ts";
import { cursorAt, wordAround } from "../cursor.ts";
import { type EditedProject, identify } from "../edited-project.ts";
import type { Extent, TextFile } from "../text-file.ts";
import { addressChoices } from "./addresses.ts";
import { type Choice, stepChoice } from "./choice.ts";
import { expressionChoices } from "./expressions.ts";
import { keyChoices } from "./keys.ts";
import { Surroundings } from "./surroundings.ts";
import { valueChoices } from "./values.ts";

export interface Question {
  around: Surroundings;
  /** What a choice would replace. */
  word: Extent;
  choices: Choice[];
}

export function askAt(project: EditedProject, file: TextFile, offset: number): Question | undefined {
  const names = project.names();
  const identity = identify(file.path, names);
  // YAML that is no definition is nothing to opc.
  if (!identity.kind && /\.ya?ml$/i.test(file.path)) return undefined;
  const cursor = cursorAt(file, identity.kind, offset);
  if (!cursor) return undefined;
  const around = new Surroundings(project, file, identity, cursor, names);
  if (cursor.expression !== undefined) return { around, ...expressionChoices(around, cursor.expression) };
  if (!identity.kind || offset < cursor.scalar.start) return undefined;

  // No name holds a slash, and an address is completed one id at a time.
  const part = wordAround(file.text, offset, /[^/\n]/);
  const start = Math.max(part.start, cursor.scalar.start);
  const written = file.text.slice(start, Math.min(part.end, cursor.scalar.end));
  const word = { start, end: Math.max(offset, start + withoutItems(written).length) };
  const before = file.text.slice(cursor.scalar.start, start).split("/").slice(0, -1);
  return { around, word, choices: addressChoices(around, identity.kind, before) ?? yamlChoices(around, identity.kind) };
}

/** The choice that the file has at the cursor. An `id` is the step that it names. */
export function chosen({ around, word, choices }: Question): Choice | undefined {
  const name = around.file.text.slice(word.start, word.end);
  const { path, isKey } = around.cursor;
  const isId = !isKey && path.at(-1) === "id" && ["steps", "parallel", "finally"].includes(String(path.at(-3)));
  const step = isId ? around.step : undefined;
  return step ? { ...stepChoice(step), name } : choices.find((choice) => choice.name === name);
}

function yamlChoices(around: Surroundings, kind: FileKind): Choice[] {
  const { path, isKey } = around.cursor;
  if (!isKey) return valueChoices(around, kind, path);
  const written = entriesOf(around.parent()).map(({ key }) => key.value);
  const keys = keyChoices(around, kind).filter(({ name }) => !written.includes(name));
  // A word alone on its line may also be the value of the key above it, or an item of a list.
  const map = around.parent();
  const isAlone = map?.kind === "map" && written.length === 1 && !map.inline?.startsWith("{");
  const mayBeValue = isAlone && around.file.text[around.cursor.scalar.end] !== ":";
  return mayBeValue ? [...keys, ...valueChoices(around, kind, path)] : keys;
}
