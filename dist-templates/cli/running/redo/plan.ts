/** Works out what a redo would keep, undo and run again. It changes nothing. */
import { isWithin } from "#protocol/address.ts";
import { filesAfter, firstStale, judges, keptUpTo, mayEditFiles, type PastEffect } from "#protocol/redo.ts";
import { didYouMean } from "#protocol/suggest.ts";
import { allVisits } from "#protocol/trace.ts";
import type { Run } from "#runtime/runs/run.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { snapshotOf } from "#workspace/git/snapshot.ts";
import type { Workspace } from "#workspace/git/store.ts";
import { isStored, rewindTarget } from "#workspace/rewind.ts";
import { cleanupWarning } from "./cleanups.ts";
import { someNames } from "./names.ts";
import { pastOf } from "./past.ts";

export interface RedoPlan {
  kept: PastEffect[];
  /** The snapshot to put the files back to. */
  restoreTo?: string;
  /** The `run` steps that have run, and would again. */
  again: { address: string; command: string }[];
  /** Set if a `finally` may take down what a kept step set up. It is among the notices too. */
  cleanup?: string;
  /** Why it goes further back than was asked, and which results are about other files. */
  notices: string[];
}

const FREED = "Snapshots are freed two days after a run ends.";

export async function planRedo(run: Run, workspace: Workspace, address: string, restore: boolean): Promise<RedoPlan> {
  const past = await pastOf(run, address);
  if (!past) throw notReached(run, address);
  const now = await snapshotOf(workspace);
  let kept = keptUpTo(past, past.reached);
  const isKept = new Set(kept);
  const halfDone = past.effects.filter((one) => one.answered <= past.reached && !isKept.has(one));
  const whole = addressesOf(halfDone.filter(({ effect }) => !isWithin(effect.address, address)));
  const notices = whole === "" ? [] : [`What was under way or isolated with ${address} is done again too: ${whole}.`];

  for (const snapshot of new Set([run.opened.base, run.opened.start?.files, ...kept.map(baseIn)])) {
    if (snapshot === undefined || (await isStored(workspace, snapshot, now))) continue;
    const message = `opc no longer has the files that run ${run.id} measured its change from. ${FREED} Start a new run.`;
    throw new OpcError("lost-snapshot", message);
  }

  const then = filesAfter(past, kept);
  if (restore && (then === undefined || !(await isStored(workspace, then, now)))) {
    const cause = then === undefined ? "The run took no snapshot at just that point." : FREED;
    const hint = "Redo an earlier step, or leave out --restore to go on from the files as they are.";
    throw new OpcError("lost-snapshot", `The files cannot be put back as they were at ${address}. ${cause} ${hint}`);
  }
  const restoreTo = restore && then ? await rewindTarget(workspace, then, run.opened.start?.head) : undefined;

  // With no snapshot after the last command, the one from before it still shows that nothing has changed.
  const last = kept.findLast(({ effect }) => mayEditFiles(effect));
  const expected = then ?? (last?.effect.kind === "command" ? last.files : undefined);
  if ((restoreTo ?? now) !== expected) {
    const stale = firstStale(past, kept, then);
    if (stale) {
      kept = keptUpTo(past, stale.answered - 1);
      const hint = restore || then === undefined ? "" : " --restore would put the files back first.";
      const state = then === undefined ? "may have changed" : "have changed";
      notices.push(`The files ${state} since ${addressesOf([stale])} ran, so the run goes back to there.${hint}`);
    }
    const older = addressesOf(kept.filter((one) => judges(one) && one.effect.kind !== "person"));
    if (older !== "") notices.push(`These results are kept, and are about the files as they were then: ${older}.`);
  }
  const cleanup = cleanupWarning(run, kept);
  if (cleanup) notices.push(cleanup);
  return { kept, restoreTo, cleanup, again: runStepsAgain(past.effects, new Set(kept)), notices };
}

function baseIn({ effect, answer }: PastEffect): string | undefined {
  return effect.kind === "snapshot" && effect.asBase && answer && "snapshot" in answer ? answer.snapshot : undefined;
}

function addressesOf(effects: readonly PastEffect[]): string {
  const addresses = effects.flatMap(({ visit }) => (visit?.branches.length === 0 ? visit.address : []));
  return someNames([...new Set(addresses)]);
}

function runStepsAgain(effects: readonly PastEffect[], kept: ReadonlySet<PastEffect>): RedoPlan["again"] {
  const steps = new Map<string, string>();
  for (const past of effects) {
    const { effect, visit, began } = past;
    if (effect.kind !== "command" || kept.has(past) || began === Infinity) continue;
    if (visit?.kind === "run" && visit.address === effect.address) steps.set(effect.address, effect.command.trim());
  }
  return Array.from(steps, ([address, command]) => ({ address, command }));
}

function notReached({ id, trace }: Run, address: string): OpcError {
  const visits = allVisits(trace.visits);
  const known = [...new Set(visits.map((visit) => visit.address))];
  const outer = visits.findLast((visit) => visit.branches.length === 0 && isWithin(address, visit.address));
  const hint = outer ? `A step is redone whole: name ${outer.address}.` : didYouMean(address, known);
  const listed = `It has been at: ${known.slice(0, 40).join(", ") || "no step yet"}${known.length > 40 ? " and more" : ""}.`;
  const message = [`Run ${id} has not been at a step "${address}".`, hint, listed].filter(Boolean).join(" ");
  return new OpcError("unknown-step", message, EXIT.usage);
}
