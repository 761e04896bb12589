/** How often a stop may be held. Some hosts set no limit of their own. */
import type { Rule } from "#protocol/rule.ts";
import type { HeldStops } from "./chats.ts";

/** Why the agent should not stop yet. */
export interface Objection {
  /** A run has work left, a rule is not met, or only rules that `warn` are not met. */
  kind: "run" | "rule" | "warning";
  reason: string;
  /** A fingerprint of the run's position, or of the files. It changes when the agent gets further. */
  progress: string;
  deniedBy: Rule[];
}

const HOLDS_WITHOUT_PROGRESS = { run: 3, rule: 3, warning: 1 };
/** Any edit counts as progress towards a rule, but an agent that only ever edits must be let go too. */
const HOLDS_FOR_RULES_IN_A_TURN = 8;

/** Adds this stop to the `earlier` counts. `sameTurn` is false at the first stop after the person has spoken. */
export function countStop(
  { kind, progress }: Objection,
  earlier: HeldStops | undefined,
  sameTurn: boolean,
): { held: HeldStops; mayHold: boolean } {
  const limit = HOLDS_WITHOUT_PROGRESS[kind];
  const timesBefore = earlier?.progress === progress ? earlier.times : 0;
  const wasLetGo = timesBefore > limit;
  // After the agent was let go, each later turn gets one reminder. A warning is not repeated.
  const isReminder = wasLetGo && !sameTurn && kind !== "warning";
  const times = isReminder ? limit : timesBefore + 1;

  const inTurnBefore = sameTurn ? (earlier?.inTurn ?? 0) : 0;
  // A run may need any number of turns, as long as it moves on.
  const inTurn = kind === "run" ? 0 : inTurnBefore + 1;

  return { held: { progress, times, inTurn }, mayHold: times <= limit && inTurn <= HOLDS_FOR_RULES_IN_A_TURN };
}
