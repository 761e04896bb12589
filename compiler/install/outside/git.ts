/** Puts a marked block at the top of git's pre-commit and pre-push hooks, or of what a hook manager runs for them. */
import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { bindsGit } from "#protocol/rule.ts";
import { render } from "../../emit/templates.ts";
import type { Project } from "../../resolve/model.ts";
import type { Change } from "../plan.ts";
import { blockPattern, buildValues, callsByHand, commandFor, marks } from "./hook-block.ts";
import { GIT_HOOKS, type GitHook, hookFile } from "./hook-files.ts";
import { addToLefthook, lefthookFilesOf, removeFromLefthook } from "./lefthook.ts";
import { fromRoot, type Outcome, type Site } from "./site.ts";

/** The top of a hook that opc made, and so may delete. */
const OWN_HEADER = "#!/bin/sh\n# Made by `opc install git`. Your own commands can go at the end.\n";
const SHELL_SHEBANG = /^#!.*\b(ba|da|z|k)?sh\b.*\n/;

export function installGitHooks(site: Site, { rules }: Project): Outcome {
  const lefthookFiles = lefthookFilesOf(site.repository);
  const results =
    lefthookFiles.length > 0 ? [addToLefthook(site, lefthookFiles)] : GIT_HOOKS.map((hook) => addToHook(site, hook));
  const problems = results.filter((result) => typeof result === "string");
  if (problems.length > 0) return { changes: [], problems };

  const afterwards = [
    lefthookFiles.length > 0 && "Run `lefthook install`.",
    lefthookFiles.length > 0 || hookFile(site.repository, "pre-commit").versioned
      ? "Commit the hooks. They then hold in every clone that has switched them on."
      : "git does not copy hooks to a clone, so ask everyone to run `opc install git` in theirs.",
    !rules.some(({ rule }) => bindsGit(rule)) &&
      "No rule guards a commit or a push yet: add `green` or `hold` under `use.policies` in .opc/opc.yaml.",
  ];
  const changes = results.flatMap((result) => (typeof result === "string" ? [] : result));
  return { changes, problems, afterwards: afterwards.filter((step) => step !== false) };
}

export function uninstallGitHooks(site: Site): Outcome {
  const { root, repository } = site;
  // A hook manager may have come since the install, so git's own folder is looked at too.
  const files = GIT_HOOKS.flatMap((hook) => [
    hookFile(repository, hook).path,
    join(repository.commonDir, "hooks", hook),
  ]);
  const changes = [...new Set(files)].flatMap((file): Change[] => {
    const text = existsSync(file) ? readFileSync(file, "utf8") : "";
    const content = text.replace(blockPattern(repository), "");
    const path = fromRoot(root, file);
    if (content === text) return [];
    if (["", OWN_HEADER].includes(content.replaceAll("\r\n", "\n"))) return [{ path, action: "remove" }];
    return [{ path, action: "update", content, mode: statSync(file).mode }];
  });
  return { changes: [...changes, ...removeFromLefthook(site)], problems: [] };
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
