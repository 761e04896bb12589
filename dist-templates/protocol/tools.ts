/** Every role has the file tools, because every role may write to `run.dir`. */
const COMMON_TOOLS = ["Read", "Grep", "Glob", "Bash", "Edit", "Write"];

/** The tools that exist for a role in Claude Code. A role's own may carry a pattern: `WebFetch(domain:example.com)`. */
export function claudeTools(further: readonly string[] = []): string[] {
  return [...new Set([...COMMON_TOOLS, ...further.map((tool) => tool.replace(/\(.*/s, ""))])];
}
