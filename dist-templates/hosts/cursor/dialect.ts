import { HOSTS } from "#protocol/hosts.ts";
import { parseJson } from "#protocol/json.ts";
import { type Dialect, textAt, textOf, toolCallOf } from "../dialect.ts";

const { callKeys, inputKeys } = HOSTS.cursor;

export const cursor: Dialect = {
  read: (payload) => ({
    chat: textAt(payload, ["conversation_id", "session_id"]),
    folder: textAt(payload[callKeys.input], inputKeys.folder) || textOf(payload.cwd),
    // A subagent has a chat id of its own, and a stop does not say which mode the chat is in.
    inSubagent: false,
    inPlanMode: false,
    call: toolCallOf(textOf(payload[callKeys.name]), payload[callKeys.input], inputKeys),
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
