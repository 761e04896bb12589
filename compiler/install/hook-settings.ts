/** Keeps opc's entries in a host's hook settings equal to the built ones, and leaves the rest of the file alone. */
import { isDeepStrictEqual } from "node:util";
import { type ParseError, parse } from "jsonc-parser";
import { isRecord, type Json, type JsonObject, parseJson } from "#protocol/json.ts";
import { type JsonPath, JsonText } from "./json-text.ts";

/** Every host lists entries by event under `hooks`. An entry is a handler, or a group with `hooks` of its own. */
export type HookSettings = JsonObject & { hooks?: Record<string, Json[]> };

/** What cannot be told from the merged file, and is needed to give back the original. */
export interface Undo {
  /** The file before, when it held no JSON: null if it did not exist, else its white space. */
  blank?: string | null;
  /** The text of each object or list that was empty before opc added to it, by its path. */
  empty: Record<string, string>;
  /** Top-level keys that opc added beside `hooks`. */
  added: string[];
}

interface Merged {
  /** Undefined when there is to be no file. */
  text: string | undefined;
  undo: Undo;
}

const BOM = "\uFEFF";

function read(text: string, errors: ParseError[] = []): unknown {
  // Most settings are plain JSON, which the built-in parser reads many times faster.
  const plain = parseJson(text);
  if (plain !== undefined) return plain;
  // A space in the place of the mark keeps the offsets of errors right.
  return parse(text.replace(/^\uFEFF/, " "), errors, { allowTrailingComma: true });
}

/** Why entries cannot be merged into this text, as the end of a sentence about the file. */
export function settingsProblem(text: string): string | undefined {
  if (text.trim() === "") return undefined;
  const errors: ParseError[] = [];
  const settings = read(text, errors);
  if (errors[0]) return `is not valid JSON at line ${text.slice(0, errors[0].offset).split("\n").length}`;
  if (!isRecord(settings)) return "does not hold a JSON object";
  const { hooks = {} } = settings;
  return isRecord(hooks) && Object.values(hooks).every(Array.isArray)
    ? undefined
    : 'has "hooks" that is not an object with a list for each event';
}

/** Whether one of opc's entries is a program with `args`, as opc 0.1 wrote them. */
export function usesArgs(text: string, folder: string): boolean {
  if (text.trim() === "" || settingsProblem(text)) return false;
  const entries = Object.values((read(text) as HookSettings).hooks ?? {}).flat();
  return entries
    .flatMap(handlersOf)
    .some((handler) => isOurs(handler, folder) && isRecord(handler) && "args" in handler);
}

/**
 * opc's entries are those that name `folder`. One that is there stays in its place and new ones go last, because
 * Codex ties its approval of a hook to the hook's position. With nothing `wanted`, this uninstalls.
 */
export function mergeHooks(
  original: string | undefined,
  wanted: HookSettings,
  folder: string,
  known?: Undo,
  indent?: string,
): Merged {
  const undo: Undo = structuredClone(known) ?? { empty: {}, added: [] };
  const wantsHooks = Object.values(wanted.hooks ?? {}).some((entries) => entries.length > 0);
  const blank = !original?.trim();
  if (blank && !wantsHooks) return { text: original, undo };
  if (blank) undo.blank = original ?? null;

  const mark = original?.startsWith(BOM) ? BOM : "";
  const file = new Merger(new JsonText(original?.trim() ? original.slice(mark.length) : "{}\n", indent), folder, undo);
  if (wantsHooks) file.addKeys(wanted);
  const present = file.hooks();
  for (const event of new Set([...Object.keys(wanted.hooks ?? {}), ...Object.keys(present)])) {
    file.setEntries(event, present[event] ?? [], wanted.hooks?.[event] ?? []);
  }
  if (wantsHooks) return { text: mark + file.json.text, undo };

  file.removeKeys();
  const wasBlank = undo.blank !== undefined && file.json.size([]) === 0;
  return { text: wasBlank ? (undo.blank ?? undefined) : mark + file.json.text, undo: { empty: {}, added: [] } };
}

