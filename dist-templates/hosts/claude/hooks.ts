/** How Claude Code starts opc's hooks, and what can keep it from doing so. */
import { homedir } from "node:os";
import { join } from "node:path";
import type { HookEvent } from "#protocol/hook-events.ts";
import { HOSTS } from "#protocol/hosts.ts";
import { isRecord, parseJson } from "#protocol/json.ts";
import { readTextIfPresent } from "#system/files.ts";

const { id, folder, hookFolder, hookSettings, projectVariable } = HOSTS.claude;

/** The variable has no braces, so that the shell expands it and the host does not paste the path into the line. */
export function scriptCommand(name: string): string {
  return `sh "$${projectVariable}/${hookFolder}/${name}.sh"`;
}

export function hookCommand(event: HookEvent): string {
  return `${scriptCommand(event)} ${id}`;
}

export function hooksSwitchedOff(root: string): string | undefined {
  const strongestFirst = [
    join(root, folder, "settings.local.json"),
    join(root, hookSettings),
    join(process.env.CLAUDE_CONFIG_DIR ?? join(homedir(), folder), "settings.json"),
  ];
  for (const file of strongestFirst) {
    const settings = parseJson(readTextIfPresent(file) ?? "");
    const value = isRecord(settings) ? settings.disableAllHooks : undefined;
    if (value !== undefined) return value === true ? `Take "disableAllHooks" out of ${file}.` : undefined;
  }
  return undefined;
}
