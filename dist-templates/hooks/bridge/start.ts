/**
 * Starts the bridge, which is a command of `.opc/dist/opc.mjs`. A hook runs outside the sandbox, and an agent could
 * write to that folder, so the program runs only if it has the hash that is installed in the host's own folder.
 */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { HOST_PREFIX, INSTALLED_WORKFLOWS } from "#protocol/bridge.ts";
import { isRecord, parseJson } from "#protocol/json.ts";
import { digest } from "#system/digest.ts";
import { readText, readTextIfPresent } from "#system/files.ts";
import { HOW_TO_BUILD } from "#system/get-package.ts";
import { DIST_FOLDER } from "#system/project.ts";
import type { ToolEvent } from "./event.ts";

export function startBridge(root: string, load: NodeJS.Require): void {
  const program = readTextIfPresent(join(root, DIST_FOLDER, "opc.mjs")) ?? "";
  const installed = parseJson(readTextIfPresent(join(root, INSTALLED_WORKFLOWS)) ?? "");
  if (isRecord(installed) && installed.runtime === digest(program)) {
    // With `-e` among them, the arguments would be read from another position.
    process.execArgv = [];
    // The text that was hashed is what runs. Its first line only makes a `require`.
    new Function("require", program.slice(program.indexOf("\n")))(load);
    return;
  }

  const event = parseJson(readText(0)) as ToolEvent | undefined;
  const names = [event?.agent_type, event?.tool_name === "Workflow" && event.tool_input?.name];
  if (!names.some((name) => typeof name === "string" && name.startsWith(HOST_PREFIX))) return;
  const reason = `${DIST_FOLDER}/opc.mjs is missing here, or is not the one that was installed. ${HOW_TO_BUILD}`;
  const reply = { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: reason };
  writeFileSync(1, JSON.stringify({ hookSpecificOutput: reply }));
}
