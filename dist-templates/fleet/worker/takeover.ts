/** How a leg begins: with a commit that raises the run's epoch, after which no earlier attempt can push. */
import type { Schedule } from "#protocol/fleet.ts";
import type { Leg, LegEnd } from "../queue.ts";
import { briefly } from "../state/card.ts";
import { type Checkpoint, queuedCheckpoint } from "../state/checkpoint.ts";
import type { StateRemote, StoredRun } from "../state/remote.ts";
import { superseded } from "./holder.ts";
import type { Worker } from "./leg.ts";
import { atCap, notYet, type Postponed, RECHECK_MS } from "./not-yet.ts";
import type { Permits } from "./permits.ts";

/** After this many attempts with no new line in the journal, a run halts. */
export const MOST_ATTEMPTS = 5;

interface Parts {
  worker: Worker;
  leg: Leg;
  remote: StateRemote;
  permits: Permits;
  log(text: string): void;
}

/** Gives the takeover commit, or how the leg ends if there is nothing to do now. */
export async function takeOver(parts: Parts): Promise<StoredRun | { end: LegEnd }> {
  const { worker, leg, remote, permits, log } = parts;
  const found = (await remote.fetch(leg.run)) ?? (leg.schedule && (await queueScheduled(parts, leg.schedule)));
  if (!found) {
    log("is not on the state remote, so it is dropped.");
    return { end: { over: true } };
  }

  let postponed: Postponed | undefined;
  const stored = await remote.update(found, async ({ checkpoint }) => {
    const { card, epoch, attempts, work, heldFor, inbox } = checkpoint;
    if (epoch >= leg.epoch) throw superseded(leg.run);
    if (card.worker !== undefined) await permits.forgetEarlier();
    postponed = await notYet(remote, checkpoint);
    if (!postponed && attempts >= MOST_ATTEMPTS) {
      postponed = { end: { sleepMs: RECHECK_MS } };
      log(`has halted after ${attempts} attempts that got nowhere.`);
      const cause = card.reason ?? "Each time its worker was lost.";
      return stall({ ...checkpoint, epoch: leg.epoch }, `${attempts} attempts in a row got nowhere. ${cause}`);
    }
    const want = !work ? "start" : inbox.length === 0 ? heldFor : undefined;
    if (!postponed && want && !(await permits.hasRoom(want, { stays: false }))) {
      postponed = permits.held
        ? atCap(permits.held.refusal, leg.setbacks)
        : { end: { sleepMs: 0 }, reason: card.reason };
    }
    if (postponed) {
      const { reason } = postponed;
      if (reason === card.reason && card.worker === undefined) return undefined;
      return { ...checkpoint, epoch: leg.epoch, card: { ...card, reason, worker: undefined } };
    }
    // Before the takeover, so that an outage of `origin` uses up no attempt.
    await worker.mirror.refresh();
    const status = card.status === "queued" ? "working" : card.status;
    const taken = { ...card, status, worker: worker.name, reason: undefined };
    return { ...checkpoint, epoch: leg.epoch, attempts: attempts + 1, heldFor: undefined, card: taken };
  });
  if (postponed) return postponed;
  log(`(${[stored.checkpoint.card.name, stored.checkpoint.card.subject].join(" ").trim()}) is taken up.`);
  return stored;
}

/** Halts the run until a person decides. */
export function stall(checkpoint: Checkpoint, why: string): Checkpoint {
  const { card } = checkpoint;
  const reason = briefly(why);
  const halt = { kind: "stalled", address: card.at[0] ?? card.name, reason, choices: ["retry", "stop"] } as const;
  const waiting = [{ ...halt, choices: [...halt.choices] }];
  return {
    ...checkpoint,
    stalled: true,
    card: { ...card, status: "waiting", waiting, reason, worker: undefined, wakeAt: undefined },
  };
}

/** A schedule's run begins from the default branch as it is when the run is due. */
async function queueScheduled({ worker, leg, remote }: Parts, { flow, inputs }: Schedule): Promise<StoredRun> {
  await worker.mirror.refresh();
  const job = {
    commit: await worker.mirror.head(),
    prefix: worker.fleet.repository.prefix,
    inputs,
    isScheduled: true,
  } as const;
  const card = { run: leg.run, name: flow, kind: "flow", workflow: leg.workflow, batch: `schedule-${flow}` } as const;
  const [written] = await remote.write([{ checkpoint: queuedCheckpoint(card, job) }]);
  return remote.publish(written as StoredRun, undefined);
}
