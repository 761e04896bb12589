import { homedir } from "node:os";
import { join } from "node:path";
import { parse } from "jsonc-parser";
import type { HostId } from "#protocol/hosts.ts";
import { readTextIfPresent } from "#system/files.ts";

/** For hosts that have one: the setting that stops every hook, and the files that may hold it, the strongest first. */
const SWITCHES: Partial<Record<HostId, { key: string; files(root: string): string[] }>> = {
  claude: {
    key: "disableAllHooks",
    files: (root) => [
      join(root, ".claude/settings.local.json"),
      join(root, ".claude/settings.json"),
      join(process.env.CLAUDE_CONFIG_DIR ?? join(homedir(), ".claude"), "settings.json"),
    ],
  },
};

/** The cure, if a setting keeps the host from running any hook. */
export function hooksSwitchedOff(root: string, host: HostId): string | undefined {
  const setting = SWITCHES[host];
  if (!setting) return undefined;
  for (const file of setting.files(root)) {
    const value: unknown = parse(readTextIfPresent(file) ?? "")?.[setting.key];
    if (value !== undefined) return value === true ? `Take "${setting.key}" out of ${file}.` : undefined;
  }
  return undefined;
}
