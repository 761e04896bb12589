/**
 * What people do to a fleet's run. It is checked against the run here, and pushed as a message that the run's next or
 * present leg records. Git takes one of two messages that begin from the same checkpoint, so the first answer stands.
 */
import { randomUUID } from "node:crypto";
import type { EntryBody } from "#runtime/journal/entries.ts";
import { currentActor } from "#runtime/runs/actor.ts";
import { type Decision, decide, settle } from "#runtime/runs/decide.ts";
import type { Run } from "#runtime/runs/run.ts";
import { isOver } from "#runtime/runs/summary.ts";
import { EXIT, explainError, OpcError } from "#system/errors.ts";
import { type Fleet, unknownRun, withRemote } from "./fleet.ts";
import { withQueue } from "./server.ts";
import { beforeDelivery, cardOf } from "./state/card.ts";
import { type Checkpoint, isUnfinished, type Message, type RunCard } from "./state/checkpoint.ts";
import { recordMessage } from "./state/inbox.ts";
import { type RunView, viewOf } from "./view.ts";

export interface Steered extends RunView {
  message?: Message;
  /** It is stored, but the server could not be told, so the run may take an hour to notice. */
  warning?: string;
}

/** Gives the next checkpoint, with `run` changed to match; or nothing if the run is that way already. */
export type Steering = (checkpoint: Checkpoint, run: Run | undefined) => Promise<Checkpoint | undefined>;

export const decideRun = (fleet: Fleet, id: string, decision: Decision, by: Decider = {}): Promise<Steered> =>
  steer(fleet, id, deciding(decision, by));

export const stopRun = (fleet: Fleet, id: string, reason?: string): Promise<Steered> =>
  steer(fleet, id, stopping(reason));

export const noteRun = (fleet: Fleet, id: string, text: string): Promise<Steered> =>
  steer(fleet, id, (checkpoint, run) =>
    send(checkpoint, run, { entries: [{ type: "noted", text, actor: currentActor() }] }),
  );

export const pauseRun = (fleet: Fleet, id: string, paused: boolean): Promise<Steered> =>
  steer(fleet, id, async (checkpoint, run) => {
    if (paused === !!checkpoint.card.paused) return undefined;
    const card: RunCard = { ...checkpoint.card, paused: paused || undefined };
    return send({ ...checkpoint, card }, run, {
      entries: [{ type: paused ? "paused" : "resumed", actor: currentActor() }],
    });
  });

async function steer(fleet: Fleet, id: string, steering: Steering): Promise<Steered> {
  const steered = await store(fleet, id, steering);
  const { workflow = "" } = steered.card;
  try {
    await withQueue(fleet, (queue) => queue.wake(workflow, id));
    return steered;
  } catch (error) {
    const warning = `That is on record, but the queue could not be told, so the run may take an hour to go on. \`opc resume --run ${id}\` tells it.`;
    return { ...steered, warning: `${warning}\n${explainError(error).message}` };
  }
}

/** The caller must wake the run's workflow afterwards. */
export function store(fleet: Fleet, id: string, steering: Steering): Promise<Steered> {
  return withRemote(fleet, async (remote) => {
    const found = await remote.fetch(id);
    if (!found) throw unknownRun(id);
    let view: RunView | undefined;
    let sent: Message | undefined;
    const { checkpoint } = await remote.update(found, async (latest) => {
      const { inbox } = latest.checkpoint;
      refuseUnlessInFleet(latest.checkpoint);
      view = await viewOf(fleet, remote, latest);
      const next = await steering(latest.checkpoint, view.run);
      sent = next?.inbox[inbox.length];
      return next;
    });
    return { answered: [], ...view, card: checkpoint.card, message: sent };
  });
}

function refuseUnlessInFleet({ card, job, clone }: Checkpoint): void {
  const { run, status, pulledBy } = card;
  if (clone !== undefined) throw new OpcError("run-moved", `Run ${run} is in the clone of ${pulledBy}. Do that there.`);
  if (!isUnfinished(card)) throw new OpcError("run-over", `Run ${run} is over (${status}).`);
  if (!job)
    throw new OpcError("run-moved", `Run ${run} was pushed to the state remote. First bring it here: opc pull ${run}`);
}

async function send(checkpoint: Checkpoint, run: Run | undefined, body: Omit<Message, "id">): Promise<Checkpoint> {
  const message = { id: randomUUID(), ...body };
  if (run && isOver(run.status)) throw new OpcError("run-over", `Run ${run.id} is over (${run.status}).`);
  if (run) await recordMessage(run, message);
  return withMessage(checkpoint, run, message);
}

function withMessage(checkpoint: Checkpoint, run: Run | undefined, message: Message): Checkpoint {
  const { card, inbox, stalled } = checkpoint;
  return {
    ...checkpoint,
    inbox: [...inbox, message],
    card: run && !stalled ? beforeDelivery(cardOf(run, card)) : card,
  };
}

export function stopping(reason: string | undefined): Steering {
  return async (checkpoint, run) => {
    const stop = { actor: currentActor(), reason };
    const { card, stalled } = checkpoint;
    if (run && !stalled) return send(checkpoint, run, { stop });
    // No worker could do more for it. The new epoch ends an attempt that is about to open it.
    const message = { id: randomUUID(), stop };
    if (run) await recordMessage(run, message);
    const stopped: RunCard = {
      ...card,
      status: "stopped",
      reason,
      waiting: [],
      at: [],
      paused: undefined,
      worker: undefined,
    };
    const inbox = [...checkpoint.inbox, message];
    return { ...checkpoint, inbox, epoch: checkpoint.epoch + 1, card: stopped, stalled: undefined, closed: true };
  };
}

interface Decider {
  /** The wait that the person was shown. A limit has none. */
  ticket?: string;
  actor?: string;
}

export function deciding(decision: Decision, { ticket, actor = currentActor() }: Decider = {}): Steering {
  return async (checkpoint, run) => {
    const { choice, at, note } = decision;
    const { card, stalled, work } = checkpoint;
    // A question may have an option that is called "stop".
    const isOption = run?.waits.some(
      (wait) => wait.kind === "ask" && wait.choices.includes(choice) && wait.address === (at ?? wait.address),
    );
    if (choice === "stop" && (stalled || !isOption)) return stopping(note)(checkpoint, run);
    if (stalled) {
      if (choice !== "retry")
        throw new OpcError(
          "invalid-decision",
          `"${choice}" is not a choice here. The choices are: retry, stop.`,
          EXIT.usage,
        );
      const again: RunCard = run
        ? beforeDelivery(cardOf(run, card))
        : { ...card, status: "queued", waiting: [], reason: undefined };
      return { ...checkpoint, card: again, stalled: undefined, attempts: 0 };
    }
    if (!run) throw new OpcError("not-waiting", `Run ${card.run} has not begun, so it is not waiting for a decision.`);

    const before = run.history.length;
    const wait = run.waits.find((open) => ticket !== undefined && open.ticket === ticket);
    if (ticket !== undefined && !wait)
      throw new OpcError("already-decided", "Somebody else decided that first, and that decision stands.");
    const debt = wait ? await settle(run, wait, decision, actor) : await decide(run, decision, actor);
    const entries = run.history
      .slice(before)
      .filter(({ type }) => type === "answered" || type === "granted")
      .map(({ at: _at, previous: _previous, hash: _hash, ...body }) => body as EntryBody);
    return withMessage(checkpoint, run, { id: randomUUID(), entries, debt: debt && { ...debt, commit: work?.head } });
  };
}
