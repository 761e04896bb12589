import { isRecord } from "#protocol/json.ts";
import type { Act, Directories } from "./act.ts";
import { actsOfPatch } from "./patch.ts";
import { resolvePath } from "./paths.ts";
import { fits } from "./patterns.ts";
import { actsOfLine } from "./shell/line.ts";

/** A tool call as any host describes it. */
export interface ToolCall {
  tool: string;
  input: Record<string, unknown>;
}

type ToolKind = "shell" | "patch" | "write" | "delete" | "read" | "agent";

/** What the hosts' own tools do, and the names that Claude Code has for the same thing, which rules may use. */
export const TOOLS = new Map<string, { kind: ToolKind; also?: string[] }>([
  ["Bash", { kind: "shell" }],
  ["Shell", { kind: "shell", also: ["Bash"] }],
  ["PowerShell", { kind: "shell", also: ["Bash"] }],
  ["Monitor", { kind: "shell" }],
  ["apply_patch", { kind: "patch", also: ["Edit", "Write"] }],
  ["Write", { kind: "write" }],
  ["Edit", { kind: "write" }],
  ["MultiEdit", { kind: "write", also: ["Edit"] }],
  ["NotebookEdit", { kind: "write" }],
  ["Delete", { kind: "delete" }],
  ["Read", { kind: "read" }],
  ["Grep", { kind: "read" }],
  ["Task", { kind: "agent", also: ["Agent"] }],
  ["spawn_agent", { kind: "agent", also: ["Agent"] }],
  ["collaborationspawn_agent", { kind: "agent", also: ["Agent"] }],
]);

/** The fields in which file tools name their file. */
export const PATH_FIELDS = ["file_path", "notebook_path", "path"];

/** Cursor writes this before an MCP tool's name, and does not say which server it belongs to. */
export const SERVERLESS_MCP = "MCP:";

export function isTool(pattern: string, tool: string): boolean {
  if ([tool, ...(TOOLS.get(tool)?.also ?? [])].some((name) => fits(pattern, name))) return true;
  if (!tool.startsWith(SERVERLESS_MCP)) return false;
  const [, server, name = "*"] = /^mcp__(.+?)(?:__(.+))?$/.exec(pattern) ?? [];
  return server !== undefined && (server === "*" || name !== "*") && fits(name, tool.slice(SERVERLESS_MCP.length));
}

/** Everything that a call would do. `currentText` gives a file's text, so that a rewrite counts only its new lines. */
export function actsOf({ tool, input }: ToolCall, place: Directories, currentText: (path: string) => string): Act[] {
  const kind = TOOLS.get(tool)?.kind;
  const { folder } = place;
  const nothing: Act = { words: [], folder, touches: [] };
  if (kind === "shell") return [...actsOfLine(textOf(input.command), place), nothing];
  if (kind === "patch") return [...actsOfPatch(textOf(input.command), folder), nothing];
  const written = PATH_FIELDS.map((field) => textOf(input[field])).find((text) => text !== "");
  if (kind === undefined || kind === "agent" || written === undefined) return [nothing];
  const path = resolvePath(
    folder,
    written.replace(/^~(?=\/|$)/, () => place.home),
  );
  if (kind === "read") return [{ ...nothing, touches: [{ access: "read", path }] }];
  if (kind === "delete") return [{ ...nothing, touches: [{ access: "write", path, removes: "tree" }] }];
  let added: string | undefined;
  const content = {
    get text(): string {
      added ??= addedText(input, () => currentText(path));
      return added;
    },
  };
  return [{ ...nothing, touches: [{ access: "write", path }], content }];
}

function addedText(input: Record<string, unknown>, current: () => string): string {
  if (typeof input.content === "string") return newLines(current(), input.content);
  const edits = Array.isArray(input.edits) ? input.edits.filter(isRecord) : [input];
  return edits.map((edit) => newLines(textOf(edit.old_string), textOf(edit.new_string ?? edit.new_source))).join("\n");
}

function newLines(before: string, after: string): string {
  const spare = new Map<string, number>();
  for (const line of before.split(/\r?\n/)) spare.set(line, (spare.get(line) ?? 0) + 1);
  const isNew = (line: string): boolean => {
    const left = spare.get(line) ?? 0;
    if (left > 0) spare.set(line, left - 1);
    return left === 0;
  };
  return after.split(/\r?\n/).filter(isNew).join("\n");
}

export function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}
