import { HOSTS, type Host } from "#protocol/hosts.ts";
import { isRecord } from "#protocol/json.ts";
import { type Dialect, textAt, textOf, toolCallOf } from "../dialect.ts";

/** Claude Code's payloads and replies, which other hosts have adopted. */
export function claudeStyle({ hookEvents, callKeys, inputKeys }: Host): Dialect {
  const beforeTool = (fields: object): object => ({
    hookSpecificOutput: { hookEventName: hookEvents.guard, ...fields },
  });
  return {
    read(payload) {
      const input = payload[callKeys.input];
      const call = toolCallOf(textOf(payload[callKeys.name]), input, inputKeys);
      return {
        chat: textOf(payload.session_id),
        folder: (call.kind === "shell" && textAt(input, inputKeys.folder)) || textOf(payload.cwd),
        inSubagent: payload.agent_id !== undefined,
        inPlanMode: payload.permission_mode === "plan",
        call,
        result: payload.tool_response,
        isFinishing: !hasRunningWorkflow(payload.background_tasks),
        wasHeld: payload.stop_hook_active === true,
      };
    },
    noObjection: undefined,
    refuse: (decision, reason) => beforeTool({ permissionDecision: decision, permissionDecisionReason: reason }),
    warn: (text) => beforeTool({ additionalContext: text }),
    warnOfResult: (text) => ({
      systemMessage: text,
      hookSpecificOutput: { hookEventName: hookEvents.result, additionalContext: text },
    }),
    hold: (reason) => ({ decision: "block", reason }),
    letGo: (note) => ({ systemMessage: note }),
    brief: (text) => ({ hookSpecificOutput: { hookEventName: hookEvents["session-start"], additionalContext: text } }),
  };
}

function hasRunningWorkflow(tasks: unknown): boolean {
  return (
    Array.isArray(tasks) &&
    tasks.some((task) => isRecord(task) && task.type === "workflow" && task.status === "running")
  );
}

export const claude: Dialect = claudeStyle(HOSTS.claude);
