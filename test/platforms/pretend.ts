/** Has opc's own code take this Linux machine for another system. The programs that it then asks are stand-ins. */
import { realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { findProgram } from "#support/programs.ts";
import { folder } from "#support/project.ts";

export const CAN_PRETEND = process.platform === "linux" && findProgram("ps") !== undefined;

const PS = findProgram("ps");

/** The same options as macOS's, in the words of Linux's. */
export function addMacPs(box) {
  box.addProgram("ps", `[ "$1" != -xEww ] || { shift; set -- xeww "$@"; }\nexec ${PS} "$@"`);
}

/** Git for Windows with its `sh` and `ps`, and the two programs of Windows that opc uses. `killed` lists the ids. */
function addWindows(box) {
  box.addProgram("git", `echo '${box.home}/Git/mingw64/libexec/git-core'`);
  box.write("../Git/usr/bin/ps.exe", `#!/bin/sh\nexec ${PS} -e -o pid,ppid,pgid,pid,comm\n`, 0o755);
  symlinkSync(realpathSync(findProgram("bash")), join(box.home, "Git/usr/bin/sh.exe"));
  // As on Windows, it does not find what the shell has started.
  box.addProgram("taskkill", '[ "$1 $3 $4" = "/pid /T /F" ] && kill -9 "$2"');
  box.addProgram(
    "powershell.exe",
    `time=$(${PS} -o lstart= -p "$(echo "$4" | sed 's/.*-Id \\([0-9]*\\).*/\\1/')") && date -d "$time" +%s000`,
  );
  vi.stubEnv("comspec", "/bin/sh");
}

/** Gives a folder, and the modules of `system/` loaded afresh as they would be on `platform`. */
export async function pretend(platform) {
  const box = folder({}, { git: false });
  // Libraries still have to work here.
  await import("execa");
  const real = process.platform;
  onTestFinished(() => {
    Object.defineProperty(process, "platform", { value: real });
    vi.unstubAllEnvs();
  });
  if (platform === "darwin") addMacPs(box);
  else addWindows(box);
  vi.stubEnv("PATH", box.env.PATH);
  Object.defineProperty(process, "platform", { value: platform });
  vi.resetModules();
  return {
    box,
    ...(await import("#system/leftovers.ts")),
    ...(await import("#system/locks.ts")),
    ...(await import("#system/process-groups.ts")),
    ...(await import("#system/processes.ts")),
    ...(await import("#system/run-process.ts")),
    ...(await import("#system/shell.ts")),
  };
}
