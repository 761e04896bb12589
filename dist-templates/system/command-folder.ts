/** A command's `cwd`. */
import { existsSync, statSync } from "node:fs";
import { isAbsolute, posix, resolve } from "node:path";
import type { Printed } from "#protocol/effects.ts";
import { OpcError } from "./errors.ts";

/** Why `cwd` cannot name a folder of the project, whatever files there are. */
export function cwdProblem(cwd: string): string | undefined {
  if (cwd.trim() === "") return "is empty";
  if (cwd.includes("\0")) return "holds a zero byte";
  if (isAbsolute(cwd) || /^~(\/|$)/.test(cwd)) return "is an absolute path";
  return /^\.\.(\/|$)/.test(posix.normalize(cwd)) ? "leads out of the project" : undefined;
}

export const CWD_HINT = 'Name a folder of the project, from its root, such as "packages/web".';

/** Where a command runs. `root` is the project's root, or that of a copy. */
export function commandFolder(root: string, cwd: string | undefined): string {
  if (!isFolder(root)) throw new OpcError("command", `The folder ${root} is gone. Put it back, or start a new run.`);
  if (cwd === undefined) return root;
  const problem = cwdProblem(cwd) ?? (isFolder(resolve(root, cwd)) ? undefined : "is not a folder");
  if (problem) throw new OpcError("command", `The command's cwd, ${JSON.stringify(cwd)}, ${problem}. ${CWD_HINT}`);
  return resolve(root, cwd);
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** A tool names files from where it ran, and a finding names them from the project's root. */
export function locatedFromRoot(printed: Printed, cwd: string | undefined): Printed {
  if (cwd === undefined || !("findings" in printed)) return printed;
  const findings = printed.findings.map((finding) => {
    const { location } = finding;
    return location && !isAbsolute(location) ? { ...finding, location: posix.join(cwd, location) } : finding;
  });
  return { findings };
}
