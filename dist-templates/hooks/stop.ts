/** When the agent ends its turn. */

import type { HookReply } from "#hosts/dialects.ts";
import { holdsNow } from "#policy/judge.ts";
import { noEvidence } from "#policy/requirement.ts";
import type { Rule } from "#protocol/rule.ts";
import type { RunSummary } from "#runtime/runs/summary.ts";
import { readChat, updateChat } from "./chats.ts";
import { logDenial } from "./denials.ts";
import { factsAt, runtimeCommand, unfinishedRuns } from "./facts.ts";
import type { Firing } from "./firing.ts";
import { owns, position } from "./owned-runs.ts";
import { nativePath } from "./place.ts";

const TRIES_WITHOUT_PROGRESS = 3;
/** Edits count as progress towards a gate, but an agent that only ever edits must be let go too. */
const TRIES_FOR_RULES = 8;

interface Objection {
  reason: string;
  /** It changes when there is progress. */
  standing: string;
  tries: number;
  /** The rules that object, when it is not a run that does. */
  rules?: Rule[];
}

export async function stop(firing: Firing): Promise<HookReply> {
  const { host, dialect, payload, chat, stateRoot } = firing;
  if (!dialect.isFinishing(payload)) return dialect.noObjection;
  const runs = unfinishedRuns(firing.place).filter((run) => owns(firing, run));
  const working = runs.findLast(({ status, way }) => status === "working" && way === "chat");
  // Its other runs wait for a person, or go on without the agent.
  if (!working && runs.some(({ status, way }) => status === "waiting" || way !== "native")) return dialect.noObjection;
  const objection = working ? pendingWork(working, firing) : await brokenRules(firing);
  if (!objection) return dialect.noObjection;

  const { reason, standing, tries, rules } = objection;
  const { held } = readChat(stateRoot, chat);
  const sameTurn = dialect.wasHeld(payload);
  const before = held?.standing === standing ? held.times : 0;
  // After it was let go, each later turn gets one reminder.
  const times = before > tries && !sameTurn && tries > 1 ? tries : before + 1;
  const inTurn = rules ? (sameTurn ? (held?.inTurn ?? 0) : 0) + 1 : 0;
  const counted = updateChat(stateRoot, chat, { held: { standing, times, inTurn } });
  if (!counted || times > tries || inTurn > TRIES_FOR_RULES) {
    return tries > 1 ? dialect.letGo(`opc let the agent stop with this unresolved: ${reason}`) : dialect.noObjection;
  }
  for (const { id, policy, action } of rules ?? []) {
    if (action !== "warn") logDenial(stateRoot, { host: host.id, chat, action: "deny", policy, rule: id });
  }
  return dialect.hold(reason);
}

function pendingWork(run: RunSummary, { place }: Firing): Objection {
  return {
    reason: `${position(run)} and has work left. Run \`${runtimeCommand(place)} next --run ${run.run}\` and do what it prints.`,
    standing: [run.run, ...run.at].join(" "),
    tries: TRIES_WITHOUT_PROGRESS,
  };
}

async function brokenRules({ installed, place, chat, stateRoot }: Firing): Promise<Objection | undefined> {
  const facts = factsAt(place, installed.gates);
  const candidates = installed.rules.filter((rule) => rule.event === "stop" && holdsNow(rule, facts));
  if (candidates.length === 0) return undefined;

  const [{ snapshotOf }, { snapshotOfHead }, { openWorkspace }] = await Promise.all([
    import("#workspace/git/snapshot.ts"),
    import("#workspace/git/base.ts"),
    import("#workspace/git/store.ts"),
  ]);
  const workspace = await openWorkspace(nativePath(place.root));
  const now = await snapshotOf(workspace);
  const { began } = readChat(stateRoot, chat);
  // A chat that began unseen, or in another tree, is measured from this tree's last commit.
  if (now === (began?.tree === place.root ? began.snapshot : await snapshotOfHead(workspace))) return undefined;

  const rules: Rule[] = [];
  const reasons: string[] = [];
  for (const rule of candidates) {
    const missing = rule.require && (await facts.withoutEvidence(place.root, rule.require));
    if (missing?.length === 0) continue;
    const hint = missing && `${noEvidence(missing, facts)} and fix what it reports. If you cannot, tell the user why.`;
    rules.push(rule);
    reasons.push([`opc rule "${rule.id}":`, rule.reason?.trim(), hint].filter(Boolean).join(" "));
  }
  if (rules.length === 0) return undefined;
  const tries = rules.every(({ action }) => action === "warn") ? 1 : TRIES_WITHOUT_PROGRESS;
  return { reason: reasons.join("\n"), standing: [now, ...rules.map(({ id }) => id)].join(" "), tries, rules };
}
