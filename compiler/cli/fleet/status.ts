import { respond } from "#cli/program.ts";
import { inBatch } from "#fleet/batch.ts";
import { listRuns, standing } from "#fleet/list.ts";
import type { RunCard } from "#fleet/state/checkpoint.ts";
import { count, sum } from "#system/amounts.ts";
import { table } from "#system/columns.ts";
import { oneLine, paint } from "#system/terminal.ts";
import { requireFleet } from "./open.ts";

const STATUSES: RunCard["status"][] = ["queued", "working", "waiting", "done", "failed", "stopped"];

/** A query: it needs no server and no worker, and exits with 0 however the runs stand. */
export async function status(options: { json?: boolean; batch?: string; waiting?: boolean }): Promise<void> {
  const all = await listRuns(await requireFleet());
  const chosen = options.batch === undefined ? all : inBatch(all, options.batch);
  const runs = chosen.filter((card) => !options.waiting || card.waiting.length > 0 || card.paused);
  const none = options.waiting
    ? "No run waits for a person."
    : "The fleet has no runs yet. Queue one with `opc fleet submit FLOW`.";
  respond(options, { value: { runs }, text: options.json ? "" : runs.length === 0 ? none : listing(runs) });
}

function listing(cards: readonly RunCard[]): string {
  const columns: [string, (card: RunCard) => string | undefined][] = [
    ["Run", ({ run }) => run],
    ["Name", ({ name, scripted }) => (scripted ? `${name} (scripted)` : name)],
    ["Batch", ({ batch }) => batch],
    ["Subject", ({ subject }) => subject],
    ["Status", standing],
  ];
  const used = columns.filter(([, cell]) => cards.some(cell));
  const rows = cards.map((card) =>
    used.map(([title, cell]) => oneLine(cell(card) ?? "", title === "Status" ? 120 : 40)),
  );
  const [head = "", ...lines] = table([used.map(([title]) => title), ...rows]);
  const counts = STATUSES.map((name) => [cards.filter((card) => card.status === name).length, name] as const);
  const tally = counts.flatMap(([amount, name]) => (amount > 0 ? `${amount} ${name}` : []));
  const cost = sum(cards.map((card) => card.cost));
  const total = `${count(cards.length, "run")}: ${tally.join(", ")}.${cost > 0 ? ` Their hosts reported $${cost.toFixed(2)}.` : ""}`;
  const example = cards.find((card) => card.waiting.length > 0)?.run ?? "ID";
  return [paint("bold", head), ...lines, "", total, `See one: opc status --run ${example}`].join("\n");
}
