/** What whole files hold, changed or not, that matches a list of rules. */
import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { Finding, Severity } from "#protocol/findings.ts";
import { globMatcher } from "#protocol/globs.ts";
import { sum } from "#system/amounts.ts";
import { OpcError } from "#system/errors.ts";
import { folderText, projectText } from "./reading/all-text.ts";
import { searchInTime } from "./reading/regex.ts";
import { lineFinder, restOfLine } from "./reading/text.ts";
import { type Ignoring, type Scan, safeQuote } from "./scan.ts";

interface Rule {
  pattern: string;
  message: string;
  severity: Severity;
}

interface Options extends Ignoring {
  rules: Rule[];
  in?: string;
  files: string[];
}

export const scan: Scan<Options> = async (options, { folder, change }) => {
  const rules = options.rules.map((rule) => ({ ...rule, regex: regexOf(rule) }));
  const isIncluded = globMatcher(options.files);
  const isIgnored = globMatcher(options.ignore);
  const wanted = (path: string): boolean => isIncluded(path) && !isIgnored(path);
  const place = options.in === undefined ? undefined : resolve(folder, options.in);
  if (place && !existsSync(place)) throw new OpcError("scan", `There is nothing at ${options.in} to search.`);
  const { files, links } = place
    ? folderText(realpathSync(place), wanted)
    : { files: await projectText(await change(), wanted), links: [] };
  if (files.length === 0)
    throw new OpcError("scan", `The search found no file to read in ${options.in ?? "the project"}.`);

  const root = `${realpathSync(folder)}/`;
  const fromRoot = (path: string): string => (path.startsWith(root) ? path.slice(root.length) : path);
  const size = sum(files.map(({ text }) => text.length)) * rules.length;
  const found = searchInTime(size, (nowAt) =>
    files.flatMap(({ path, text }) =>
      rules.flatMap(({ pattern, regex, message, severity }): Finding[] => {
        nowAt(pattern, path);
        const offset = text.search(regex);
        if (offset === -1) return [];
        const problem = `${message.trim()}${quoted(restOfLine(text, offset))}`;
        return [{ severity, problem, location: `${fromRoot(path)}:${lineFinder(text)(offset)}` }];
      }),
    ),
  );
  const unread = links.map(
    (path): Finding => ({
      severity: "warning",
      problem: "This is a link, so it was not read.",
      location: fromRoot(path),
    }),
  );
  return [...found, ...unread];
};

function regexOf({ pattern }: Rule): RegExp {
  try {
    return new RegExp(pattern, "imu");
  } catch (error) {
    throw new OpcError("scan", `The scan "search" cannot use one of its \`rules\`. ${(error as Error).message}.`);
  }
}

/** Bytes that are not text are not shown. Characters that show as nothing, or turn text round, must not do so here. */
function quoted(text: string): string {
  return text.includes("\ufffd") ? "" : ` Found: ${safeQuote(text.replace(/[^\P{C}\s]/gu, "?"))}.`;
}
