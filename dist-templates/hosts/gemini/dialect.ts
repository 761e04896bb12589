import { HOSTS } from "#protocol/hosts.ts";
import { claudeStyle } from "../claude/dialect.ts";
import type { Dialect } from "../dialect.ts";

/** Gemini CLI sends Claude Code's payloads, but lets a call go ahead that is denied in Claude Code's words. */
export const gemini: Dialect = {
  ...claudeStyle(HOSTS.gemini),
  refuse: (_, reason) => ({ decision: "deny", reason }),
  warn: (text) => ({ systemMessage: text }),
};
