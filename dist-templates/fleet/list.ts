import { type Fleet, withRemote } from "./fleet.ts";
import type { RunCard } from "./state/checkpoint.ts";

/** Every run on the state remote, oldest first. It needs no server and no worker. */
export function listRuns(fleet: Fleet): Promise<RunCard[]> {
  return withRemote(fleet, (remote) => remote.cards());
}
