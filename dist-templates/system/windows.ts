/** Windows has no `/bin/sh` and no process groups. Commands run in the `sh` that comes with Git. */
import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { OpcError } from "./errors.ts";
import { isProgram, programsNamed } from "./programs.ts";

let found: string | undefined;

/** Git's installer leaves its `sh` off the PATH, and the `bash` that is there may start WSL. */
function findShell(): string | undefined {
  if (found) return found;
  const helpers = spawnSync("git", ["--exec-path"], { encoding: "utf8", windowsHide: true }).stdout?.trim();
  found = [...(helpers ? [join(helpers, "../../../usr/bin/sh.exe")] : []), ...programsNamed("sh")].find(isProgram);
  return found;
}

export function gitShell(): string {
  const shell = findShell();
  if (shell) return shell;
  const message =
    "Commands run in `sh`, and there is none. Install Git for Windows, which brings one, and put git on the PATH.";
  throw new OpcError("no-shell", message);
}

/** Kills a process and all that it started. A console program cannot be asked to stop first. */
export async function endTree(pid: number): Promise<void> {
  const members = [pid, ...startedByShell(pid)];
  const { default: treeKill } = await import("tree-kill");
  // An error says that the process had already ended.
  await Promise.all(members.map((member) => new Promise((resolve) => treeKill(member, "SIGKILL", resolve))));
}

/** Windows loses the parent of each program that Git's `sh` starts. The `ps` beside that `sh` does not. */
function startedByShell(pid: number): number[] {
  const shell = findShell();
  const table = shell && spawnSync(join(dirname(shell), "ps.exe"), { encoding: "utf8", windowsHide: true }).stdout;
  // Its columns are PID, PPID, PGID and WINPID. Only the last is an id that Windows knows.
  const rows = Array.from((table ?? "").matchAll(/^[A-Z]? *(\d+) +(\d+) +\d+ +(\d+) /gm), (row) => row.map(Number));
  const tree = new Set(rows.filter(([, , , windows]) => windows === pid));
  for (const [, own] of tree) for (const row of rows) if (row[2] === own) tree.add(row);
  return [...tree].flatMap(([, , , windows = pid]) => (windows === pid ? [] : windows));
}
