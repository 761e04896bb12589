/** How each host words its hook events, and wants its replies. None of them is ever told `allow`. */

import { textOf } from "#policy/tools.ts";
import type { HostId } from "#protocol/hosts.ts";
import { isRecord } from "#protocol/json.ts";

export type Payload = Record<string, unknown>;
/** Printed as JSON. Without one, nothing is printed. */
export type HookReply = object | undefined;

export interface Dialect {
  chat(payload: Payload): string;
  /** Whether the agent ended its turn by itself, with nothing of its own still running. */
  isFinishing(payload: Payload): boolean;
  /** Whether this turn is one that a stop hook asked for. */
  wasHeld(payload: Payload): boolean;
  noObjection: HookReply;
  refuse(decision: "deny" | "ask", reason: string): HookReply;
  warn(text: string): HookReply;
  hold(reason: string): HookReply;
  /** Lets the turn end, with a word to the person. */
  letGo(note: string): HookReply;
  brief(text: string): HookReply;
}

const isRunningWorkflow = (task: unknown): boolean =>
  isRecord(task) && task.type === "workflow" && task.status === "running";

/** Codex follows it too, and fails a hook whose reply has one key more. */
const claude: Dialect = {
  chat: (payload) => textOf(payload.session_id),
  isFinishing: ({ background_tasks: tasks }) => !(Array.isArray(tasks) && tasks.some(isRunningWorkflow)),
  wasHeld: (payload) => payload.stop_hook_active === true,
  noObjection: undefined,
  refuse: (permissionDecision, permissionDecisionReason) => ({
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, permissionDecisionReason },
  }),
  warn: (additionalContext) => ({ hookSpecificOutput: { hookEventName: "PreToolUse", additionalContext } }),
  hold: (reason) => ({ decision: "block", reason }),
  letGo: (systemMessage) => ({ systemMessage }),
  brief: (additionalContext) => ({ hookSpecificOutput: { hookEventName: "SessionStart", additionalContext } }),
};

const cursor: Dialect = {
  chat: (payload) => textOf(payload.conversation_id) || textOf(payload.session_id),
  isFinishing: ({ status }) => status !== "aborted" && status !== "error",
  wasHeld: (payload) => Number(payload.loop_count) > 0,
  // Under `failClosed`, silence would block the call.
  noObjection: {},
  // Some versions give the model `user_message` and drop the other.
  refuse: (_, reason) => ({ permission: "deny", user_message: reason, agent_message: reason }),
  warn: (text) => ({ user_message: text, agent_message: text }),
  hold: (reason) => ({ followup_message: reason }),
  letGo: () => ({}),
  brief: (text) => ({ additional_context: text }),
};

export const DIALECTS: Record<HostId, Dialect> = { claude, cursor, codex: claude };

/** Cursor also runs Claude Code's hooks, and sends them its own payloads. */
export function senderOf(payload: Payload, installedFor: HostId): HostId {
  return "cursor_version" in payload ? "cursor" : installedFor;
}
