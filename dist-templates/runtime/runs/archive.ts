/** Moves finished runs out of the way. An archived run can still be read. */

import { existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { jsonFile, parseJson } from "#protocol/json.ts";
import { explainError, OpcError } from "#system/errors.ts";
import { namesIn, readTextIfPresent, writeWhole } from "#system/files.ts";
import { refuseNewer } from "#system/formats.ts";
import { Locks } from "#system/locks.ts";
import { RUN_ID_PATTERN, SHARED_LOCKS_FOLDER } from "#system/project.ts";
import { readClaims } from "../claims/store.ts";
import { currentActor } from "./actor.ts";
import { Run } from "./run.ts";
import { ARCHIVE_FOLDER, runFolder, runIds } from "./store.ts";
import { isOver, type RunStatus } from "./summary.ts";

export const ARCHIVE_AFTER_HOURS = 48;
export const ARCHIVE_MANIFEST = `${ARCHIVE_FOLDER}/manifest.json`;
const ARCHIVE_FORMAT = 1;

export interface Archivable {
  run: string;
  name: string;
  status: RunStatus;
  /** An ISO time. */
  ended: string;
  /** The hash of its journal's last line, which stands for all of them. */
  journal: string;
}

interface DamagedRun {
  run: string;
  error: { code: string; message: string };
}

interface ArchiveManifest {
  format: number;
  runs: (Archivable & { archived: string; by: string })[];
}

/** Goes by each run's journal, as a summary may be behind it. */
export async function findArchivable(root: string): Promise<{ runs: Archivable[]; damaged: DamagedRun[] }> {
  const claimed = readClaims(root).flatMap(({ state, run }) => (state === "held" ? [run] : []));
  const latest = Date.now() - ARCHIVE_AFTER_HOURS * 3_600_000;
  const runs: Archivable[] = [];
  const damaged: DamagedRun[] = [];
  for (const run of runIds(root).filter((id) => !claimed.includes(id))) {
    try {
      const { status, workflow, history } = await Run.load(root, run);
      const last = history.at(-1);
      if (!last || !isOver(status) || Date.parse(last.at) > latest) continue;
      runs.push({ run, name: workflow.name, status, ended: last.at, journal: last.hash });
    } catch (error) {
      const { code, message } = explainError(error);
      if (code !== "unknown-run") damaged.push({ run, error: { code, message } });
    }
  }
  return { runs, damaged };
}

/** The manifest is written first, so a crash leaves no moved run unlisted, and doing it again finishes the job. */
export function moveToArchive(root: string, runs: readonly Archivable[]): Archivable[] {
  return whileLocked(root, () => {
    const left = runs.filter(({ run }) => existsSync(runFolder(root, run)));
    if (left.length === 0) return left;
    const listed = new Map(readManifest(root).runs.map((entry) => [entry.run, entry]));
    const archived = new Date().toISOString();
    const by = currentActor();
    for (const entry of left) listed.set(entry.run, { ...entry, archived, by });
    writeManifest(root, [...listed.values()]);
    for (const { run } of left) {
      const target = join(root, ARCHIVE_FOLDER, run);
      if (existsSync(target)) {
        const message = `${ARCHIVE_FOLDER} already has a run ${run}. Remove the copy that you do not want, and try again.`;
        throw new OpcError("already-archived", message);
      }
      renameSync(runFolder(root, run), target);
    }
    return left;
  });
}

/** Oldest first. */
export function archivedRunIds(root: string): string[] {
  const runId = new RegExp(`^${RUN_ID_PATTERN}$`);
  return namesIn(join(root, ARCHIVE_FOLDER)).filter((name) => runId.test(name));
}

export function editManifest(root: string, edit: (runs: ArchiveManifest["runs"]) => ArchiveManifest["runs"]): void {
  whileLocked(root, () => writeManifest(root, edit(readManifest(root).runs)));
}

function whileLocked<T>(root: string, work: () => T): T {
  return new Locks(join(root, SHARED_LOCKS_FOLDER)).during("archive", work);
}

function writeManifest(root: string, runs: ArchiveManifest["runs"]): void {
  writeWhole(join(root, ARCHIVE_MANIFEST), jsonFile({ format: ARCHIVE_FORMAT, runs }));
}

export function readManifest(root: string): ArchiveManifest {
  const text = readTextIfPresent(join(root, ARCHIVE_MANIFEST));
  if (text === undefined) return { format: ARCHIVE_FORMAT, runs: [] };
  const manifest = parseJson(text) as ArchiveManifest | undefined;
  refuseNewer(manifest, ARCHIVE_FORMAT, ARCHIVE_MANIFEST, "archive");
  if (manifest?.format === ARCHIVE_FORMAT && Array.isArray(manifest.runs)) return manifest;
  const message = `${ARCHIVE_MANIFEST} is damaged, so nothing was moved. Restore it, or move it away to begin a new one.`;
  throw new OpcError("damaged-archive", message);
}
