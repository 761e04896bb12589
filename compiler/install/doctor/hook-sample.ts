/** Tries the installed hooks. Each function gives the problem, if there is one. */
import { HOST_PREFIX } from "#protocol/bridge.ts";
import type { HookEvent } from "#protocol/hook-events.ts";
import { HOSTS, type Host, type HostId } from "#protocol/hosts.ts";
import { DIST_FOLDER } from "#system/project.ts";
import { EMITTERS } from "../../emit/hosts/index.ts";
import { runHook } from "./run-hook.ts";

export function sendHookSample(root: string, host: HostId, event: HookEvent): string | undefined {
  const fields = { hook_event_name: HOSTS[host].hookEvents[event], ...(event === "guard" && deniedCall(HOSTS[host])) };
  const result = runHook(root, HOSTS[host], EMITTERS[host].hookCommand(event), fields);
  if ("problem" in result) return result.problem;

  const [trouble] = /opc's [\w-]+ hook could not [^"]*?\.(?= [A-Z])/.exec(result.stdout + result.stderr) ?? [];
  if (trouble) return trouble;
  if (event === "guard" && !result.stdout.includes("opc-generated")) return "It did not deny a write to .opc/dist/.";
  return undefined;
}

/** An always-on rule denies this command, so a guard that works must reach the matcher and say so. It is never run. */
function deniedCall({ tools, callKeys, inputKeys }: Host): object {
  const shell = Object.keys(tools).find((name) => tools[name]?.kind === "shell");
  const [commandKey = "command"] = inputKeys.command;
  return { [callKeys.name]: shell, [callKeys.input]: { [commandKey]: `touch ${DIST_FOLDER}/opc.mjs` } };
}

/** Asks the bridge to launch a flow in plan mode, which it refuses and does not record. */
export function sendBridgeSample(root: string, host: HostId, command: string, workflow: string): string | undefined {
  const fields = { permission_mode: "plan", tool_name: "Workflow", tool_input: { name: HOST_PREFIX + workflow } };
  const result = runHook(root, HOSTS[host], command, fields);
  if ("problem" in result) return result.problem;
  return result.stdout.includes("plan mode") ? undefined : `It does not know the flow "${workflow}".`;
}
