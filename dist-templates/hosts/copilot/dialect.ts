import { HOSTS } from "#protocol/hosts.ts";
import { parseJson } from "#protocol/json.ts";
import { claudeStyle } from "../claude/dialect.ts";
import { type Dialect, textOf } from "../dialect.ts";

const style = claudeStyle(HOSTS.copilot);
const tell = (additionalContext: string): object => ({ additionalContext });

/** Under its own names for the events, Copilot CLI ignores a reply that is nested as Claude Code's are. */
export const copilot: Dialect = {
  ...style,
  read: (payload) => ({
    // Some versions send a tool's input as JSON in a string.
    ...style.read({ ...payload, toolArgs: parseJson(textOf(payload.toolArgs)) ?? payload.toolArgs }),
    chat: textOf(payload.sessionId),
    result: payload.toolResult,
  }),
  refuse: (permissionDecision, permissionDecisionReason) => ({ permissionDecision, permissionDecisionReason }),
  warn: tell,
  warnOfResult: tell,
  brief: tell,
};
