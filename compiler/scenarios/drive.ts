/** Takes a script through made-up answers, on the same `Replay` that a real run uses. */
import type { Answer, Effect } from "#protocol/effects.ts";
import type { Replay } from "#runtime/runs/replay.ts";

/** Undefined leaves the effect waiting. */
type Responder = (effect: Effect) => Promise<Answer | undefined>;

/**
 * Returns once the script has ended, waits only for effects that got no answer, or `isOver`. The effects that are
 * pending together are asked together, and their answers are given in the order of asking.
 */
export async function drive(replay: Replay, respond: Responder, isOver: () => boolean): Promise<void> {
  const unanswered = new Set<string>();
  await replay.begun;
  while (!isOver()) {
    const effects = replay.pending.filter(({ ticket }) => !unanswered.has(ticket));
    if (effects.length === 0) return;
    const answers = await Promise.all(effects.map(respond));
    for (const [index, { ticket }] of effects.entries()) {
      const answer = answers[index];
      if (!answer) unanswered.add(ticket);
      else if (replay.isWaitingFor(ticket)) await replay.give(ticket, answer);
    }
  }
}
