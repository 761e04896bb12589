/** How Claude Code starts opc's hooks, and what can keep it from doing so. */
import { homedir } from "node:os";
import { join } from "node:path";
import type { HookEvent } from "#protocol/hook-events.ts";
import { HOSTS } from "#protocol/hosts.ts";
import { allHooksDisabled } from "../settings.ts";

const { id, folder, hookFolder, hookSettings, projectVariable } = HOSTS.claude;

/** The variable has no braces, so that the shell expands it and the host does not paste the path into the line. */
export function scriptCommand(name: string): string {
  return `sh "$${projectVariable}/${hookFolder}/${name}.sh"`;
}

export function hookCommand(event: HookEvent): string {
  return `${scriptCommand(event)} ${id}`;
}

export function hooksSwitchedOff(root: string): string | undefined {
  return allHooksDisabled([
    join(root, folder, "settings.local.json"),
    join(root, hookSettings),
    join(process.env.CLAUDE_CONFIG_DIR ?? join(homedir(), folder), "settings.json"),
  ]);
}
