import type { Run } from "#runtime/runs/run.ts";
import { writeDebt } from "#workspace/debt.ts";
import type { Message } from "./checkpoint.ts";

/** Records what a person did. It performs nothing. An answer to something that is no longer asked is dropped. */
export async function recordMessage(run: Run, { entries = [], debt, stop }: Message): Promise<void> {
  if (stop) return run.recordStop(stop.reason, stop.actor);
  await run.record(() => {
    const due = entries.filter((entry) => entry.type !== "answered" || run.isPending(entry.ticket));
    if (debt && due.length > 0) writeDebt(run.tree, debt);
    return due;
  });
}
