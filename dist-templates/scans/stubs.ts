import type { Finding } from "#protocol/findings.ts";
import { globMatcher } from "#protocol/globs.ts";
import { changedText } from "./reading/changed-text.ts";
import { languageOf, readCode } from "./reading/code.ts";
import { frameworkOf } from "./reading/frameworks.ts";
import { lineFinder, Multiset, restOfLine } from "./reading/text.ts";
import { type Ignoring, type Scan, safeQuote } from "./scan.ts";

interface Marker {
  kind: "note" | "hole";
  text: string;
  line: number;
}

/** A marker leads a line of a comment, or has a colon or an owner after it. Elsewhere it is a word in a sentence. */
const NOTE = new RegExp(
  [
    String.raw`(?<=^[ \t/*#!<@-]{0,80})(?:TODO|FIXME)\b(?![-/,'"]| (?:list|item|app|comment|marker|and|or)s?\b)`,
    String.raw`(?<=^[ \t/*#!<-]{0,80})(?:@todo\b|(?:[Tt]odo|[Ff]ixme):)`,
    String.raw`(?<=[ \t(])(?:TODO|FIXME)(?::|\(\w)`,
  ].join("|"),
  "gm",
);

const HOLE =
  /\b(?:raise\s+NotImplementedError\b(?!\(\s*\w?")|throw\s+(?:new\s+)?NotImplemented\w*|(?:todo|unimplemented)!|TODO\()/g;
const RAISING = /\b(?:(?:throw|raise)\s+(?:new\s+)?[\w.:]*|panic!?|fatalError|errors\.New)\s*\(?\s*(?=")/g;
const UNFINISHED =
  /^["'`](?:(?:\w+:? )?not (?:yet )?implemented(?: yet)?[.!]?["'`]|unimplemented\b|implement me\b|todo(?:["'`:]| implement))/i;

const BASE_CLASS = /^class \w*(?:Base|Abstract|Interface|Mixin)|\b(?:ABC|ABCMeta|Protocol)\b/;

export const scan: Scan<Ignoring> = async ({ ignore }, { change }) => {
  const ignored = globMatcher(ignore);
  const files = await changedText(await change(), (path) => languageOf(path) !== undefined && !ignored(path));
  const found = files.flatMap((file) => markersIn(file.path, file.after).map((marker) => ({ ...marker, file })));
  // A marker that was only moved or indented is not new. Those that stayed in place are accounted for first.
  const old = new Multiset(
    files.flatMap(({ oldPath, before }) => markersIn(oldPath, before)),
    ({ text }) => text,
  );
  for (const { file, line, text } of found) if (!file.isAdded(line)) old.take(text);
  return found
    .filter(({ file, line, text }) => file.isAdded(line) && !old.take(text))
    .map(
      ({ file, kind, text, line }): Finding => ({
        severity: kind === "hole" ? "critical" : "warning",
        problem: `${kind === "hole" ? "This code is not implemented" : "This comment marks unfinished work"}: ${safeQuote(text)}.`,
        location: `${file.path}:${line}`,
        why: "The change looks complete, and is not.",
        fix: "Finish the work. Remove the marker only when nothing is left to do.",
      }),
    );
};

function markersIn(path: string, text: string): Marker[] {
  const language = languageOf(path);
  if (!language || !/todo|fixme|implement/i.test(text)) return [];
  const { bare, comments } = readCode(text, language);
  const lineAt = lineFinder(text);
  const marker = (kind: Marker["kind"], offset: number): Marker => {
    return { kind, text: restOfLine(text, offset).trim(), line: lineAt(offset) };
  };
  const notes = comments.flatMap((comment) =>
    [...comment.text.matchAll(NOTE)].map(({ index }) => marker("note", comment.offset + index)),
  );
  // A stand-in for a test leaves out what the test does not use.
  if (language !== "rust" && frameworkOf(path)) return notes;
  const raised = [...bare.matchAll(RAISING)].filter(({ 0: call, index }) =>
    UNFINISHED.test(restOfLine(text, index + call.length)),
  );
  const offsets = new Set([...bare.matchAll(HOLE), ...raised].map(({ index }) => index));
  const holes = [...offsets].filter((offset) => !isAbstract(bare, offset)).map((offset) => marker("hole", offset));
  return [...notes, ...holes].sort((a, b) => a.line - b.line);
}

/** In Python, a method of a base class raises so that a subclass must replace it. */
function isAbstract(bare: string, offset: number): boolean {
  const above = bare.slice(Math.max(0, offset - 20_000), offset);
  const method = above.lastIndexOf("def ");
  if (method === -1) return false;
  const decorators = above.slice(Math.max(0, method - 200), method);
  if (/@(?:abc\.)?abstract\w+\s+(?:@\S+\s+)*(?:async\s+)?$/.test(decorators)) return true;
  const owner = above.lastIndexOf("class ", method);
  const indented = /\n[ \t]+(?:async )?$/.test(decorators);
  if (!indented || owner === -1) return false;
  const heading = restOfLine(above, owner);
  const [, name] = /^class (\w+)/.exec(heading) ?? [];
  return BASE_CLASS.test(heading) || new RegExp(String.raw`\bclass \w+\([\w, ]*\b${name}\b`).test(bare);
}
