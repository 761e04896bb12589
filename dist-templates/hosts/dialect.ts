/** What the hooks need from a host's payloads, and how they answer. The hook bundle holds this, so it stays pure. */
import { TOOLS, type ToolCall } from "#policy/tools.ts";
import type { InputKeys } from "#protocol/hosts.ts";
import { isRecord } from "#protocol/json.ts";

export type Payload = Record<string, unknown>;
/** Printed as JSON. Without one, nothing is printed. */
export type HookReply = object | undefined;

/** A payload in opc's own terms. */
export interface HookInput {
  chat: string;
  /** Where the agent is. When empty, it is where the host started the hook. */
  folder: string;
  inSubagent: boolean;
  /** In plan mode the agent can change no file and run no gate. */
  inPlanMode: boolean;
  /** For the guard, and after a call. */
  call: ToolCall;
  /** After a call: what the tool gave back, in its own shape. */
  result: unknown;
  /** For a stop: the agent ended its turn by itself, and nothing of its own is still running. */
  isFinishing: boolean;
  /** For a stop: a stop hook has held this turn before. */
  wasHeld: boolean;
}

/** No reply says `allow`, which would skip the person's own permission prompt. */
export interface Dialect {
  read(payload: Payload): HookInput;
  noObjection: HookReply;
  refuse(decision: "deny" | "ask", reason: string): HookReply;
  warn(text: string): HookReply;
  /** Tells the agent, and the person where the host can, about what a tool gave back. */
  warnOfResult(text: string): HookReply;
  /** Keeps the turn from ending. */
  hold(reason: string): HookReply;
  /** Lets the turn end, with a note to the person. */
  letGo(note: string): HookReply;
  /** Gives the agent context when a chat begins. */
  brief(text: string): HookReply;
}

export function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}

/** The first of `keys` that holds text which is not empty. */
export function textAt(input: unknown, keys: readonly string[]): string {
  return isRecord(input) ? (keys.map((key) => textOf(input[key])).find(Boolean) ?? "") : "";
}

export function toolCallOf(tool: string, input: unknown, keys: InputKeys): ToolCall {
  const kind = TOOLS.get(tool)?.kind ?? "other";
  // Copilot CLI sends a patch as the input itself, and calls the tool `Edit` when it runs Claude Code's hooks.
  if (typeof input === "string" && kind !== "other") return { tool, kind: "patch", patch: input };
  if (kind === "shell") return { tool, kind, command: textAt(input, keys.command) };
  if (kind === "patch") return { tool, kind, patch: textAt(input, keys.command) };

  const listed = isRecord(input) ? keys.path.map((key) => input[key]).find(Array.isArray) : undefined;
  const [path = "", ...others] = listed?.map(textOf) ?? [textAt(input, keys.path)];
  if (kind === "other" || path === "") return { tool, kind: "other" };
  if (kind !== "write") return { tool, kind, path, ...(listed && { others }) };

  const content = textAt(input, keys.content);
  if (content !== "") return { tool, kind, path, content };
  const parts: unknown[] = isRecord(input) && Array.isArray(input.edits) ? input.edits : [input];
  const edits = parts.map((part) => ({ oldText: textAt(part, keys.oldText), newText: textAt(part, keys.newText) }));
  return { tool, kind: "edit", path, edits };
}
