import type { Run } from "#runtime/runs/run.ts";
import { wakeAtOf } from "#runtime/runs/sleeps.ts";
import { isOver } from "#runtime/runs/summary.ts";
import { shorten } from "#system/terminal.ts";
import type { RunCard } from "./checkpoint.ts";

/** A card is fetched with every list, so it holds only the start of a long text. */
const REASON_LENGTH = 1000;

export const briefly = (text: string): string => shorten(text, REASON_LENGTH);

/** The card of a run as it stands, with what only the fleet knows of it from the `earlier` one. */
export function cardOf(run: Run, earlier?: RunCard): RunCard {
  const { workflow, progress, opened, status } = run;
  const reason = progress.ended?.reason ?? run.outcome?.reason;
  return {
    opened: opened.at,
    ...earlier,
    run: run.id,
    name: workflow.name,
    kind: workflow.kind,
    status,
    scripted: progress.scripted,
    at: run.at,
    waiting: run.waits.map(({ kind, address, reason, choices }) => ({
      kind,
      address,
      reason: briefly(reason),
      choices,
    })),
    wakeAt: wakeAtOf(run),
    paused: progress.paused && !isOver(status) ? true : undefined,
    cost: progress.used.cost || undefined,
    subject: opened.subject,
    reason: reason && briefly(reason),
  };
}

/** A fleet's run is not done until its work is on `origin`. */
export function beforeDelivery(card: RunCard): RunCard {
  return card.status === "done" ? { ...card, status: "working" } : card;
}
