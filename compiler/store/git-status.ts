/** Whether git will commit the files that a clone needs, and leave out those that each clone builds. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { count } from "#system/amounts.ts";
import { readBuildRecord } from "#system/build-record.ts";
import { OpcError } from "#system/errors.ts";
import { writeWhole } from "#system/files.ts";
import { DIST_FOLDER } from "#system/project.ts";
import { shellWord } from "#system/terminal.ts";
import { terminated, toBytes, tryGit } from "#workspace/git/run.ts";
import type { OutputFile } from "../emit/files.ts";
import { foldersAbove } from "../install/folders.ts";
import { withIgnoreBlock } from "../install/ignore-block.ts";
import { builtFor } from "../install/plan.ts";
import { installedTargets, recordPaths } from "../install/record.ts";
import type { Build } from "./build.ts";
import { distFiles, isCommittedElsewhere } from "./dist-folder.ts";

const OWN_IGNORE_FILE = ".opc/.gitignore";
/** A pattern such as `.claude/`. Teams use it for personal files, so it needs exceptions and cannot just go. */
const HOST_FOLDER_PATTERN = /^(\*\*)?\/?\.(?!(opc|gitignore)\b)\w+(\/\*?)?$/;

/** A `dist` line in .gitignore is meant for the project's own build, so a build that is committed is taken out of it. */
export async function keepDistInGit(root: string, { manifest }: Build): Promise<void> {
  const file = join(root, OWN_IGNORE_FILE);
  const before = existsSync(file) ? readFileSync(file, "utf8") : "";
  const without = withIgnoreBlock(before, "", "");
  if (!manifest.vendor || without !== before) return;
  const [[, pattern] = []] = await gitRecords(root, ["check-ignore", "--no-index"], [DIST_FOLDER]).then(ignoreRules);
  // A line that names .opc is meant for it.
  if (pattern === undefined || pattern.includes(".opc")) return;
  writeWhole(
    file,
    withIgnoreBlock(before, "the build is committed; `vendor: false` in opc.yaml ends that", "!/dist/\n"),
  );
}

/** A warning for each ignore rule that hides a needed file, and one for files that git should no longer track. */
export async function gitWarnings(root: string, build: Build): Promise<string[]> {
  const files = projectFiles(root, build);
  const needed = files.filter(({ local }) => !local).map(({ path }) => path);
  const local = new Set(files.filter(({ local }) => local).map(({ path }) => path));
  const folders = [...new Set([...local].map((path) => path.split("/", 1)[0] ?? ""))];
  const [hidden, listed] = await Promise.all([
    gitRecords(root, ["check-ignore"], needed).then(ignoreRules),
    local.size > 0 ? gitRecords(root, ["ls-files", "-z", "--", ...folders]) : [],
  ]);

  const byRule = new Map<string, { pattern: string; paths: string[] }>();
  for (const [place, pattern, path] of hidden) {
    byRule.set(place, { pattern, paths: [...(byRule.get(place)?.paths ?? []), path] });
  }
  const warnings = [...byRule].map(([place, { pattern, paths }]) => {
    const hint = HOST_FOLDER_PATTERN.test(pattern)
      ? `Remove that line, or add these at the end of the .gitignore beside .opc/:\n${exceptionsFor(paths).join("\n")}`
      : "Remove that line, or make an exception for them.";
    const files = `${count(paths.length, "file")} that a clone needs, such as ${paths.at(-1)}`;
    return `\`${pattern}\` at ${place} makes git ignore ${files}. ${hint}`;
  });

  const tracked = listed.filter((path) => local.has(path));
  if (tracked.length > 0) {
    const globs = tracked.map((path) =>
      path.startsWith(`${DIST_FOLDER}/`) && !build.manifest.vendor
        ? DIST_FOLDER
        : path.replace(/\/opc-[^/]*$/, "/opc-*"),
    );
    const command = `git rm -r --cached --quiet ${[...new Set(globs)].map(shellWord).join(" ")}`;
    warnings.push(
      `git still tracks ${count(tracked.length, "built file")} that need not be committed. Run: ${command}`,
    );
  }
  return warnings;
}

/** Ignore rules that let these paths in and nothing beside them. git reads no exception inside an ignored folder. */
function exceptionsFor(paths: string[]): string[] {
  const rules = paths
    .map((path) => path.replace(/\/opc\/.*/, "/opc").replace(/\/opc-.*/, "/opc-*"))
    .flatMap((path) => [...foldersAbove(path).flatMap((folder) => [`!/${folder}/`, `/${folder}/*`]), `!/${path}`]);
  return [...new Set(rules)];
}

/** The sources, and all that is built and installed, from the project root. */
function projectFiles(root: string, build: Build): Pick<OutputFile, "path" | "local">[] {
  const sources = Object.keys(readBuildRecord(root)?.sources ?? {}).filter((path) => path.startsWith(".opc/"));
  return [
    ...installedTargets(root).flatMap((target) => [
      ...builtFor(target, build.files),
      { path: recordPaths(target).committed },
    ]),
    ...sources.map((path) => ({ path })),
    ...distFiles(build)
      .filter(({ path }) => !isCommittedElsewhere(root, path))
      .map(({ path, local }) => ({ path: `${DIST_FOLDER}/${path}`, local })),
  ];
}

/** From `git check-ignore --verbose`, which also lists the paths that an exception takes back in. */
function ignoreRules(fields: string[]): [place: string, pattern: string, path: string][] {
  const rules: [string, string, string][] = [];
  for (let at = 0; at < fields.length; at += 4) {
    const [source, line, pattern = "", path = ""] = fields.slice(at, at + 4);
    if (!pattern.startsWith("!")) rules.push([`${source}:${line}`, pattern, path]);
  }
  return rules;
}

/** What git prints, split at NUL. Outside a repository, or without git, nothing is ignored or tracked. */
async function gitRecords(root: string, args: string[], paths?: string[]): Promise<string[]> {
  const all = paths ? [...args, "--verbose", "--stdin", "-z"] : args;
  try {
    const { stdout } = await tryGit({ cwd: root }, all, terminated((paths ?? []).map(toBytes)));
    return stdout.toString().split("\0").slice(0, -1);
  } catch (error) {
    if (error instanceof OpcError && error.code === "git") return [];
    throw error;
  }
}
