/** A rule's `discards`: commands whose words alone do not show whether work would be lost. */
import { type Act, type Directories, UNKNOWN } from "./act.ts";
import type { RepositoryFacts } from "./facts.ts";
import { baseName, isLocated, resolvePath } from "./paths.ts";
import { hasFlag, invocationOf } from "./shell/arguments.ts";
import { findStarts, foundPaths } from "./shell/file-commands.ts";

/** What git would take for a path even where no such file is tracked yet. */
const LOOKS_LIKE_PATH = /^\.|^:\/$|\/$|\*|\.[a-z]{1,5}$/;

/** Whether an act overwrites files from a commit, or deletes the project's files wholesale. */
export function discardsFiles(act: Act, acts: readonly Act[], dirs: Directories, git: RepositoryFacts): boolean {
  const { program, operands } = invocationOf(act);
  if (program === "git") return operands[0]?.text === "checkout" && checksOutFiles(act, git);

  const removed = act.touches.filter(({ removes, path }) => removes && isLocated(path)).map(({ path }) => path);
  const finds = findsBeside(act, acts).filter((find) => feeds(find, removed));
  const wildcards = removed.filter((path) => /^[*.]*\*$/.test(baseName(path)));
  const sweeps = [...finds.flatMap(sweepsOf), ...wildcards.map((path): Sweep => ({ folder: resolvePath(path, "..") }))];
  return sweeps.some(({ folder, pathspecs }) => {
    const tree = dirs.treeOf(folder);
    if (tree === undefined || folder.includes(UNKNOWN)) return false;
    return (folder === tree && !pathspecs) || git.tracksAny(tree, pathspecs ?? [`:(glob)${folder}/**`]);
  });
}

/** Whether an act deletes a branch that has the only copy of a commit. */
export function discardsCommits(act: Act, git: RepositoryFacts): boolean {
  const invocation = invocationOf(act);
  const [subcommand, ...branches] = invocation.operands.map(({ text }) => text);
  const isForced =
    hasFlag(invocation, "-D") || (hasFlag(invocation, "-d", "--delete") && hasFlag(invocation, "-f", "--force"));
  if (subcommand !== "branch" || !isForced || hasFlag(invocation, "-r", "--remotes") || branches.length === 0)
    return false;
  return branches.some((name) => name.includes(UNKNOWN)) || git.holdOnlyCopy(act.folder, branches);
}

function checksOutFiles(act: Act, git: RepositoryFacts): boolean {
  const invocation = invocationOf(act);
  const [, first, ...more] = invocation.operands;
  const dashes = act.words.indexOf("--");
  if (hasFlag(invocation, "-b", "-B", "--orphan", "--detach", "-t", "--track")) return false;
  if (hasFlag(invocation, "--pathspec-from-file") || more.length > 0) return true;
  if (!first) return false;
  // git takes a branch and a path in the same place, unless the dashes say which it is.
  if (dashes !== -1) return dashes < first.at;
  if (first.text === "-" || git.isRevision(act.folder, first.text)) return false;
  return LOOKS_LIKE_PATH.test(first.text) || (!first.text.includes(UNKNOWN) && git.tracksAny(act.folder, [first.text]));
}

/** The files under a folder that match the pathspecs, or else all of them. */
interface Sweep {
  folder: string;
  pathspecs?: string[];
}

const pipelines = new WeakMap<readonly Act[], Map<Act["content"], Act[]>>();

/** The `find` commands that share a pipeline with an act. */
function findsBeside(act: Act, acts: readonly Act[]): Act[] {
  let byPipeline = pipelines.get(acts);
  if (!byPipeline) {
    byPipeline = new Map();
    for (const find of acts.filter((other) => invocationOf(other).program === "find")) {
      byPipeline.set(find.content, [...(byPipeline.get(find.content) ?? []), find]);
    }
    pipelines.set(acts, byPipeline);
  }
  return byPipeline.get(act.content) ?? [];
}

function feeds(find: Act, removed: string[]): boolean {
  return foundPaths(invocationOf(find)).some((path) => removed.includes(resolvePath(find.folder, path)));
}

/** Only a `find`'s tests of names narrow it down. One for empty files or links finds no work. */
function sweepsOf(find: Act): Sweep[] {
  const { words } = find;
  const text = words.join(" ");
  if (/ -(empty|i?regex|xtype|type l)\b/.test(text)) return [];
  const tests = words.flatMap((word, at) => {
    const isExcluded =
      ["!", "-not"].includes(words[at - 1] ?? "") || `${words[at + 2]} ${words[at + 3]}` === "-prune -o";
    return /^-i?(name|path)$/.test(word) && !isExcluded ? [{ word, pattern: words[at + 1] ?? "" }] : [];
  });
  const depth = / -maxdepth 1\b/.test(text) ? "" : "**/";
  return findStarts(invocationOf(find)).map((start) => {
    const folder = resolvePath(find.folder, start);
    const pathspecs = tests.flatMap(({ word, pattern }) => {
      if (word.endsWith("path")) {
        // A star in front also stands for the folder that the search starts in.
        const paths = pattern.startsWith("*") ? [pattern, pattern.replace(/^\*\//, "")] : undefined;
        return paths?.map((path) => `${folder}/${path}`) ?? [resolvePath(find.folder, pattern)];
      }
      const pathspec = `:(glob${word === "-iname" ? ",icase" : ""})${folder}/${depth}${pattern}`;
      return [pathspec, `${pathspec}/**`];
    });
    return { folder, pathspecs: tests.length > 0 ? pathspecs : undefined };
  });
}
