/** Judges the rules with `event: stop`. They apply only when files have changed during the chat. */
import { isAmong } from "#policy/branch.ts";
import type { PolicyFacts } from "#policy/facts.ts";
import { holdsNow } from "#policy/judge.ts";
import { noEvidence } from "#policy/requirement.ts";
import type { Rule } from "#protocol/rule.ts";
import { readChat } from "./chats.ts";
import { factsAt } from "./facts.ts";
import type { Firing } from "./firing.ts";
import { nativePath } from "./place.ts";
import type { Objection } from "./stop-limits.ts";

export async function objectionOfRules(firing: Firing): Promise<Objection | undefined> {
  const { host, chat, installed, place } = firing;
  const facts = factsAt(place, installed.gates, { chat: { host: host.id, chat } });
  const isOnBranch = ({ branch }: Rule): boolean => !branch || isAmong(branch, facts.repository.branch(place.root));
  const stopRules = installed.rules.filter(
    (rule) => rule.event === "stop" && holdsNow(rule, facts) && isOnBranch(rule),
  );
  if (stopRules.length === 0) return undefined;

  const snapshot = await snapshotIfChanged(firing);
  if (snapshot === undefined) return undefined;

  const unmet: Rule[] = [];
  const reasons: string[] = [];
  for (const rule of stopRules) {
    const reason = await whyUnmet(rule, place.root, facts);
    if (reason === undefined) continue;
    unmet.push(rule);
    reasons.push(reason);
  }
  if (unmet.length === 0) return undefined;

  const deniedBy = unmet.filter(({ action }) => action !== "warn");
  return {
    kind: deniedBy.length > 0 ? "rule" : "warning",
    reason: reasons.join("\n"),
    progress: [snapshot, ...unmet.map(({ id }) => id)].join(" "),
    deniedBy,
  };
}

/** The snapshot of the files, unless they are as they were when the chat began. */
async function snapshotIfChanged({ place, chat, stateRoot }: Firing): Promise<string | undefined> {
  // Loaded only now, so that a stop without rules stays quick.
  const { snapshotOf } = await import("#workspace/git/snapshot.ts");
  const { snapshotOfHead } = await import("#workspace/git/base.ts");
  const { openWorkspace } = await import("#workspace/git/store.ts");
  const { freeSpaceIfDue } = await import("#runtime/runs/free-space.ts");

  const workspace = await openWorkspace(nativePath(place.root));
  const now = await snapshotOf(workspace);
  await freeSpaceIfDue(workspace.folder);
  const { began } = readChat(stateRoot, chat);
  // If the chat's start was not seen, or was in another work tree, compare with this one's last commit.
  const before = began?.tree === place.root ? began.snapshot : await snapshotOfHead(workspace);
  return now === before ? undefined : now;
}

/** A rule with `require` is met when its gates have passed on these files. A rule without it always objects. */
async function whyUnmet(rule: Rule, root: string, facts: PolicyFacts): Promise<string | undefined> {
  const opening = `opc rule "${rule.id}": ${rule.reason ?? ""}`.trim();
  if (!rule.require) return opening;
  const missing = await facts.withoutEvidence(root, rule.require);
  if (missing.length === 0) return undefined;
  return `${opening} ${noEvidence(missing, facts)} and fix what it reports. If you cannot, tell the user why.`;
}
