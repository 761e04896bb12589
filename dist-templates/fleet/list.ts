import { type Fleet, withRemote } from "./fleet.ts";
import type { RunCard } from "./state/checkpoint.ts";

/** Every run on the state remote, oldest first. It needs no server and no worker. */
export function listRuns(fleet: Fleet): Promise<RunCard[]> {
  return withRemote(fleet, (remote) => remote.cards());
}

/** How a run stands, in a few words. */
export function standing(card: RunCard): string {
  const { status, reason, worker, pulledBy, branch, retriedAs, wakeAt, waiting, at, paused, workflow } = card;
  const why = reason === undefined ? "" : `: ${reason}`;
  if (pulledBy !== undefined) return `in the clone of ${pulledBy}`;
  if (status === "done") return branch === undefined ? "done" : `done, on the branch ${branch}`;
  if (status === "failed" || status === "stopped")
    return `${status}${retriedAs ? `, and retried as ${retriedAs}` : why}`;
  if (paused) return "paused";
  if (waiting[0]) return `waiting at ${waiting[0].address}: ${waiting[0].reason}`;
  if (workflow === undefined) return "pushed, for a clone to pull";
  if (worker !== undefined) return `working${at.length > 0 ? ` at ${at.join(", ")}` : ""}, on ${worker}`;
  if (wakeAt !== undefined && Date.parse(wakeAt) > Date.now()) return `sleeping until ${wakeAt.slice(0, 19)}Z`;
  return `${status === "queued" ? "queued" : "queued to go on"}${why}`;
}
