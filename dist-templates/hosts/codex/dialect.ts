import { HOSTS } from "#protocol/hosts.ts";
import { claudeStyle } from "../claude/dialect.ts";
import type { Dialect } from "../dialect.ts";

/** Codex follows Claude Code, but fails a hook whose reply has even one key that it does not know. */
export const codex: Dialect = claudeStyle(HOSTS.codex);
