/**
 * opc's entries for each host's settings file. They depend on nothing in the project and must never change: Codex
 * withdraws its approval of a hook whose command, matcher or timeout differs.
 */

import { HOOK_EVENTS, HOOK_PROGRAM, type HookEvent } from "#hooks/installed.ts";
import { DIALECTS } from "#hosts/dialects.ts";
import { HOSTS, type HostId } from "#protocol/hosts.ts";

type System = "posix" | "windows";

/** In seconds. A hook may take a snapshot of a large repository. */
const TIMEOUT = 120;
/** The bridge runs a flow's commands, each of which has a timeout of its own. */
const BRIDGE_TIMEOUT = 86_400;

/** A guard that crashes must deny. A stop hook that did so would never let go. */
const failClosed = (event: HookEvent, setting: object): object => (event === "guard" ? setting : {});

export const THIS_SYSTEM: System = process.platform === "win32" ? "windows" : "posix";

export function bridgeLine(system: System, folder: string): [string, ...string[]] {
  return system === "posix" ? ["sh", `${folder}/bridge.sh`] : ["node", `${folder}/opc.mjs`, "bridge"];
}

export function startLine(host: HostId, event: HookEvent, system: System, folder: string): [string, ...string[]] {
  return system === "posix"
    ? ["sh", `${folder}/${event}.sh`, host]
    : ["node", `${folder}/${HOOK_PROGRAM}`, event, host];
}

function byEvent(host: HostId, entries: (event: HookEvent) => object[]): Record<string, object[]> {
  return Object.fromEntries(HOOK_EVENTS.map((event) => [DIALECTS[host].events[event], entries(event)]));
}

function claude(system: System): object {
  const folder = `\${CLAUDE_PROJECT_DIR}/${HOSTS.claude.hookFolder}`;
  const handler = ([command, ...args]: string[], timeout: number): object => ({
    type: "command",
    command,
    args,
    timeout,
  });
  const bridge = bridgeLine(system, folder);
  const hooks = byEvent("claude", (event) => [
    {
      hooks: [
        {
          ...handler(startLine("claude", event, system, folder), TIMEOUT),
          ...failClosed(event, { onFailure: "block" }),
        },
      ],
    },
    ...(event === "guard" ? [{ matcher: "Workflow|StructuredOutput", hooks: [handler(bridge, BRIDGE_TIMEOUT)] }] : []),
  ]);
  return { hooks };
}

/** Cursor starts hooks in the project root, and ignores a whole file in which a string has `//`. */
function cursor(system: System): object {
  const hooks = byEvent("cursor", (event) => [
    {
      command: startLine("cursor", event, system, HOSTS.cursor.hookFolder).join(" "),
      timeout: TIMEOUT,
      ...failClosed(event, { failClosed: true }),
      // The hook counts its own tries, and a run may need many turns.
      ...(event === "stop" && { loop_limit: null }),
    },
  ]);
  return { version: 1, hooks };
}

/**
 * Codex starts hooks in the chat's folder, through the user's own shell, and names no project root. So the command
 * looks upwards, then in the main checkout, whose settings a linked worktree uses.
 */
function codex(): object {
  const { hookFolder } = HOSTS.codex;
  const hooks = byEvent("codex", (event) => {
    const script = `"$d/${hookFolder}/${event}.sh"`;
    const search = `d=$PWD; until [ -z "$d" ] || [ -f ${script} ]; do d=\${d%/*}; done`;
    const mainCheckout = '[ -n "$d" ] || d=$(git rev-parse --git-common-dir)/..';
    // sh exits with 2 when its script is missing, and Codex would take that as a held stop, for ever.
    const start = `[ -f ${script} ] && exec sh ${script} codex`;
    const handler = {
      type: "command",
      command: `sh -c '${search}; ${mainCheckout}; ${start}'`,
      commandWindows: `node "$(git rev-parse --show-toplevel)/${hookFolder}/${HOOK_PROGRAM}" ${event} codex`,
      timeout: TIMEOUT,
      ...failClosed(event, { onFailure: "block" }),
    };
    return [{ hooks: [handler] }];
  });
  return { hooks };
}

const SETTINGS: Record<HostId, (system: System) => object> = { claude, cursor, codex };

export function hookSettings(host: HostId, system: System): object {
  return SETTINGS[host](system);
}
