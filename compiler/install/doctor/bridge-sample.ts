import { join } from "node:path";
import { execa } from "execa";
import { HOST_PREFIX } from "#protocol/bridge.ts";
import { HOSTS, type HostId } from "#protocol/hosts.ts";
import { bridgeLine, THIS_SYSTEM } from "../../emit/hooks/settings.ts";

const TIMEOUT_MS = 60_000;

/** Asks the installed bridge to launch a flow in plan mode, which it refuses and does not record. Gives the problem. */
export async function sendBridgeSample(root: string, host: HostId, workflow: string): Promise<string | undefined> {
  const folder = join(root, HOSTS[host].hookFolder);
  const [program, ...args] = bridgeLine(THIS_SYSTEM, folder);
  const call = { tool_name: "Workflow", tool_input: { name: HOST_PREFIX + workflow } };
  const input = JSON.stringify({ session_id: "sample", cwd: root, permission_mode: "plan", ...call });
  const options = { cwd: root, input, env: { OPC_TICKET: "" }, timeout: TIMEOUT_MS, reject: false };
  const { stdout, stderr, failed } = await execa(program, args, options);
  if (failed) return `It failed: ${stderr.trim().split("\n", 1)[0]}`;
  return stdout.includes("plan mode") ? undefined : `It does not know the flow "${workflow}".`;
}
