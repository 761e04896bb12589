import { KEYLESS_PATCH_TOOL, type ToolCall } from "#policy/tools.ts";
import { HOSTS } from "#protocol/hosts.ts";
import { isRecord, parseJson } from "#protocol/json.ts";
import { type Dialect, type Payload, textAt, textOf, toolCallOf } from "../dialect.ts";

const { callKeys, inputKeys } = HOSTS.cursor;

export const cursor: Dialect = {
  read: (payload) => ({
    chat: textAt(payload, ["conversation_id", "session_id"]),
    folder: textAt(payload[callKeys.input], inputKeys.folder) || textOf(payload.cwd),
    // A subagent has a chat id of its own, and a stop does not say which mode the chat is in.
    inSubagent: false,
    inPlanMode: false,
    call: callOf(textOf(payload[callKeys.name]), payload[callKeys.input]),
    result: parseJson(textOf(payload.tool_output)) ?? payload.tool_output,
    isFinishing: payload.status !== "aborted" && payload.status !== "error",
    wasHeld: Number(payload.loop_count) > 0,
  }),
  // Under `failClosed`, silence would block the call.
  noObjection: {},
  // Some versions give the model `user_message` and drop the other.
  refuse: (_, reason) => ({ permission: "deny", user_message: reason, agent_message: reason }),
  warn: (text) => ({ user_message: text, agent_message: text }),
  warnOfResult: (text) => ({ additional_context: text }),
  hold: (reason) => ({ followup_message: reason }),
  letGo: () => ({}),
  brief: (text) => ({ additional_context: text }),
};

/** A patch is reported to come as the input itself, and under `patch` or `diff`, so all of the input's text is read. */
function callOf(tool: string, input: unknown): ToolCall {
  if (tool !== KEYLESS_PATCH_TOOL) return toolCallOf(tool, input, inputKeys);
  return { tool, kind: "patch", patch: (isRecord(input) ? Object.values(input) : [input]).map(textOf).join("\n") };
}

/** Cursor is also reported to send a patch with no JSON around it. This is the payload that it stands for. */
export function barePatchPayload(input: string): Payload | undefined {
  if (!/^\s*\*\*\* Begin Patch/.test(input)) return undefined;
  return { cursor_version: "", [callKeys.name]: KEYLESS_PATCH_TOOL, [callKeys.input]: input };
}
