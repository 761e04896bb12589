/** Puts a marked block at the top of git's pre-commit and pre-push hooks, or of what a hook manager runs for them. */
import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { bindsGit } from "#protocol/rule.ts";
import { namesIn, readText } from "#system/files.ts";
import { HOW_TO_BUILD } from "#system/get-package.ts";
import { BUNDLED_PROGRAM, DIST_FOLDER } from "#system/project.ts";
import { shellWord } from "#system/terminal.ts";
import type { Repository } from "#workspace/git/repository.ts";
import { render } from "../../emit/templates.ts";
import type { Project } from "../../resolve/model.ts";
import type { Change } from "../plan.ts";
import { GIT_HOOKS, type GitHook, hookFile } from "./hook-files.ts";
import { entryName, fromRoot, type Outcome, type Site } from "./site.ts";

/** The top of a hook that opc made, and so may delete. */
const OWN_HEADER = "#!/bin/sh\n# Made by `opc install git`. Your own commands can go at the end.\n";
const SHELL_SHEBANG = /^#!.*\b(ba|da|z|k)?sh\b.*\n/;
const LEFTHOOK_FILE = /^\.?lefthook(-local)?\.(ya?ml|toml|jsonc?)$/;

export function installGitHooks(site: Site, { rules }: Project): Outcome {
  const lefthookFiles = lefthookFilesOf(site.repository);
  const results =
    lefthookFiles.length > 0 ? [addToLefthook(site, lefthookFiles)] : GIT_HOOKS.map((hook) => addToHook(site, hook));
  const problems = results.filter((result) => typeof result === "string");
  if (problems.length > 0) return { changes: [], problems };

  const afterwards = [
    lefthookFiles.length > 0 &&
      "Have git ignore lefthook's local settings, if it does not yet, and run `lefthook install`.",
    lefthookFiles.length === 0 && hookFile(site.repository, "pre-commit").versioned
      ? "Commit the hooks. They then hold in every clone that has switched them on."
      : "git does not copy hooks to a clone, so ask everyone to run `opc install git` in theirs.",
    !rules.some(({ rule }) => bindsGit(rule)) &&
      "No rule guards a commit or a push yet: add `green` or `hold` under `use.policies` in .opc/opc.yaml.",
  ];
  const changes = results.flatMap((result) => (typeof result === "string" ? [] : result));
  return { changes, problems, afterwards: afterwards.filter((step) => step !== false) };
}

export function uninstallGitHooks({ root, repository }: Site): Outcome {
  // A hook manager may have come since the install, so git's own folder is looked at too.
  const files = GIT_HOOKS.flatMap((hook) => [
    hookFile(repository, hook).path,
    join(repository.commonDir, "hooks", hook),
  ]);
  const changes = [...new Set([...files, ...lefthookFilesOf(repository)])].flatMap((file): Change[] => {
    const text = existsSync(file) ? readFileSync(file, "utf8") : "";
    const content = text.replace(blockPattern(repository), "");
    const path = fromRoot(root, file);
    if (content === text) return [];
    if (["", OWN_HEADER].includes(content.replaceAll("\r\n", "\n"))) return [{ path, action: "remove" }];
    return [{ path, action: "update", content, mode: statSync(file).mode }];
  });
  return { changes, problems: [] };
}

