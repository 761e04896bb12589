import { statSync } from "node:fs";
import { resolve, sep } from "node:path";
import type { Finding } from "#protocol/findings.ts";
import { readText } from "#system/files.ts";
import { slashed } from "#system/slashed.ts";
import { blank, lineFinder, restOfLine, wordsOf } from "./reading/text.ts";
import { type Scan, safeQuote } from "./scan.ts";

const FRONT_MATTER = /^---\n[\s\S]*?\n---(?=\n|$)/;
/** A fenced block, an HTML comment or inline code. */
const NOT_PROSE =
  /^[ \t]*(`{3,}|~{3,})[^`\n]*\n[\s\S]*?(?:^[ \t]*\1|(?![\s\S]))|<!--[\s\S]*?(?:-->|(?![\s\S]))|`[^`\n]+`/gm;
const HEADING = /^ {0,3}(?:(#{1,6})[ \t]+(.*)|([^\s#>*|+-].*)\n {0,3}(=+|-+)[ \t]*)$/gm;
const UNTICKED = /^[ \t>]*(?:[-*+]|\d+[.)])[ \t]+\[ \](?=\s|$)/gm;
const PLACEHOLDERS = [
  /\b(?:TODO|TBD|FIXME)\b(?! (?:list|item|app|comment|marker)s?\b)|^[ \t>*-]*(?:\.\.\.|…|\?{3}|XXX)[ \t]*$/gm,
  /\blorem ipsum\b|(?<!\$)\{\{[^{}\n]{1,80}\}\}|[[<](?:fill[ -]in|insert|describe|placeholder|your)\b[^[\]<>\n]{0,80}[\]>](?![([])/gi,
];

export const scan: Scan<{ file: string; sections: string[] }> = async ({ file, sections }, { folder }) => {
  const absolute = resolve(folder, file);
  const path = absolute.startsWith(folder + sep) ? slashed(folder, absolute) : absolute;
  const finding = (problem: string, fix: string, line?: number): Finding => {
    const location = line === undefined ? path : `${path}:${line}`;
    return { severity: "critical", problem, location, why: "Later work relies on this document being whole.", fix };
  };
  if (!statSync(absolute, { throwIfNoEntry: false })?.isFile())
    return [finding(`There is no file ${path}.`, "Write it.")];
  const text = readText(absolute).replace(/\r\n?/g, "\n");
  if (text.trim() === "") return [finding(`${path} is empty.`, "Write it.")];

  const body = text.replace(FRONT_MATTER, blank);
  const prose = body.replace(NOT_PROSE, blank);
  // Code is content, and can be part of a title, but holds no headings.
  const content = body.replace(NOT_PROSE, (part) => (part.startsWith("<!--") ? blank(part) : part));
  const structure = body.replace(NOT_PROSE, (part) => (/^`[^`]/.test(part) ? part : blank(part)));
  const lineAt = lineFinder(text);
  const headings = [...structure.matchAll(HEADING)].map(
    ({ 0: whole, 1: marks, 2: title, 3: over, 4: line, index }) => ({
      title: titleOf(title ?? over ?? ""),
      level: marks?.length ?? (line?.startsWith("=") ? 1 : 2),
      start: index,
      end: index + whole.length,
    }),
  );

  const lacking = sections.flatMap((section) => {
    const wanted = titleOf(section);
    const heading = headings.find(({ title }) => title === wanted);
    if (!heading)
      return [finding(`The section ${safeQuote(section)} is missing.`, "Add it under a heading of that name.")];
    const next = headings.find(({ start, level }) => start > heading.start && level <= heading.level);
    if (/[\p{L}\p{N}]/u.test(content.slice(heading.end, next?.start).replace(HEADING, ""))) return [];
    return [finding(`The section ${safeQuote(section)} is empty.`, "Fill it in.", lineAt(heading.start))];
  });
  const matches = (pattern: RegExp, within: string, problem: string, fix: string): Finding[] =>
    [...within.matchAll(pattern)].map(({ index }) =>
      finding(`${problem}: ${safeQuote(restOfLine(text, index))}.`, fix, lineAt(index)),
    );
  return [
    ...lacking,
    ...PLACEHOLDERS.flatMap((pattern) =>
      matches(pattern, prose, "A placeholder is left", "Put the real content in its place."),
    ),
    ...matches(UNTICKED, prose, "A box is not ticked", "Do what it says, then tick it."),
  ];
};

/** Case, numbering, emphasis and punctuation do not make it another heading. */
function titleOf(heading: string): string {
  return wordsOf(heading.replace(/^[#*_\s]*\d+(?:\.\d+)*[.):]?\s/, "").replaceAll("_", " ")).join(" ");
}
