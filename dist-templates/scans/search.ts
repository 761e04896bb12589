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

  const size = sum(files.map(({ text }) => text.length)) * rules.length;
  const found = searchInTime(size, (nowAt) =>
    files.flatMap(({ path, text }) =>
      rules.flatMap(({ pattern, regex, message, severity }): Finding[] => {
        nowAt(pattern, path);
        const offset = text.search(regex);
        if (offset === -1) return [];
        const problem = `${message.trim()} Found: ${safeQuote(visible(restOfLine(text, offset)))}.`;
        return [{ severity, problem, location: `${path}:${lineFinder(text)(offset)}` }];
      }),
    ),
  );
  const unread = links.map(
    (location): Finding => ({ severity: "warning", problem: "This is a link, so it was not read.", location }),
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

/** Characters that show as nothing, or turn text round, must not do so in the finding. */
function visible(text: string): string {
  return text.replace(/[^\P{C}\s]/gu, "?");
}
