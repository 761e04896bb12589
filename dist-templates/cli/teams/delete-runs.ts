/** Deletes archived runs for good. */
import { renameSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { JOURNAL_FILE } from "#runtime/journal/journal.ts";
import { type Archivable, archivedRunIds, editManifest, readManifest } from "#runtime/runs/archive.ts";
import { ARCHIVE_FOLDER } from "#runtime/runs/store.ts";
import { ifPossible } from "#system/errors.ts";
import { namesIn } from "#system/files.ts";
import { copiesOf } from "#workspace/copy-folders.ts";

const DRAFT_PREFIX = ".old-";

interface Deletable {
  runs: string[];
  /** These are old enough, but their work is still in a folder of its own. */
  kept: { run: string; folder: string }[];
}

/** The runs that finished over `days` ago, among those in the archive and those about to be. */
export function findDeletable(root: string, days: number, coming: readonly Archivable[]): Deletable {
  const ends = new Map([...readManifest(root).runs, ...coming].map(({ run, ended }) => [run, Date.parse(ended)]));
  const endOf = (run: string): number =>
    ends.get(run) ?? ifPossible(() => statSync(join(root, ARCHIVE_FOLDER, run, JOURNAL_FILE)).mtimeMs) ?? Date.now();
  const folders = copiesOf(root);
  const result: Deletable = { runs: [], kept: [] };
  for (const run of new Set([...archivedRunIds(root), ...coming.map(({ run }) => run)])) {
    if (!(endOf(run) < Date.now() - days * 86_400_000)) continue;
    const folder = folders.find((top) => basename(top).startsWith(run));
    if (folder === undefined) result.runs.push(run);
    else result.kept.push({ run, folder });
  }
  return result;
}

export function deleteRuns(root: string, runs: readonly string[]): void {
  const archive = join(root, ARCHIVE_FOLDER);
  const doomed = new Set(runs);
  if (doomed.size > 0) {
    editManifest(root, (listed) => {
      // Moved first, so that nobody meets half a run.
      for (const run of archivedRunIds(root).filter((id) => doomed.has(id))) {
        renameSync(join(archive, run), join(archive, DRAFT_PREFIX + run));
      }
      return listed.filter(({ run }) => !doomed.has(run));
    });
  }
  for (const name of namesIn(archive).filter((name) => name.startsWith(DRAFT_PREFIX))) {
    rmSync(join(archive, name), { recursive: true, force: true });
  }
}