/** The changes, or why there can be none. */
function addToHook({ root, repository }: Site, hook: GitHook): Change[] | string {
  const { path: file, runBySh, shared } = hookFile(repository, hook);
  const path = fromRoot(root, file);
  const command = commandFor(repository, hook, '"$@"');
  const block = render("outside/git-hook.sh", {
    ...marks(repository),
    hook,
    command,
    ...buildValues(repository),
    settings: `${repository.prefix}.opc/opc`,
    readsRefs: hook === "pre-push",
  });
  const bytes = existsSync(file) ? readFileSync(file) : undefined;
  const text = bytes?.toString() ?? "";
  const theirs = text.replace(blockPattern(repository), "");
  if (theirs === text && callsByHand(text, hook)) return [];

  const byHand = `so nothing was changed. Have it run this, and stop if that fails: ${command}`;
  if (shared) return `${file} serves other repositories too, ${byHand}`;
  if (!bytes) return [{ path, action: "add", content: OWN_HEADER + block, executable: true }];
  const { mode } = statSync(file);
  const top = theirs.startsWith(OWN_HEADER) ? OWN_HEADER : (SHELL_SHEBANG.exec(theirs)?.[0] ?? "");
  if (!isUtf8(bytes) || (top === "" && theirs.startsWith("#!"))) return `${path} is not a shell script, ${byHand}`;
  if (!runBySh && (mode & 0o100) === 0 && process.platform !== "win32") {
    return `${path} is not executable, so git does not run it. Make it executable or delete it, then try again.`;
  }
  // First, as their script may end in `exit` or `exec`. A block that is there stays where the person has moved it.
  const content =
    theirs === text ? top + block + theirs.slice(top.length) : text.replace(blockPattern(repository), () => block);
  return content === text ? [] : [{ path, action: "update", content, mode }];
}

/** Lefthook rewrites its hooks whenever its settings change, and merges a local file of settings into the project's. */
function addToLefthook({ root, repository }: Site, files: string[]): Change[] | string {
  const marked = files.find((file) => readText(file).includes(marks(repository).start));
  const taken = files.find((file) => /lefthook-local\.\w+$/.test(file));
  const file = marked ?? taken ?? (files[0] ?? "").replace(/\.\w+$/, "-local.yml");
  const path = fromRoot(root, file);
  // Lefthook skips a command when it finds no changed files, unless the command has a list of its own, and uses it.
  const [commit, push] = GIT_HOOKS.map((hook) => `${commandFor(repository, hook, '"{1}"')} # {files}`);
  const values = {
    ...marks(repository),
    ...buildValues(repository),
    name: entryName(repository),
    commit,
    push,
    file: basename(file),
  };
  const block = render("outside/lefthook.yml", { ...values, findsNode: true });
  if (marked) {
    const content = readText(file).replace(blockPattern(repository), () => block);
    return content === readText(file) ? [] : [{ path, action: "update", content, mode: statSync(file).mode }];
  }
  const settings = files.map(readText).join("\n");
  if (GIT_HOOKS.every((hook) => callsByHand(settings, hook)) && /git-hook pre-push.*\{files\}/.test(settings))
    return [];
  if (!taken) return [{ path, action: "add", content: block }];
  const short = render("outside/lefthook.yml", { ...values, findsNode: false }).replace(/^#.*\n/gm, "");
  return `${path} exists already, so nothing was changed. Merge this into it:\n${short}`;
}

/** A comment calls nothing, and a marked block is that of another project in the repository. */
function callsByHand(text: string, hook: GitHook): boolean {
  return new RegExp(`^[^#\n]*git-hook ${hook}`, "m").test(text.replace(/^# >>> opc.*?^# <<< opc/gms, ""));
}

function lefthookFilesOf({ top }: Repository): string[] {
  return namesIn(top).flatMap((name) => (LEFTHOOK_FILE.test(name) ? join(top, name) : []));
}

/** Hooks start at the top of the repository. */
function commandFor({ prefix }: Repository, hook: GitHook, remote: string): string {
  const command = `${BUNDLED_PROGRAM} git-hook ${hook}${hook === "pre-push" ? ` ${remote}` : ""}`;
  return prefix === "" ? command : `(cd ${shellWord(`./${prefix}`)} && ${command})`;
}

/** For `outside/build-first.sh`. */
function buildValues({ prefix }: Repository): object {
  const noBuild = `opc's git hook needs a build, and could not make one. ${HOW_TO_BUILD}`;
  return { runtime: `${prefix}${DIST_FOLDER}/opc.mjs`, folder: `./${prefix}`, noBuild };
}

function marks(repository: Repository): { start: string; end: string } {
  const name = entryName(repository);
  return { start: `# >>> ${name}: added by \`opc install git\``, end: `# <<< ${name}` };
}

function blockPattern(repository: Repository): RegExp {
  const { start, end } = marks(repository);
  return new RegExp(`^${start}\r?\n.*?^${end}\r?\n`, "ms");
}
