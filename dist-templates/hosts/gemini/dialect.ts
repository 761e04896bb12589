import { HOSTS } from "#protocol/hosts.ts";
import { claudeStyle } from "../claude/dialect.ts";
import type { Dialect } from "../dialect.ts";

const style = claudeStyle(HOSTS.gemini);

/** Gemini CLI drops a leading `@` from a path, and decodes its percent signs. */
function pathMeant(path: string): string {
  const bare = path.replace(/^@/, "");
  try {
    return decodeURIComponent(bare);
  } catch {
    return bare;
  }
}

/** Gemini CLI sends Claude Code's payloads, but lets a call go ahead that is denied in Claude Code's words. */
export const gemini: Dialect = {
  ...style,
  read(payload) {
    const input = style.read(payload);
    const { call } = input;
    return "path" in call ? { ...input, call: { ...call, path: pathMeant(call.path) } } : input;
  },
  refuse: (_, reason) => ({ decision: "deny", reason }),
  warn: (text) => ({ systemMessage: text }),
};
