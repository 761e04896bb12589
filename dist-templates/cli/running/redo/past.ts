/** Replays a run's answers apart from the run, for a redo. */
import { isWithin } from "#protocol/address.ts";
import type { Effect } from "#protocol/effects.ts";
import { gradedVisits, type PastEffect, type PastRun } from "#protocol/redo.ts";
import { allVisits, type Visit } from "#protocol/trace.ts";
import { damagedRun } from "#runtime/journal/journal.ts";
import { Replay } from "#runtime/runs/replay.ts";
import type { Run } from "#runtime/runs/run.ts";
import { PRIVATE_FOLDER, RunSecrets } from "#runtime/runs/secrets.ts";
import { readKept } from "#runtime/runs/store.ts";

/** Gives nothing if the run has not reached `address`. Answers are whole, credentials included. */
export async function pastOf(run: Run, address: string): Promise<PastRun | undefined> {
  const { folder, opened, history } = run;
  const replay = new Replay(readKept(folder, opened).source, run.start);
  await replay.begun;
  const secrets = new RunSecrets(folder);
  const starts = new Map<string, Pick<PastEffect, "began" | "files">>();
  const effects: PastEffect[] = [];
  const add = (effect: Effect, end: Partial<PastEffect>): void => {
    const visit = visitAt(replay.trace.visits, effect.address);
    effects.push({ effect, visit, began: Infinity, answered: Infinity, ...end, ...starts.get(effect.ticket) });
  };

  let reached = hasVisit(replay.trace.visits, address) ? 0 : undefined;
  for (const [position, entry] of history.entries()) {
    if (entry.type === "began" && !starts.has(entry.ticket))
      starts.set(entry.ticket, { began: position, files: entry.files });
    if (entry.type !== "answered") continue;
    const effect = replay.pending.find(({ ticket }) => ticket === entry.ticket);
    if (!effect) continue;
    const answer = secrets.reveal(entry, run.tree);
    if (!answer && reached !== undefined) break;
    if (!answer) throw damagedRun(run.id, `${PRIVATE_FOLDER}/${entry.whole}.json, which a redo needs, cannot be read`);
    add(effect, { answer, began: position, answered: position, files: entry.carried?.files });
    await replay.give(entry.ticket, answer);
    if (reached === undefined && hasVisit(replay.trace.visits, address)) reached = position;
  }
  for (const effect of replay.pending) add(effect, {});
  const graded = gradedVisits(allVisits(replay.trace.visits), effects);
  for (const past of effects) past.graded = past.visit && graded.has(past.visit);
  const files = opened.start?.from === "files" ? (opened.start.files ?? opened.base) : undefined;
  return reached === undefined ? undefined : { effects, address, reached, files };
}

function hasVisit(visits: readonly Visit[], address: string): boolean {
  return visits.some(
    (visit) =>
      isWithin(visit.address, address) ||
      (isWithin(address, visit.address) && visit.branches.some((branch) => hasVisit(branch, address))),
  );
}

function visitAt(visits: readonly Visit[], address: string): Visit | undefined {
  const last = visits.at(-1);
  if (!last || !isWithin(address, last.address)) return undefined;
  const branch = last.branches.findLast((inner) => isWithin(address, inner.at(-1)?.address ?? "\0"));
  return (branch && visitAt(branch, address)) ?? last;
}
