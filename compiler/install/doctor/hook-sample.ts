/** Tries an installed hook the way its host would start it. A sample leaves no trace. */

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { type HookEvent, SAMPLE_VARIABLE } from "#hooks/installed.ts";
import { DIALECTS } from "#hosts/dialects.ts";
import { HOSTS, type HostId } from "#protocol/hosts.ts";
import { DIST_FOLDER } from "#system/project.ts";
import { startLine, THIS_SYSTEM } from "../../emit/hooks/settings.ts";

const TIMEOUT_MS = 60_000;

/** Gives the problem, if there is one. */
export function sendHookSample(root: string, host: HostId, event: HookEvent): string | undefined {
  const folder = join(root, HOSTS[host].hookFolder);
  const [program, ...args] = startLine(host, event, THIS_SYSTEM, folder);
  // An always-on rule denies this write, so a guard that works must reach the matcher and say so.
  const write = { tool_name: "Write", tool_input: { file_path: join(root, DIST_FOLDER, "opc.mjs"), content: "" } };
  const payload = {
    session_id: "sample",
    cwd: root,
    hook_event_name: DIALECTS[host].events[event],
    ...(event === "guard" && write),
  };
  const env = { ...process.env, [SAMPLE_VARIABLE]: "1", OPC_TICKET: "" };
  const options = { cwd: root, env, input: JSON.stringify(payload), timeout: TIMEOUT_MS };
  const { status, stdout, stderr, error } = spawnSync(program, args, { ...options, encoding: "utf8" });

  if (status === null) return `It did not finish: ${error?.message ?? "it was ended by a signal"}.`;
  if (status !== 0) return `It exited with ${status}: ${stderr.trim().split("\n", 1)[0]}`;
  const [trouble] = /opc's [\w-]+ hook could not [^"]*?\.(?= [A-Z])/.exec(stdout + stderr) ?? [];
  if (trouble) return trouble;
  return event === "guard" && !stdout.includes("opc-generated") ? "It did not deny a write to .opc/dist/." : undefined;
}
