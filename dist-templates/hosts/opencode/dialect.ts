import { HOSTS } from "#protocol/hosts.ts";
import { claudeStyle } from "../claude/dialect.ts";
import type { Dialect } from "../dialect.ts";

/** OpenCode starts no commands. opc's plugin does, and speaks to them as Claude Code would. */
export const opencode: Dialect = claudeStyle(HOSTS.opencode);
