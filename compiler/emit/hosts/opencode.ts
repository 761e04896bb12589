/** OpenCode's files. Its hooks are a plugin, which starts the same scripts that the other hosts do. */
import type { HookEvent } from "#protocol/hook-events.ts";
import { HOSTS } from "#protocol/hosts.ts";
import { render } from "../templates.ts";
import { HOOK_TIMEOUT_SECONDS, type HostEmitter, markdownAgent } from "./emitter.ts";

const { id, folder, hookFolder, chatVariable } = HOSTS.opencode;

export const opencode: HostEmitter = {
  hookCommand: (event: HookEvent) => `sh ${hookFolder}/${event}.sh ${id}`,
  hookSettings: (events) =>
    render("hooks/opencode-plugin.js", {
      id,
      hookFolder,
      chatVariable,
      timeoutMs: HOOK_TIMEOUT_SECONDS * 1000,
      hasResultHook: events.includes("result"),
    }),
  agentFile: (agent, { model, turns }) =>
    markdownAgent(folder, agent, { mode: "subagent", model: model?.[id], steps: turns }),
  // It installs a package for plugins here, and has git ignore that only where the folder has no .gitignore yet.
  ownIgnores: ["node_modules", "package.json", "package-lock.json", "bun.lock"],
};
