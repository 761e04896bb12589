/** Copilot CLI's files. Its hook entries are flat, and a guard that exits with an error denies the call. */
import type { HookEvent } from "#protocol/hook-events.ts";
import { HOSTS } from "#protocol/hosts.ts";
import { entriesByEvent, HOOK_TIMEOUT_SECONDS, type HostEmitter, markdownAgent } from "./emitter.ts";

const { id, folder, hookFolder, hookEvents } = HOSTS.copilot;

/** Copilot CLI starts hooks in the project root. The line means the same to bash and to PowerShell. */
const hookCommand = (event: HookEvent): string => `sh ${hookFolder}/${event}.sh ${id}`;

function hookEntries(event: HookEvent): object[] {
  const line = hookCommand(event);
  return [{ type: "command", bash: line, powershell: line, timeoutSec: HOOK_TIMEOUT_SECONDS }];
}

export const copilot: HostEmitter = {
  hookCommand,
  hookSettings: (events) => ({ version: 1, hooks: entriesByEvent(events, hookEvents, hookEntries) }),
  agentFile: (agent, { model }) => ({
    ...markdownAgent(folder, agent, { model: model?.[id] }),
    path: `${folder}/agents/${agent.name}.agent.md`,
  }),
};
