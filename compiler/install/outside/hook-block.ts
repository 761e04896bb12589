/** The marked block that calls opc, in a hook or in a hook manager's settings. */
import { HOW_TO_BUILD } from "#system/get-package.ts";
import { BUNDLED_PROGRAM, DIST_FOLDER } from "#system/project.ts";
import { shellWord } from "#system/terminal.ts";
import type { Repository } from "#workspace/git/repository.ts";
import type { GitHook } from "./hook-files.ts";
import { entryName } from "./site.ts";

/** A comment calls nothing, and a marked block is that of another project in the repository. */
export function callsByHand(text: string, hook: GitHook): boolean {
  return new RegExp(`^[^#\n]*git-hook ${hook}`, "m").test(text.replace(/^# >>> opc.*?^# <<< opc/gms, ""));
}

/** Hooks start at the top of the repository. */
export function commandFor({ prefix }: Repository, hook: GitHook, remote: string): string {
  const command = `${BUNDLED_PROGRAM} git-hook ${hook}${hook === "pre-push" ? ` ${remote}` : ""}`;
  return prefix === "" ? command : `(cd ${shellWord(`./${prefix}`)} && ${command})`;
}

/** For `outside/build-first.sh`. */
export function buildValues({ prefix }: Repository): object {
  const noBuild = `opc's git hook needs a build, and could not make one. ${HOW_TO_BUILD}`;
  return { runtime: `${prefix}${DIST_FOLDER}/opc.mjs`, folder: `./${prefix}`, noBuild };
}

export function marks(repository: Repository): { start: string; end: string } {
  const name = entryName(repository);
  return { start: `# >>> ${name}: added by \`opc install git\``, end: `# <<< ${name}` };
}

export function blockPattern(repository: Repository): RegExp {
  const { start, end } = marks(repository);
  return new RegExp(`^${start}\r?\n.*?^${end}\r?\n`, "ms");
}
