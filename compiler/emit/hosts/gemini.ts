/** Gemini CLI's files. It refuses an agent whose front matter has a key that it does not know. */
import type { HookEvent } from "#protocol/hook-events.ts";
import { HOSTS } from "#protocol/hosts.ts";
import { entriesByEvent, HOOK_TIMEOUT_SECONDS, type HostEmitter, markdownAgent } from "./emitter.ts";

const { id, folder, hookFolder, hookEvents } = HOSTS.gemini;

/** Its own limits for a subagent, 30 turns and ten minutes, would cut ordinary work short. */
const TURNS = 300;
const MINUTES = 120;

const IGNORED_FILES =
  "\nYour read_file tool refuses files that git ignores, as it does the prompt file. Read those with `cat`.\n";

/** Gemini CLI reads the settings of the folder that it starts in, and starts hooks there. */
const hookCommand = (event: HookEvent): string => `sh ${hookFolder}/${event}.sh ${id}`;

function hookGroups(event: HookEvent): object[] {
  const handler = {
    type: "command",
    command: hookCommand(event),
    timeout: HOOK_TIMEOUT_SECONDS * 1000,
    // In GitHub Actions it gives a hook only the variables that it knows, and these.
    env: { OPC_TICKET: "${OPC_TICKET:-}" },
  };
  return [{ hooks: [handler] }];
}

export const gemini: HostEmitter = {
  hookCommand,
  hookSettings: (events) => ({ hooks: entriesByEvent(events, hookEvents, hookGroups) }),
  agentFile: (agent, { model, turns = TURNS }) =>
    markdownAgent(
      folder,
      { ...agent, body: agent.body + IGNORED_FILES },
      { model: model?.[id], max_turns: turns, timeout_mins: MINUTES },
    ),
};
