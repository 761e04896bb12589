/**
 * Lefthook rewrites its hooks whenever its settings change, and reads those from each work tree. So opc's commands go in
 * a file that is committed, and that the project's settings extend: a linked worktree would lack a local one.
 */
import { existsSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { namesIn, readText, readTextIfPresent } from "#system/files.ts";
import type { Repository } from "#workspace/git/repository.ts";
import { render } from "../../emit/templates.ts";
import type { Change } from "../plan.ts";
import { blockPattern, buildValues, callsByHand, commandFor, marks } from "./hook-block.ts";
import { GIT_HOOKS } from "./hook-files.ts";
import { entryName, fromRoot, type Site } from "./site.ts";

const SETTINGS_FILE = /^\.?lefthook(-local)?\.(ya?ml|toml|jsonc?)$/;
const MARK = "# added by `opc install git`";
/** In YAML: the key on a line of its own, and the indentation of its first item. */
const EXTENDS_LIST = /^extends:[ \t]*(?:#.*)?\r?\n(?=(?:[ \t]*(?:#.*)?\r?\n)*( *)- )/m;
const EMPTY_EXTENDS = /^extends:[ \t]*\r?\n(?!(?:[ \t]*(?:#.*)?\r?\n)* *- )/m;

/** The project's own settings come before a person's local ones. */
export function lefthookFilesOf({ top }: Repository): string[] {
  const files = [top, join(top, ".config")].flatMap((folder) =>
    namesIn(folder).flatMap((name) => (SETTINGS_FILE.test(name) ? join(folder, name) : [])),
  );
  const isLocal = (file: string): number => Number(basename(file).includes("-local."));
  return files.toSorted((a, b) => isLocal(a) - isLocal(b));
}

function ownName(repository: Repository): string {
  return `lefthook-${entryName(repository)}.yml`;
}

/** The changes, or why there can be none. */
export function addToLefthook(site: Site, files: string[]): Change[] | string {
  const { root, repository } = site;
  const all = files.map(readText).join("\n");
  if (GIT_HOOKS.every((hook) => callsByHand(all, hook)) && /git-hook pre-push.*\{files\}/.test(all)) return [];

  const name = ownName(repository);
  const [settings = "", ...others] = files;
  const withoutBlock = (file: string): string => readText(file).replace(blockPattern(repository), "");
  const extended = extending(withoutBlock(settings), settings, name);
  if (extended === undefined) {
    return `opc cannot edit ${fromRoot(root, settings)}, so nothing was changed. Add "${name}" to its \`extends\` list, and try again.`;
  }
  const own = join(repository.top, name);
  const present = readTextIfPresent(own);
  if (present !== undefined && !present.includes(marks(repository).start)) {
    return `${fromRoot(root, own)} exists already, so nothing was changed. Rename it, and try again.`;
  }

  // Lefthook skips a command when it finds no changed files, unless the command has a list of its own, and uses it.
  const [commit, push] = GIT_HOOKS.map((hook) => `${commandFor(repository, hook, '"{1}"')} # {files}`);
  const values = { ...marks(repository), ...buildValues(repository), name: entryName(repository), file: name };
  const block = render("outside/lefthook.yml", { ...values, commit, push });
  return [
    ...rewrite(site, own, present?.replaceAll("\r\n", "\n") === block ? present : block),
    ...rewrite(site, settings, extended),
    ...others.flatMap((file) => rewriteOrRemove(site, file, withoutBlock(file))),
  ];
}

export function removeFromLefthook(site: Site): Change[] {
  const { repository } = site;
  const name = ownName(repository);
  const own = join(repository.top, name);
  const settings = lefthookFilesOf(repository).flatMap((file) => {
    const text = readText(file).replace(blockPattern(repository), "");
    const lines = text.split(/(?<=\n)/);
    const kept = lines.filter((line) => !(line.includes(MARK) && line.includes(name)));
    if (kept.length === lines.length) return rewriteOrRemove(site, file, text);
    return rewrite(site, file, kept.join("").replace(EMPTY_EXTENDS, ""));
  });
  if (!existsSync(own)) return settings;
  return [...settings, ...rewriteOrRemove(site, own, readText(own).replace(blockPattern(repository), ""))];
}

/** The settings with `name` in their `extends` list, if that can be done by adding lines. */
function extending(text: string, file: string, name: string): string | undefined {
  if (text.replace(/(^|\s)#.*/g, "").includes(name)) return text;
  const end = text.includes("\r\n") ? "\r\n" : "\n";
  const hasKey = /^["']?extends\b/m.test(text);
  if (file.endsWith(".toml")) return hasKey ? undefined : `extends = ["${name}"] ${MARK}${end}${text}`;
  if (!/\.ya?ml$/.test(file) || /^(\{|\.\.\.)/m.test(text)) return undefined;
  const item = `- ${name} ${MARK}${end}`;
  if (EXTENDS_LIST.test(text)) return text.replace(EXTENDS_LIST, (key, indent) => key + indent + item);
  return hasKey ? undefined : `${text}${/(^|\n)$/.test(text) ? "" : end}extends:${end}  ${item}`;
}

function rewrite({ root }: Site, file: string, content: string): Change[] {
  const path = fromRoot(root, file);
  if (!existsSync(file)) return [{ path, action: "add", content }];
  return content === readText(file)
    ? []
    : [{ path, action: "update", content, mode: statSync(file).mode, shared: true }];
}

/** A file that held only opc's block goes with it. */
function rewriteOrRemove(site: Site, file: string, content: string): Change[] {
  const isEmptied = content === "" && readText(file) !== "";
  return isEmptied ? [{ path: fromRoot(site.root, file), action: "remove" }] : rewrite(site, file, content);
}
