/** Carries out a diagnostic's hint, where the hint says exactly what to write. */
import { closestName } from "#protocol/suggest.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import { lineAround } from "../load/source-text.ts";
import { quoted, scalarEdits } from "./scalar-edits.ts";
import type { Edit, Extent, TextFile } from "./text-file.ts";

export interface Fix {
  title: string;
  edits: Edit[];
}

/** What a diagnostic marks. */
interface Marked extends Extent {
  file: TextFile;
  written: string;
}

/** `said` is the first group of the hint's pattern. A hint cuts long text short, so the rest comes from the file. */
type Fixer = (marked: Marked, said: string) => Fix | undefined;

const FIXERS: [hint: RegExp, Fixer][] = [
  [/^Did you mean "(.+)"\?$/, correctName],
  [/^Did you mean ([^"…]+)\?$/, correctPath],
  [/^Write (\w+\['.+'\])\.$/, useBrackets],
  [/^Write "\?\." after /, readOptionally],
  [/^Write (["'].*(?<!\.\.\.)["'])$/, replaceValue],
  [/^Give a fallback, as in .* \?\? (\[\]|0|false|'')/, addFallback],
  [/^Write what you mean to test, such as: ([^…]+)$/, rewrite],
  [/^To insert one, write (.*[^.] \}\})\.$/, rewrite],
  [/^For "and", write (&&)\.$/, rewrite],
  [/^For "or", write (\|\|)\.$/, rewrite],
  [/^For several, write a list/, (marked) => retype(marked, `[${marked.written}]`, "Make it a list")],
  [/^Put (?:all of )?it in quotes[:.]/, (marked) => retype(marked, quoted(marked.written), "Put it in quotes")],
  [
    /^Remove the quotes\.$/,
    (marked) => retype(marked, marked.written.replace(/^["']|["']$/g, ""), "Remove the quotes"),
  ],
  [/^Use single quotes: ('.*(?<!\.\.\.)')$/, useSingleQuotes],
  [/^To keep it, write /, keepComment],
  [/^Put a space after the colon: ([\w-]+):/, addSpace],
  [/^Replace .* with an ordinary space\./, useOrdinarySpaces],
  [/^Add `(version: 1)`\.$/, addVersion],
];

export function fixOf(diagnostic: Diagnostic, file: TextFile): Fix | undefined {
  const { start, end } = file.extentOf(diagnostic);
  for (const [pattern, fixer] of FIXERS) {
    const found = pattern.exec(diagnostic.hint ?? "");
    if (found) return fixer({ file, start, end, written: file.text.slice(start, end) }, found[1] ?? "");
  }
  return undefined;
}

/** Replaces the file's own characters. */
function retype({ start, end }: Extent, text: string, title: string): Fix {
  return { title, edits: [{ start, end, text }] };
}

/** Replaces part of a value. */
function rewrite({ file, start, end }: Omit<Marked, "written">, text: string): Fix {
  return { title: `Change to ${text}`, edits: scalarEdits(file, [{ start, end, text }]) };
}

/** The mark may cover more than the name, as in `vars.tset`, `"biuld"` or `ship/biuld`. */
function correctName({ file, start, written }: Marked, name: string): Fix | undefined {
  const [unquoted = ""] = /[^"']+/.exec(written) ?? [];
  const words: string[] = written.match(/[\p{L}\p{N}_-]+/gu) ?? [];
  const slip =
    words.length === 1
      ? words[0]
      : closestName(
          name,
          [unquoted, ...words].filter((word) => word !== name),
        );
  // A name that a var holds is misspelt there.
  if (slip === undefined || written.includes("${{")) return undefined;
  const from = start + written.lastIndexOf(slip);
  const fix = rewrite({ file, start: from, end: from + slip.length }, name);
  const isMember = /[\w\])?]\.$/.test(file.text.slice(0, from)) && /^[\p{L}\p{N}_]+$/u.test(slip);
  return isMember && name.includes("-")
    ? useBrackets({ file, start: from, end: from + slip.length, written: name })
    : fix;
}

/** `task` becomes `inputs.task`, and the `size` of `steps.plan.size` becomes `output.size`. */
function correctPath(marked: Marked, path: string): Fix {
  const isMember = marked.file.text[marked.start - 1] === ".";
  const fix = rewrite(marked, isMember ? path.split(".").slice(-2).join(".") : path);
  return { ...fix, title: `Change to ${path}` };
}

function useBrackets({ file, start, end, written }: Marked): Fix {
  const isOptional = file.text[start - 2] === "?";
  return rewrite({ file, start: isOptional ? start : start - 1, end }, `['${written}']`);
}

function replaceValue({ file, start, end }: Marked, value: string): Fix {
  const quote = /["']/.test(file.text.charAt(start - 1)) ? 1 : 0;
  return retype({ start: start - quote, end: end + quote }, value, `Change to ${value}`);
}

function readOptionally({ file, end }: Marked): Fix | undefined {
  const text = { ".": "?", "[": "?." }[file.text.charAt(end)];
  return text ? { ...rewrite({ file, start: end, end }, text), title: "Read it with ?." } : undefined;
}

function addFallback({ file, start, end }: Marked, fallback: string): Fix {
  const standsAlone = /\{\{\s*$/.test(file.text.slice(0, start)) && /^\s*\}\}/.test(file.text.slice(end));
  const opening = standsAlone ? [] : [{ start, end: start, text: "(" }];
  const closing = { start: end, end, text: ` ?? ${fallback}${standsAlone ? "" : ")"}` };
  return { title: `Fall back on ${fallback}`, edits: scalarEdits(file, [...opening, closing]) };
}

function useSingleQuotes({ file, start }: Marked, rewritten: string): Fix | undefined {
  const line = lineAround(file.text, start);
  for (const { 0: value, index } of file.text.slice(line.start, line.end).matchAll(/"(?:[^"\\]|\\.)*"/g)) {
    const extent = { start: line.start + index, end: line.start + index + value.length };
    if (extent.start <= start && start < extent.end) return retype(extent, rewritten, "Use single quotes");
  }
  return undefined;
}

function keepComment({ file, start, end }: Marked): Fix | undefined {
  const line = lineAround(file.text, start);
  const [lead] = /^ *(?:- +)*[\w-]+: +/.exec(file.text.slice(line.start, start)) ?? [];
  if (lead === undefined) return undefined;
  const from = line.start + lead.length;
  return retype({ start: from, end }, quoted(file.text.slice(from, end)), "Put it in quotes, with the #");
}

function addSpace({ file, start }: Marked, key: string): Fix | undefined {
  const after = start + key.length + 1;
  const isThere = file.text.startsWith(`${key}:`, start);
  return isThere ? retype({ start: after, end: after }, " ", "Put a space after the colon") : undefined;
}

function useOrdinarySpaces({ file, start }: Marked): Fix {
  const line = lineAround(file.text, start);
  return retype(line, file.text.slice(line.start, line.end).replaceAll("\u00a0", " "), "Use ordinary spaces");
}

function addVersion({ file, start }: Marked, entry: string): Fix {
  const inBraces = file.text[start] === "{";
  const at = inBraces ? start + 1 : start;
  return retype({ start: at, end: at }, inBraces ? ` ${entry},` : `${entry}\n`, `Add ${entry}`);
}
