import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { JOURNAL_FILE, journalLines } from "#runtime/journal/journal.ts";
import { Run } from "#runtime/runs/run.ts";

/**
 * Takes a run on with the journal entries that `entriesFor` gives for each effect, until it gives none. They are kept
 * in memory and written in one go, as flushing each line takes long.
 */
export async function answerAll(root, id, entriesFor) {
  const { history, folder } = await Run.load(root, id);
  const entries = [...history];
  const added = [];
  const run = await Run.load(root, id, { journal: { entries, read() {}, append() {} } });
  for (let [effect] = run.pending; effect; [effect] = run.pending) {
    const bodies = entriesFor(effect, run.progress);
    if (!bodies) break;
    added.push(...bodies);
    entries.push(...bodies.map((body) => ({ ...body, at: history[0].at })));
    await run.refresh();
  }
  appendFileSync(join(folder, JOURNAL_FILE), journalLines(folder, added, history.at(-1).hash));
}
