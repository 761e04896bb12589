/** The change, as a command is told of it: `OPC_CHANGED` and `OPC_BASE`. */
import { join } from "node:path";
import type { HeadState } from "#protocol/base.ts";
import { digest } from "#system/digest.ts";
import { writeWhole } from "#system/files.ts";
import { compare } from "../git/diff.ts";
import { mergeBase } from "../git/repository.ts";
import type { Workspace } from "../git/store.ts";

const NAMES = /OPC_(CHANGED|BASE)/;
/** These start no other program, and read no variable that the command does not name. */
const PLAIN_PROGRAMS = new Set(
  ": [ cat cd cmp cp curl echo exit false grep head ls mkdir mv printf rm sleep tail test touch true wc".split(" "),
);

export function namesChange(command: string): boolean {
  return NAMES.test(command);
}

/** Any script may read the variables, so only a command made of plain programs is known not to. */
export function mayReadChange(command: string): boolean {
  const programs = command.split(/[;|\n(]|(?<![<>])&/).flatMap((part) => part.match(/\S+/)?.[0] ?? []);
  return namesChange(command) || command.includes("`") || !programs.every((program) => PLAIN_PROGRAMS.has(program));
}

/** Lists the paths that differ in a file of `folder`. The same list always gets the same file. */
export async function writeChangedPaths(
  workspace: Workspace,
  from: string,
  to: string,
  folder: string,
): Promise<string> {
  const paths = (await compare(workspace, from, to)).map(({ path }) => path);
  const text = paths.map((path) => `${path.includes("\n") ? JSON.stringify(path) : path}\n`).join("");
  const file = join(folder, `${digest(text).slice(0, 16)}.txt`);
  writeWhole(file, text);
  return file;
}

/** `commit`, or the last of its ancestors that HEAD still has after a rebase or a switch. Empty without a commit. */
export async function commitStillUnder(project: Workspace, commit?: string, head?: HeadState): Promise<string> {
  if (commit === undefined || head?.commit === undefined || head.commit === commit) return commit ?? "";
  return (await mergeBase(project.repository, commit, [head.commit])) ?? commit;
}
