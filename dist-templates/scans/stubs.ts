import type { Finding } from "#protocol/findings.ts";
import { globMatcher } from "#protocol/globs.ts";
import { type ChangedText, changedText } from "./reading/changed-text.ts";
import { languageOf } from "./reading/code.ts";
import { likeness, Multiset, wordsOf } from "./reading/text.ts";
import { type Ignoring, type Scan, safeQuote } from "./scan.ts";
import { type Marker, markersIn } from "./stubs/markers.ts";

const PROBLEMS: Record<Marker["kind"], string> = {
  hole: "This code is not implemented",
  pretence: "This function only stands in for one that works",
  note: "This comment marks unfinished work",
};

/** A comment that shares this much of its words with one that is gone is that one. */
const REWORDED = 0.75;
const CANDIDATES = 200;

export const scan: Scan<Ignoring> = async ({ ignore }, { change }) => {
  const ignored = globMatcher(ignore);
  return newStubs(await changedText(await change(), (path) => languageOf(path) !== undefined && !ignored(path)));
};

export function newStubs(files: ChangedText[]): Finding[] {
  const found = files.flatMap((file) => markersIn(file.path, file.after).map((marker) => ({ ...marker, file })));
  // A marker that was only moved or indented is not new. Those that stayed in place are matched first.
  const before = new Map(files.map((file) => [file, markersIn(file.oldPath, file.before)]));
  const old = new Multiset([...before.values()].flat(), ({ text }) => text);
  // Nor is a comment whose wording was corrected.
  const isReworded = ({ file, kind, text }: (typeof found)[number]): boolean =>
    kind === "note" &&
    (before.get(file) ?? [])
      .slice(0, CANDIDATES)
      .some((was) => likeness(new Set(wordsOf(was.text)), new Set(wordsOf(text))) >= REWORDED && old.take(was.text));
  const stayed = new Set(found.filter(({ file, line, text }) => !file.isAdded(line) && old.take(text)));
  return found
    .filter((marker) => !stayed.has(marker) && !old.take(marker.text) && !isReworded(marker))
    .map(({ file, kind, text, line }) => ({
      severity: kind === "hole" ? "critical" : "warning",
      problem: `${PROBLEMS[kind]}: ${safeQuote(text)}.`,
      location: `${file.path}:${line}`,
      why: "The change looks complete, and is not.",
      fix: "Finish the work. Remove the marker only when nothing is left to do.",
    }));
}
