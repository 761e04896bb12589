/** A tool call in the one shape that rules are matched against, whichever host made it. */
import { ALL_HOSTS, type HostTool } from "#protocol/hosts.ts";
import type { Act, Directories } from "./act.ts";
import { actsOfPatch } from "./patch.ts";
import { resolvePath } from "./paths.ts";
import { fits } from "./patterns.ts";
import { actsOfLine } from "./shell/line.ts";

export interface Edit {
  oldText: string;
  newText: string;
}

/** `tool` is the host's own name for the tool. A path may be relative, or start with `~`. */
export type ToolCall = { tool: string } & (
  | { kind: "shell"; command: string }
  | { kind: "patch"; patch: string }
  | { kind: "write"; path: string; content: string }
  | { kind: "edit"; path: string; edits: Edit[] }
  | { kind: "read" | "delete"; path: string; others?: string[] }
  | { kind: "other" }
);

/** Every host's tools in one table, because hosts run each other's hooks. A name means the same on all that have it. */
export const TOOLS = new Map<string, HostTool>(ALL_HOSTS.flatMap(({ tools }) => Object.entries(tools)));

export const SERVERLESS_MCP_PREFIXES = ALL_HOSTS.flatMap(({ serverlessMcpPrefix }) => serverlessMcpPrefix ?? []);

const MCP_NAME = /^mcp__(.+?)(?:__(.+))?$/;

/** The lines of this tool are PowerShell. Others may be too, which shows by their verbs. */
export const POWERSHELL_TOOL = "PowerShell";

/** Cursor's. No reference says under which key it has its patch, so every call of it is looked at. */
export const KEYLESS_PATCH_TOOL = "ApplyPatch";

export function shellCall(command: string): ToolCall {
  return { tool: "Bash", kind: "shell", command };
}

export function writeCall(path: string, content = ""): ToolCall {
  return { tool: "Write", kind: "write", path, content };
}

export function readCall(path: string): ToolCall {
  return { tool: "Read", kind: "read", path };
}

/** Whether a value of a rule's `tool` names this tool. */
export function isTool(pattern: string, tool: string): boolean {
  if ([tool, ...(TOOLS.get(tool)?.also ?? [])].some((name) => fits(pattern, name))) return true;
  const prefix = SERVERLESS_MCP_PREFIXES.find((start) => tool.startsWith(start));
  if (!prefix) return !tool.startsWith("mcp__") && mcpSpellings(pattern).some((spelled) => fits(spelled, tool));
  const [, server, name = "*"] = MCP_NAME.exec(pattern) ?? [];
  return server !== undefined && (server === "*" || name !== "*") && fits(name, tool.slice(prefix.length));
}

/** A pattern such as `mcp__github__*`, as each host that has its own way would write it. */
export function mcpSpellings(pattern: string): string[] {
  const [, server, name = "*"] = MCP_NAME.exec(pattern) ?? [];
  return ALL_HOSTS.flatMap(({ mcpSpelling: way }) => (way && server ? way[0] + server + way[1] + name : []));
}

/** Everything that a call would do. `currentText` gives a file's text, so that a rewrite counts only its new lines. */
export function actsOf(call: ToolCall, dirs: Directories, currentText: (path: string) => string): Act[] {
  const { folder } = dirs;
  const nothing: Act = { words: [], folder, touches: [] };
  if (call.kind === "other") return [nothing];
  if (call.kind === "shell")
    return [...actsOfLine(call.command, dirs, call.tool.toLowerCase() === POWERSHELL_TOOL.toLowerCase()), nothing];
  if (call.kind === "patch") return [...actsOfPatch(call.patch, folder), nothing];

  const resolved = (named: string): string =>
    resolvePath(
      folder,
      named.replace(/^~(?=\/|$)/, () => dirs.home),
    );
  const path = resolved(call.path);
  const writing = (edits: () => Edit[]): Act => ({
    ...nothing,
    touches: [{ access: "write", path }],
    content: addedLines(edits),
  });
  switch (call.kind) {
    case "read":
      return [path, ...(call.others ?? []).map(resolved)].map((read) => ({
        ...nothing,
        touches: [{ access: "read", path: read }],
      }));
    case "delete":
      return [{ ...nothing, touches: [{ access: "write", path, removes: "tree" }] }];
    case "write":
      return [writing(() => [{ oldText: currentText(path), newText: call.content }])];
    case "edit":
      return [writing(() => call.edits)];
  }
}

/** Worked out only when a rule asks, as that may read the file. */
function addedLines(edits: () => Edit[]): Act["content"] {
  let added: string | undefined;
  return {
    get text(): string {
      added ??= edits().map(newLines).join("\n");
      return added;
    },
  };
}

function newLines({ oldText, newText }: Edit): string {
  const spare = new Map<string, number>();
  for (const line of oldText.split(/\r?\n/)) spare.set(line, (spare.get(line) ?? 0) + 1);
  const isNew = (line: string): boolean => {
    const left = spare.get(line) ?? 0;
    if (left > 0) spare.set(line, left - 1);
    return left === 0;
  };
  return newText.split(/\r?\n/).filter(isNew).join("\n");
}
