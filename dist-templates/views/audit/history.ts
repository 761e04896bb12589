/** Reads back what happened in one run. */
import type { Effect } from "#protocol/effects.ts";
import { Run } from "#runtime/runs/run.ts";

/** A halt at which a person let the run go on without the step. */
export interface Skip {
  run: string;
  address: string;
  at: string;
  by?: string;
  reason?: string;
  security: boolean;
}

interface PastCall {
  address: string;
  role: string;
  cost?: number;
}

export interface History {
  run: Run;
  calls: PastCall[];
  skips: Skip[];
}

export async function readHistory(root: string, id: string): Promise<History> {
  const effects = new Map<string, Effect>();
  const run = await Run.load(root, id, { onAnswered: (effect) => effects.set(effect.ticket, effect) });
  const history: History = { run, calls: [], skips: [] };
  for (const entry of run.history) {
    // No call was made for a given answer, and what a redo took over counts in the run that it came from.
    if (entry.type !== "answered" || entry.carried || entry.given !== undefined) continue;
    const { ticket, answer, at, by, call } = entry;
    const effect = effects.get(ticket);
    if (effect?.kind === "agent") history.calls.push({ address: effect.address, role: effect.role, cost: call?.cost });
    // A question may have an option that is called "skip".
    if (effect?.kind === "person" && effect.wait !== "ask" && "choice" in answer && answer.choice === "skip") {
      const { address, security = false } = effect;
      history.skips.push({ run: id, address, at, by: by?.actor, reason: answer.note, security });
    }
  }
  return history;
}
