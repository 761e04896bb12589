/** Makes half-typed YAML readable by blanking out what is at fault. All the rest stays where it is. */
import { type Diagnostic, isError } from "../diagnostics/diagnostic.ts";
import { entriesOf, type Node } from "../load/node.ts";
import { lineAround, SourceText } from "../load/source-text.ts";
import { readYaml } from "../load/yaml.ts";
import { cachedParse } from "./parse-cache.ts";
import { blanked, type Extent, holds, TextFile } from "./text-file.ts";

/** Each costs one more reading of the file. */
const MOST_FAULTS = 12;
/** Mistakes in one entry for which the compiler gives up on a whole step or file. */
const FAULTY_ENTRIES = [
  "empty-insert",
  "empty-value",
  "misplaced-key",
  "unclosed-insert",
  "unknown-key",
  "unknown-route",
  "unknown-value",
  "wrong-shape",
];

export interface Mended {
  file: TextFile;
  root: Node;
  /** How many times something was blanked out. */
  faults: number;
}

/** Nothing if the fault is on the line of `kept`, or there are more than `most`. */
export function mendSyntax(path: string, written: string, kept: number, most = MOST_FAULTS): Mended | undefined {
  let text = written;
  for (let faults = 0; faults <= most; faults += 1) {
    const errors: Diagnostic[] = [];
    const root = readYaml(
      new SourceText(path, text, cachedParse),
      (found) => void (isError(found) && errors.push(found)),
    );
    const file = new TextFile(path, text);
    const [error] = errors;
    if (!error) return root && { file, root, faults };

    const line = lineAround(text, file.extentOf(error).start);
    if (holds(line, kept)) return undefined;
    // A list item keeps its dash at first, so that its other keys do not join the item above.
    const dashes = /^ *(?:- +)+(?=\S)/.exec(text.slice(line.start, line.end))?.[0].length ?? 0;
    text = blanked(text, { start: line.start + dashes, end: line.end });
  }
  return undefined;
}

/** The text without the entries that these diagnostics of it object to, except those around `kept`. */
export function withoutFaultyEntries({ file, root }: Mended, diagnostics: Diagnostic[], kept: number): string {
  let { text } = file;
  for (const diagnostic of diagnostics.filter(({ code }) => FAULTY_ENTRIES.includes(code))) {
    const entry = entryAt(root, file, file.extentOf(diagnostic).start);
    if (!entry || holds(entry, kept)) continue;
    const [rest = ""] = /^:?[ \t]*,?/.exec(text.slice(entry.end)) ?? [];
    text = blanked(text, { start: entry.start, end: entry.end + rest.length });
  }
  return text;
}

/** The innermost key, with its value, around an offset. */
function entryAt(node: Node, file: TextFile, offset: number): Extent | undefined {
  for (const item of node.kind === "list" ? node.items : []) {
    const found = entryAt(item, file, offset);
    if (found) return found;
  }
  for (const { key, value } of entriesOf(node)) {
    const [name, given] = [file.extentOf(key.span), file.extentOf(value.span)];
    // The value of an alias stands at its anchor.
    if (given.start < name.start) continue;
    const entry = { start: name.start, end: given.end };
    if (entry.start <= offset && offset < entry.end) return entryAt(value, file, offset) ?? entry;
  }
  return undefined;
}
