import { spawnSync } from "node:child_process";
import { SAMPLE_VARIABLE } from "#hooks/installed.ts";
import type { Host } from "#protocol/hosts.ts";
import { errnoOf } from "#system/errors.ts";

const TIMEOUT_MS = 60_000;

/** Runs the line of a hook entry as `host` would, with a sample payload. A sample leaves no trace. */
export function runHook(
  root: string,
  host: Host,
  command: string,
  fields: object,
): { stdout: string; stderr: string } | { problem: string } {
  const env = {
    ...process.env,
    ...(host.projectVariable && { [host.projectVariable]: root }),
    [SAMPLE_VARIABLE]: "1",
    OPC_TICKET: "",
  };
  const input = JSON.stringify({ session_id: "sample", cwd: root, ...fields });
  const options = { cwd: root, env, input, timeout: TIMEOUT_MS, encoding: "utf8" } as const;
  const { status, stdout, stderr, error } = spawnSync("sh", ["-c", command], options);

  if (errnoOf(error) === "ENOENT")
    return { problem: "There is no `sh` on the PATH. On Windows, add Git's bin folder." };
  if (status === null) return { problem: `It did not finish: ${error?.message ?? "it was ended by a signal"}.` };
  if (status !== 0) return { problem: `It exited with ${status}: ${stderr.trim().split("\n", 1)[0]}` };
  return { stdout, stderr };
}
