/** Lines that the change added or removed, and that match a project's own regular expressions. */
import { globMatcher } from "#protocol/globs.ts";
import { OpcError } from "#system/errors.ts";
import type { ScanFinding } from "./finding-ids.ts";
import { type ChangedText, changedText } from "./reading/changed-text.ts";
import { searchInTime } from "./reading/regex.ts";
import { Multiset } from "./reading/text.ts";
import { type Ignoring, type Scan, safeQuote } from "./scan.ts";

interface Options extends Ignoring {
  added: string[];
  removed: string[];
  files: string[];
  message?: string;
  "ignore-case": boolean;
}

interface Line {
  number: number;
  text: string;
}

/** The lines of a file that only one side of the change has. */
interface Edit {
  file: ChangedText;
  added: Line[];
  removed: Line[];
}

interface Pattern {
  side: "added" | "removed";
  source: string;
  regex: RegExp;
}

export const scan: Scan<Options> = async (options, { change }) => {
  const patterns = patternsOf(options);
  const isIncluded = globMatcher(options.files);
  const isIgnored = globMatcher(options.ignore);
  const files = await changedText(await change(), (path) => isIncluded(path) && !isIgnored(path));
  const edits = files.map(editOf);
  const size = files.reduce((sum, { before, after }) => sum + before.length + after.length, 0);
  return searchInTime(size, (nowAt) =>
    edits.flatMap((edit) =>
      patterns.flatMap((pattern) => {
        nowAt(pattern.source, edit.file.path);
        return matches(edit, pattern).map((line) => findingOf(edit.file, line, pattern, options.message));
      }),
    ),
  );
};

function patternsOf(options: Options): Pattern[] {
  const flags = options["ignore-case"] ? "iu" : "u";
  const patterns = (["added", "removed"] as const).flatMap((side) =>
    [...new Set(options[side])].map((source) => {
      try {
        return { side, source, regex: new RegExp(source, flags) };
      } catch (error) {
        throw new OpcError("scan", `The scan "pattern" cannot use \`${side}\`. ${(error as Error).message}.`);
      }
    }),
  );
  if (patterns.length > 0) return patterns;
  throw new OpcError("scan", 'The scan "pattern" has nothing to look for: `added` and `removed` are both empty.');
}

function linesOf(text: string): Line[] {
  const lines = text === "" ? [] : text.replace(/\r?\n$/, "").split(/\r?\n/);
  return lines.map((line, index) => ({ number: index + 1, text: line }));
}

function editOf(file: ChangedText): Edit {
  const before = linesOf(file.before);
  const after = linesOf(file.after);
  const old = new Multiset(before, ({ text }) => text);
  const kept = new Set<Line>();
  // Of lines that are alike, those that stayed in place are paired first.
  const stayed = after.filter(({ number }) => !file.isAdded(number));
  const written = after.filter(({ number }) => file.isAdded(number));
  for (const line of [...stayed, ...written]) {
    const was = old.take(line.text);
    if (was) kept.add(was).add(line);
  }
  return { file, added: after.filter((line) => !kept.has(line)), removed: before.filter((line) => !kept.has(line)) };
}

/** A line that matches both before and after, and was only indented, is neither added nor removed. */
function matches(edit: Edit, { side, regex }: Pattern): Line[] {
  const found = edit[side].filter(({ text }) => regex.test(text));
  if (found.length === 0) return [];
  const opposite = edit[side === "added" ? "removed" : "added"].filter(({ text }) => regex.test(text));
  const indented = new Multiset(opposite, ({ text }) => text.trimStart());
  return found.filter(({ text }) => !indented.take(text.trimStart()));
}

function findingOf(file: ChangedText, line: Line, { side, source }: Pattern, message?: string): ScanFinding {
  const what = `This line was ${side}: ${safeQuote(line.text)}.`;
  return {
    severity: "critical",
    problem: message?.trim() ? `${message.trim()} ${what}` : what,
    // A removed line has no number in the file as it is now.
    location: side === "added" ? `${file.path}:${line.number}` : file.path,
    why: `The project does not allow a line that matches /${source}/ to be ${side}.`,
    fingerprint: JSON.stringify([side, source, line.text.trim()]),
  };
}
