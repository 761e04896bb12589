/** After a tool call: judges the rules with `event: result`. */
import type { HookReply } from "#hosts/dialect.ts";
import { judgeResult, sentenceOf } from "#policy/judge.ts";
import { isRecord } from "#protocol/json.ts";
import { recordApplied } from "./applied-rules.ts";
import { factsAt } from "./facts.ts";
import type { Firing } from "./firing.ts";

export async function result(firing: Firing): Promise<HookReply> {
  const { host, dialect, call, chat, place, stateRoot, installed } = firing;
  const facts = factsAt(place, installed.gates, { chat: { host: host.id, chat } });
  const rulings = judgeResult(call, textsIn(firing.result).join("\n"), installed.rules, place, facts);
  if (rulings.length === 0) return dialect.noObjection;
  recordApplied(stateRoot, chat, rulings, installed.rules);
  return dialect.warnOfResult(rulings.map(sentenceOf).join("\n"));
}

/** Each tool shapes its result in its own way. */
function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return Array.isArray(value) || isRecord(value) ? Object.values(value).flatMap(textsIn) : [];
}
