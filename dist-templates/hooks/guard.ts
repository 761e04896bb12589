/** Before a tool call. */

import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import type { HookReply } from "#hosts/dialect.ts";
import { judge, sentenceOf } from "#policy/judge.ts";
import type { ToolCall } from "#policy/tools.ts";
import { recordApplied } from "./applied-rules.ts";
import { updateChat } from "./chats.ts";
import { logDenial } from "./denials.ts";
import { factsAt } from "./facts.ts";
import type { Firing } from "./firing.ts";
import { startVet } from "./vet/start.ts";

const DRIVES_A_RUN = /\bopc(\.mjs)?['"]? (start|next|submit)\b/;
const MAX_QUOTED_COMMAND = 500;

export async function guard(firing: Firing): Promise<HookReply> {
  const { host, dialect, call, chat, place, stateRoot, hookFolder, installed } = firing;
  if (
    call.tool === host.searchingTool &&
    "path" in call &&
    !isAbsolute(call.path) &&
    !existsSync(join(place.folder, call.path))
  ) {
    return dialect.refuse("deny", `There is no ${call.path} here. Give the file's full path.`);
  }
  const facts = factsAt(place, installed.gates, {
    chat: { host: host.id, chat },
    stateRemote: installed.stateRemote,
    vet: (request) => startVet(hookFolder, request),
  });
  const rulings = await judge(call, installed.rules, place, facts);
  const [strongest] = rulings;
  if (strongest?.action !== "deny") recordApplied(stateRoot, chat, rulings, installed.rules);
  if (!strongest || strongest.action === "warn") {
    if (!host.chatVariable && DRIVES_A_RUN.test(commandOf(call))) updateChat(stateRoot, chat, { drove: true });
    return strongest ? dialect.warn(rulings.map(sentenceOf).join("\n")) : dialect.noObjection;
  }

  const { action, rule, match } = strongest;
  const { policy, id } = rule;
  logDenial(stateRoot, { host: host.id, chat, action, policy, rule: id, tool: call.tool, command: match.held.command });
  const reasons = rulings
    .filter((ruling) => ruling.action === action)
    .map(sentenceOf)
    .join("\n");
  if (action === "deny" || host.canAsk) return dialect.refuse(action, reasons);
  return dialect.refuse(
    "deny",
    `${reasons}\nA person must approve this, and ${host.title} cannot ask. ${handOver(call)}`,
  );
}

function commandOf(call: ToolCall): string {
  return call.kind === "shell" ? call.command.trim() : "";
}

function handOver(call: ToolCall): string {
  const command = commandOf(call);
  if (command === "") return "Tell the user what you wanted to do, so that they can do it themselves.";
  const shown = command.length <= MAX_QUOTED_COMMAND ? `: ${command}` : ".";
  return `Ask the user to run the command in their own terminal${shown}`;
}
