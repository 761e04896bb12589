/** The least of this system that a sandbox needs. */
import { dirname, join } from "node:path";
import { programsNamed } from "#system/programs.ts";
import { gitShell } from "#system/windows.ts";

export const ON_WINDOWS = process.platform === "win32";

/** Where git, `sh` and the usual tools are. */
export function systemFolders() {
  if (!ON_WINDOWS) return ["/usr/bin", "/bin"];
  const system = join(process.env.SystemRoot, "System32");
  return [dirname(programsNamed("git")[0]), dirname(gitShell()), system, join(system, "WindowsPowerShell/v1.0")];
}

/** Git for Windows is installed with `core.autocrlf`, and Windows takes its home from a variable of its own. */
export function systemVariables(home) {
  if (!ON_WINDOWS) return {};
  const { SystemRoot, ComSpec, PATHEXT, TEMP } = process.env;
  return { SystemRoot, ComSpec, PATHEXT, TEMP, USERPROFILE: home, GIT_CONFIG_NOSYSTEM: "1" };
}
