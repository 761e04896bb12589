/** When a rule last applied in a chat, for the rules that hold `after` it. Each has its own file, as hooks run at once. */
import { join } from "node:path";
import type { Ruling } from "#policy/judge.ts";
import type { Rule } from "#protocol/rule.ts";
import { readTextIfPresent } from "#system/files.ts";
import { RUNS_FOLDER } from "#system/project.ts";
import { writeState } from "./state.ts";

const nameOf = (chat: string, rule: string): string =>
  `.applied/${[chat, rule].map((text) => Buffer.from(text).toString("base64url").slice(0, 120)).join(".")}`;

export function recordApplied(root: string, chat: string, rulings: Ruling[], rules: readonly Rule[]): void {
  for (const { rule } of rulings) {
    if (rules.some(({ after }) => after?.includes(rule.id)))
      writeState(root, nameOf(chat, rule.id), new Date().toISOString());
  }
}

export function appliedWithin(root: string, chat: string, rule: string, withinMs: number): boolean {
  const time = readTextIfPresent(join(root, RUNS_FOLDER, nameOf(chat, rule)));
  // A file that is being rewritten is empty for a moment, and counts.
  return time !== undefined && !(Date.now() - Date.parse(time) > withinMs);
}
