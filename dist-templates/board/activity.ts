/** What an agent or a command that is at work has done last, from the end of its log. */
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import type { Effect } from "#protocol/effects.ts";
import { isRecord, parseJson } from "#protocol/json.ts";
import type { Run } from "#runtime/runs/run.ts";
import { ifPossible } from "#system/errors.ts";
import { namesIn } from "#system/files.ts";
import { oneLine } from "#system/terminal.ts";
import { ticketFileName } from "#system/ticket-files.ts";

const LINES = 5;
const LINE_LENGTH = 200;
const TAIL_BYTES = 256 * 1024;
/** The inputs of a tool that say what it is used on. */
const SUBJECTS = ["command", "pattern", "file_path", "filePath", "path", "url", "query"];

/** Oldest first. An agent in a chat leaves no log, so it has none. */
export function activityOf({ folder, tree }: Run, { kind, ticket, ...effect }: Effect): string[] {
  const stem = ticketFileName(ticket);
  const latest = namesIn(join(folder, "agents")).findLast(
    (name) => name.startsWith(`${stem}.`) && name.endsWith(".out"),
  );
  const lines =
    kind === "agent"
      ? lastLines(join(folder, "agents", latest ?? stem)).flatMap((line) => doingsIn(parseJson(line)))
      : ["std.out", "std.err"].flatMap((name) => lastLines(join(folder, "logs", stem, name)));
  return lines
    .map((line) => line.replaceAll(`${effect.tree ?? tree}/`, ""))
    .filter((line, index, all) => line.trim() !== "" && line !== all[index - 1])
    .slice(-LINES)
    .map((line) => oneLine(line, LINE_LENGTH));
}

function lastLines(file: string): string[] {
  const descriptor = ifPossible(() => openSync(file, "r"));
  if (descriptor === undefined) return [];
  try {
    const from = Math.max(0, fstatSync(descriptor).size - TAIL_BYTES);
    const bytes = Buffer.allocUnsafe(TAIL_BYTES);
    const lines = bytes.toString("utf8", 0, readSync(descriptor, bytes, 0, TAIL_BYTES, from)).split("\n");
    return from > 0 ? lines.slice(1) : lines;
  } finally {
    closeSync(descriptor);
  }
}

/** Every host prints JSON events. Somewhere in them is a tool with its input, or something that the agent said. */
function doingsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(doingsIn);
  if (!isRecord(value) || /^(user|system|result|tool_result)\b/.test(String(value.type))) return [];
  const tool = value.name ?? value.tool_name ?? value.toolName ?? value.tool;
  const input = value.input ?? value.parameters ?? value.arguments ?? (isRecord(value.state) && value.state.input);
  if (typeof tool === "string" && isRecord(input)) {
    return [`${tool} ${SUBJECTS.map((name) => input[name]).find((one) => typeof one === "string") ?? ""}`];
  }
  if (value.type === "command_execution") return [String(value.command)];
  if (typeof value.kind === "string" && typeof value.path === "string") return [`${value.kind} ${value.path}`];
  if (/^(text|agent_message)$/.test(String(value.type)) && typeof value.text === "string") return [value.text];
  return Object.values(value).flatMap(doingsIn);
}
