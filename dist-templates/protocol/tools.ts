import type { Access } from "./effects.ts";

/** A reader has `Write` too, because every role may write to `run.dir`. */
const TOOLS: Record<Access, string[]> = {
  read: ["Read", "Grep", "Glob", "Bash", "Write"],
  write: ["Read", "Grep", "Glob", "Bash", "Write", "Edit", "NotebookEdit"],
};

/** The tools that exist for a role in Claude Code. A role's own may carry a pattern: `WebFetch(domain:example.com)`. */
export function claudeTools(access: Access, further: readonly string[] = []): string[] {
  return [...new Set([...TOOLS[access], ...further.map((tool) => tool.replace(/\(.*/s, ""))])];
}
