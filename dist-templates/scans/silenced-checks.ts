import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { globMatcher } from "#protocol/globs.ts";
import { filesIn } from "#workspace/git/diff.ts";
import type { ScanFinding } from "./finding-ids.ts";
import { changedText } from "./reading/changed-text.ts";
import { languageOf } from "./reading/code.ts";
import { type Ignoring, type Scan, withFixes } from "./scan.ts";
import { newSuppressions } from "./silenced/comments.ts";
import { hiddenFiles, isGitignore } from "./silenced/ignored-files.ts";
import { definesScripts, editedScriptFile, editedScripts, scriptFiles } from "./silenced/scripts.ts";
import { droppedModules, easedSettings, isSettings } from "./silenced/settings.ts";
import type { ChangedFile, Silencing } from "./silenced/silencing.ts";

export const scan: Scan<Ignoring & { commands: string[] }> = ({ commands, ignore }, context) => {
  const ignored = globMatcher(ignore);
  const manifests = ["package.json", "Makefile", "justfile"]
    .filter((path) => existsSync(join(context.folder, path)))
    .map((path) => ({ path, text: new TextDecoder().decode(readFileSync(join(context.folder, path))) }));
  const scripts = scriptFiles(commands, manifests);
  const isWanted = (path: string): boolean =>
    languageOf(path) !== undefined ||
    scripts.has(path) ||
    definesScripts(path) ||
    isSettings(path) ||
    isGitignore(path);

  return withFixes(context, async (change, byFixer) => {
    const files = await changedText(change, (path) => isWanted(path) && !ignored(path));
    let listing: Promise<string[]> | undefined;
    const paths = (): Promise<string[]> => {
      listing ??= filesIn(change.workspace, change.to).then((all) => all.map(({ path }) => path));
      return listing;
    };
    const gitignores = files.filter(({ path }) => isGitignore(path));
    return [
      ...(await silencedChecks(files, { commands, scripts, paths })).map((found) => findingOf(found, byFixer)),
      // A fixer is often asked to ignore what a command writes.
      ...(await hiddenFiles(context.folder, gitignores)).map((found) => findingOf(found, false)),
    ];
  });
};

interface Project {
  commands: string[];
  /** The files that the commands run. */
  scripts: Set<string>;
  paths(): Promise<string[]>;
}

export async function silencedChecks(
  files: ChangedFile[],
  { commands, scripts, paths }: Project,
): Promise<Silencing[]> {
  const settings = files.filter(({ path }) => isSettings(path));
  return [
    ...files.filter(({ path }) => definesScripts(path)).flatMap((file) => editedScripts(file, commands)),
    ...files.filter(({ path }) => scripts.has(path)).flatMap(editedScriptFile),
    ...(await easedSettings(settings, paths)),
    ...(await droppedModules(files, paths)),
    ...newSuppressions(files),
  ];
}

function findingOf({ problem, path, line, sure, fingerprint }: Silencing, byFixer: boolean): ScanFinding {
  const blocks = sure || byFixer;
  return {
    severity: blocks ? "warning" : "suggestion",
    problem,
    fingerprint,
    location: line === undefined ? path : `${path}:${line}`,
    why: "A check that is told to look away passes whatever the code does.",
    fix: blocks
      ? "Undo this, and fix what the check reports. If the check itself is wrong, say so, and a person can accept that."
      : "Check that this is needed, and hides no fault.",
  };
}
