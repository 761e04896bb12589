import type { Builds } from "#runtime/builds.ts";
import {
  ARCHIVE_AFTER_HOURS,
  ARCHIVE_MANIFEST,
  type Archivable,
  findArchivable,
  moveToArchive,
} from "#runtime/runs/archive.ts";
import { freeSpace } from "#runtime/runs/free-space.ts";
import { ARCHIVE_FOLDER } from "#runtime/runs/store.ts";
import { count } from "#system/amounts.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { requireRoot } from "#system/project.ts";
import { oneLine } from "#system/terminal.ts";
import { indent, section, someOf } from "#views/terminal/parts.ts";
import { ownWorktreesOf } from "#workspace/copy-folders.ts";
import { respond } from "../program.ts";
import { refuseSpawnedAgent } from "../running/current-run.ts";
import { deleteRuns, findDeletable } from "./delete-runs.ts";

const LISTED_RUNS = 50;

interface ArchiveOptions {
  json?: boolean;
  apply?: boolean;
  /** A number of days. */
  delete?: string;
}

export async function archive({ program }: Builds, options: ArchiveOptions): Promise<void> {
  const { apply: applied = false } = options;
  if (applied) refuseSpawnedAgent("archive runs");
  const days = options.delete === undefined ? undefined : readDays(options.delete);
  const root = requireRoot();
  const { runs: aged, damaged } = await findArchivable(root);
  const { runWithLeftovers } = await import("#runtime/runs/unfinished.ts");
  const needed = aged.some(({ status }) => status !== "done") ? await runWithLeftovers(root) : undefined;
  const found = aged.filter(({ run }) => run !== needed);
  const isHeldBack = found.length < aged.length;
  const runs = applied && found.length > 0 ? moveToArchive(root, found) : found;
  const old = days === undefined ? undefined : findDeletable(root, days, runs);
  let freed = 0;
  if (applied) {
    deleteRuns(root, old?.runs ?? []);
    for (const tree of [root, ...ownWorktreesOf(root)]) freed += await freeSpace(tree);
  }

  const command = `${program} archive${days === undefined ? "" : ` --delete ${days}`} --apply`;
  const isPending = !applied && runs.length + (old?.runs.length ?? 0) > 0;
  const lines = [
    ...(isHeldBack && runs.length === 0 ? ["There is nothing to archive."] : archivedLines(runs, applied)),
    ...(old ? deletedLines(old.runs, `more than ${count(days ?? 0, "day")} ago`, applied) : []),
    ...(freed > 0 ? [`Freed ${size(freed)} of snapshots that nothing refers to.`] : []),
    ...(isPending ? ["", `Nothing was changed. To do that: ${command}`] : []),
    ...section("Left in place", [
      ...damaged.map(({ run, error }) => `${run}  ${oneLine(error.message, 400)}`),
      ...(isHeldBack ? [`${needed}  Its edits are still in the files, and the next run must judge them.`] : []),
      ...(old?.kept ?? []).map(({ run, folder }) => `${run}  ${oneLine(`Its work is still in ${folder}`, 400)}`),
    ]),
  ];
  const value = { applied, runs, damaged, deleted: old?.runs, kept: old?.kept, freed };
  respond(options, { value, text: lines.join("\n") });
}

function size(bytes: number): string {
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} KB` : `${Math.round(bytes / 2 ** 20)} MB`;
}

function readDays(text: string): number {
  if (/^\d{1,5}d?$/.test(text)) return Number.parseInt(text, 10);
  const message = `--delete takes a number of days, as in --delete 90, and not "${oneLine(text)}".`;
  throw new OpcError("usage", message, EXIT.usage);
}

function archivedLines(runs: Archivable[], applied: boolean): string[] {
  const age = `more than ${ARCHIVE_AFTER_HOURS} hours ago`;
  if (runs.length === 0) return [`There is nothing to archive: no run here finished ${age}.`];
  const amount = count(runs.length, "run");
  return [
    applied
      ? `Moved ${amount} to ${ARCHIVE_FOLDER}/, and listed each in ${ARCHIVE_MANIFEST}:`
      : `${amount} finished ${age}:`,
    ...indent(someOf(runs, LISTED_RUNS, ({ run, status, name }) => `${run}  ${status.padEnd(7)}  ${oneLine(name)}`)),
  ];
}

function deletedLines(runs: string[], age: string, applied: boolean): string[] {
  if (runs.length === 0) return [`There is nothing to delete: no archived run without open work finished ${age}.`];
  return [
    `${applied ? "Deleted" : "To be deleted"}, with logs, artifacts and patches: ${count(runs.length, "run")} that finished ${age}:`,
    ...indent(someOf(runs, LISTED_RUNS, (run) => run)),
  ];
}
