/**
 * Codex's files. Its hook entries must never change: Codex withdraws its approval of a hook whose command, matcher or
 * timeout differs, and then skips the hook in silence. Put new behaviour in the scripts that they start.
 */
import { HOOK_PROGRAM } from "#hooks/installed.ts";
import type { HookEvent } from "#protocol/hook-events.ts";
import { HOSTS } from "#protocol/hosts.ts";
import { tomlString } from "#protocol/quoting.ts";
import { entriesByEvent, failsClosed, HOOK_TIMEOUT_SECONDS, type HostEmitter } from "./emitter.ts";

const { id, folder, hookFolder, hookEvents } = HOSTS.codex;

/**
 * Codex starts hooks in the chat's folder, through the user's own shell, and names no project root. So the command
 * looks upwards, then in the main checkout, whose settings a linked worktree uses.
 */
function hookCommand(event: HookEvent): string {
  const script = `"$d/${hookFolder}/${event}.sh"`;
  const search = `d=$PWD; until [ -z "$d" ] || [ -f ${script} ]; do d=\${d%/*}; done`;
  const mainCheckout = '[ -n "$d" ] || d=$(git rev-parse --git-common-dir)/..';
  // sh exits with 2 when its script is missing, and Codex would take that as a held stop, for ever.
  const start = `[ -f ${script} ] && exec sh ${script} ${id}`;
  return `sh -c '${search}; ${mainCheckout}; ${start}'`;
}

function hookGroups(event: HookEvent): object[] {
  const handler = {
    type: "command",
    command: hookCommand(event),
    commandWindows: `node "$(git rev-parse --show-toplevel)/${hookFolder}/${HOOK_PROGRAM}" ${event} ${id}`,
    timeout: HOOK_TIMEOUT_SECONDS,
    ...(failsClosed(event) && { onFailure: "block" }),
  };
  return [{ hooks: [handler] }];
}

export const codex: HostEmitter = {
  hookCommand,
  hookSettings: (events) => ({ hooks: entriesByEvent(events, hookEvents, hookGroups) }),
  agentFile({ name, description, body }, { model, effort }) {
    const keys = {
      name,
      description,
      model: model?.[id],
      model_reasoning_effort: effort,
      developer_instructions: body,
    };
    const lines = Object.entries(keys).flatMap(([key, value]) => (value ? `${key} = ${tomlString(value)}\n` : []));
    return { path: `${folder}/agents/${name}.toml`, content: lines.join("") };
  },
};
