/** Cursor's files. It ignores a whole hooks file in which a string has `//`. */
import type { HookEvent } from "#protocol/hook-events.ts";
import { HOSTS } from "#protocol/hosts.ts";
import { entriesByEvent, failsClosed, HOOK_TIMEOUT_SECONDS, type HostEmitter, markdownAgent } from "./emitter.ts";

const { id, folder, hookFolder, hookEvents } = HOSTS.cursor;

/** Cursor starts hooks in the project root. The line means the same to `sh` and to PowerShell. */
const hookCommand = (event: HookEvent): string => `sh ${hookFolder}/${event}.sh ${id}`;

function hookEntries(event: HookEvent): object[] {
  const entry = {
    command: hookCommand(event),
    timeout: HOOK_TIMEOUT_SECONDS,
    ...(failsClosed(event) && { failClosed: true }),
    // The hook counts its own tries, and a run may need many turns.
    ...(event === "stop" && { loop_limit: null }),
  };
  return [entry];
}

export const cursor: HostEmitter = {
  hookCommand,
  hookSettings: (events) => ({ version: 1, hooks: entriesByEvent(events, hookEvents, hookEntries) }),
  agentFile: (agent, { model }) => markdownAgent(folder, agent, { model: model?.[id] }),
};
