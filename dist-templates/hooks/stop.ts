/**
 * When the agent ends its turn. The stop is held, which gives the agent another turn, if the chat drives a run that
 * has work left or if a stop rule is not met. `stop-limits.ts` sees to it that no stop is held for ever.
 */

import type { HookReply } from "#hosts/dialect.ts";
import type { RunSummary } from "#runtime/runs/summary.ts";
import { readChat, updateChat } from "./chats.ts";
import { logDenial } from "./denials.ts";
import { runtimeCommand, unfinishedRuns } from "./facts.ts";
import type { Firing } from "./firing.ts";
import { owns, position } from "./owned-runs.ts";
import { countStop, type Objection } from "./stop-limits.ts";
import { objectionOfRules } from "./stop-rules.ts";

export async function stop(firing: Firing): Promise<HookReply> {
  const { host, dialect, chat, stateRoot } = firing;
  // In plan mode the agent has changed nothing, and could run neither a gate nor a flow to satisfy us.
  if (!firing.isFinishing || firing.inPlanMode) return dialect.noObjection;

  const objection = await findObjection(firing);
  if (!objection) return dialect.noObjection;

  const { held, mayHold } = countStop(objection, readChat(stateRoot, chat).held, firing.wasHeld);
  // A count that cannot be saved would never reach its limit.
  const isSaved = updateChat(stateRoot, chat, { held });
  if (!mayHold || !isSaved) {
    if (objection.kind === "warning") return dialect.noObjection;
    return dialect.letGo(`opc let the agent stop with this unresolved: ${objection.reason}`);
  }

  for (const { id, policy } of objection.deniedBy) {
    logDenial(stateRoot, { host: host.id, chat, action: "deny", policy, rule: id });
  }
  return dialect.hold(objection.reason);
}

async function findObjection(firing: Firing): Promise<Objection | undefined> {
  const runs = unfinishedRuns(firing.place).filter((run) => owns(firing, run));
  const run = runs.findLast((own) => !own.paused && needsTheAgent(own));
  if (run) return objectionOfRun(run, firing);
  // The files are then half-way through a run, and not yet the agent's to answer for.
  if (runs.some((other) => other.paused || isInOtherHands(other))) return undefined;
  return objectionOfRules(firing);
}

/** An agent that was held for a sleeping run could only poll it, turn after turn. */
function needsTheAgent({ status, way, wakeAt }: RunSummary): boolean {
  return status === "working" && way === "chat" && !(wakeAt && Date.parse(wakeAt) > Date.now());
}

/** A native run that is not waiting or sleeping does not count: the agent is finishing, so its workflow has stopped. */
function isInOtherHands({ status, way, wakeAt }: RunSummary): boolean {
  return status === "waiting" || wakeAt !== undefined || way !== "native";
}

function objectionOfRun(run: RunSummary, { place }: Firing): Objection {
  const next = `${runtimeCommand(place)} next --run ${run.run}`;
  return {
    kind: "run",
    reason: `${position(run)} and has work left. Run \`${next}\` and do what it prints.`,
    progress: [run.run, ...run.at].join(" "),
    deniedBy: [],
  };
}