class Merger {
  readonly json: JsonText;
  readonly #folder: string;
  readonly #undo: Undo;

  constructor(json: JsonText, folder: string, undo: Undo) {
    this.json = json;
    this.#folder = folder;
    this.#undo = undo;
  }

  hooks(): Record<string, Json[]> {
    // Through JSON, because jsonc-parser's objects have no prototype and would equal no others.
    return JSON.parse(JSON.stringify((read(this.json.text) as HookSettings).hooks ?? {}));
  }

  addKeys(wanted: HookSettings): void {
    for (const [key, value] of Object.entries(wanted)) {
      if (this.json.find([key])) continue;
      this.#append([], key === "hooks" ? {} : value, key);
      if (!this.#undo.added.includes(key)) this.#undo.added.push(key);
    }
  }

  /** Hooks that the person put into opc's `hooks` may need the keys that came with it, such as Cursor's `version`. */
  removeKeys(): void {
    if (this.#undo.added.includes("hooks") && this.json.size(["hooks"]) > 0) return;
    for (const key of this.#undo.added.toReversed()) if (this.json.find([key])) this.#remove([key]);
  }

  setEntries(event: string, entries: Json[], wanted: Json[]): void {
    const path = ["hooks", event];
    const present = entries.flatMap((entry, index) => {
      const ours = this.#ourPart(entry);
      return ours === undefined ? [] : [{ entry, index, ours }];
    });
    const missing = wanted.filter((entry) => !present.some(({ ours }) => isDeepStrictEqual(ours, entry)));
    const outdated = present.filter(
      ({ ours }, place) =>
        !wanted.some((entry) => isDeepStrictEqual(ours, entry)) ||
        present.slice(0, place).some((earlier) => isDeepStrictEqual(earlier.ours, ours)),
    );

    const surplus: JsonPath[] = [];
    for (const { entry, index, ours } of outdated) {
      if (isDeepStrictEqual(entry, ours)) {
        const replacement = missing.shift();
        if (replacement === undefined) surplus.push([...path, index]);
        else this.json.replace([...path, index], replacement);
        continue;
      }
      for (const [at, handler] of handlersOf(entry).entries()) {
        if (isOurs(handler, this.#folder)) surplus.push([...path, index, "hooks", at]);
      }
    }
    for (const entry of missing) {
      if (this.json.find(path)) this.#append(path, entry);
      else this.#append(["hooks"], [entry], event);
    }
    for (const member of surplus.toReversed()) this.#remove(member);
  }

  /** The entry as it would be without the handlers that the person added to it; undefined if it is all theirs. */
  #ourPart(entry: Json): Json | undefined {
    if (isOurs(entry, this.#folder)) return entry;
    const ours = handlersOf(entry).filter((handler) => isOurs(handler, this.#folder));
    return ours.length > 0 ? { ...(entry as JsonObject), hooks: ours } : undefined;
  }

  #append(path: JsonPath, value: Json, key?: string): void {
    const name = path.join("/");
    const madeByOpc = name === "" ? this.#undo.blank !== undefined : this.#undo.added.includes("hooks");
    if (this.json.size(path) === 0 && !madeByOpc) this.#undo.empty[name] = this.json.source(path);
    this.json.append(path, value, key);
  }

  /** An object or list that this empties goes too, unless it was there before. */
  #remove(path: JsonPath): void {
    const parent = path.slice(0, -1);
    const before = this.#undo.empty[parent.join("/")];
    if (this.json.size(parent) > 1) this.json.remove(path);
    else if (before !== undefined || parent.length === 0) this.json.replaceSource(parent, before ?? "{}");
    else this.#remove(parent);
  }
}

function isOurs(handler: Json, folder: string): boolean {
  if (!isRecord(handler)) return false;
  return [handler.command, handler.args, handler.bash].flat().some((word) => String(word).includes(`${folder}/`));
}

function handlersOf(entry: Json): Json[] {
  return isRecord(entry) && Array.isArray(entry.hooks) ? entry.hooks : [];
}
