/** Why a leg should not begin. This is decided from the checkpoint alone, before anything is cloned. */
import type { LegEnd, Refusal } from "../queue.ts";
import type { Checkpoint, RunCard } from "../state/checkpoint.ts";
import type { StateRemote } from "../state/remote.ts";

/** A workflow is woken when a person acts. It also looks by itself now and then, in case that did not get through. */
export const RECHECK_MS = 3_600_000;
const PULLED_MS = 10 * 60_000;
const LONGEST_BACKOFF_MS = 60_000;

export interface Postponed {
  end: LegEnd;
  /** For the run's card. */
  reason?: string;
}

/** Uneven, so that runs which were refused together do not come back together. */
export function backoff(setbacks: number, atLeastMs = 0): LegEnd {
  const ms = Math.min(LONGEST_BACKOFF_MS, 500 * 2 ** Math.min(setbacks, 10));
  return { sleepMs: Math.round(Math.min(atLeastMs, RECHECK_MS) + ms * Math.random()), isSetback: true };
}

export function atCap({ reason, waitMs }: Refusal, setbacks: number): Postponed {
  return { reason, end: backoff(setbacks, waitMs) };
}

/** What a run that nobody holds is waiting for, if not for a worker. */
export function restOf({ status, paused, wakeAt }: RunCard): LegEnd | undefined {
  if (status === "waiting" || paused) return { sleepMs: RECHECK_MS };
  const sleepMs = Date.parse(wakeAt ?? "") - Date.now();
  return sleepMs > 0 ? { sleepMs } : undefined;
}

export async function notYet(remote: StateRemote, checkpoint: Checkpoint): Promise<Postponed | undefined> {
  const { card, closed, clone, stalled, inbox, work } = checkpoint;
  const { reason } = card;
  if (closed) return { end: { over: true }, reason };
  if (clone !== undefined) return { end: { sleepMs: PULLED_MS }, reason };
  if (stalled) return { end: { sleepMs: RECHECK_MS }, reason };
  const isCut = card.worker !== undefined || checkpoint.attempts > 0;
  const hasNews = inbox.some(({ stop, entries }) => stop || entries?.some(({ type }) => type !== "noted"));
  const rest = isCut || (work && hasNews) ? undefined : restOf(card);
  if (rest) return { end: rest, reason };
  for (const id of work ? [] : (card.after ?? [])) {
    const earlier = await latestTry(remote, id);
    if (earlier?.status === "done") continue;
    const name = earlier?.subject ?? id;
    const hasEnded = !earlier || earlier.status === "failed" || earlier.status === "stopped";
    return hasEnded
      ? {
          end: { sleepMs: RECHECK_MS },
          reason: `It comes after ${name}, which ${earlier ? `has ${earlier.status}` : "is gone"}.`,
        }
      : { end: { sleepMs: PULLED_MS, after: earlier.workflow, isSetback: true }, reason: `It comes after ${name}.` };
  }
  return undefined;
}

async function latestTry(remote: StateRemote, id: string): Promise<RunCard | undefined> {
  const [card] = await remote.cards(id);
  return card?.retriedAs === undefined ? card : latestTry(remote, card.retriedAs);
}
