import { homedir } from "node:os";
import { join } from "node:path";
import { HOSTS } from "#protocol/hosts.ts";
import { findSetting } from "../settings.ts";

const { folder, hookFolder, hookSettings } = HOSTS.gemini;

export function userFolder(): string {
  return join(process.env.GEMINI_CLI_HOME || homedir(), folder);
}

export function settingsFiles(root: string): string[] {
  return [join(root, hookSettings), join(userFolder(), "settings.json")];
}

export function hooksSwitchedOff(root: string): string | undefined {
  const files = settingsFiles(root);
  const enabled = findSetting(files, "hooksConfig", "enabled");
  if (enabled?.value === false) return `Take "hooksConfig.enabled" out of ${enabled.file}.`;
  // The lists of all files add up. A hook without a name is listed by its command.
  const listing = files.find((file) =>
    String(findSetting([file], "hooksConfig", "disabled")?.value).includes(hookFolder),
  );
  return listing && `Take opc's hooks out of "hooksConfig.disabled" in ${listing}.`;
}
