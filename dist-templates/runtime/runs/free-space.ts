/** Which snapshots are still needed. The hooks bundle this, so it reads journals as text and replays none. */
import { lstatSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { namesIn, readTextIfPresent } from "#system/files.ts";
import { RUN_ID_PATTERN, RUNS_FOLDER } from "#system/project.ts";
import { releaseRemovedFolders } from "#workspace/copies/location.ts";
import { COPY_LINKS_FOLDER, projectOf } from "#workspace/copy-folders.ts";
import { SNAPSHOTS_FOLDER } from "#workspace/git/own-files.ts";
import { JOURNAL_FILE } from "../journal/journal.ts";
import { isOver, readSummary } from "./summary.ts";

const HOUR_MS = 3_600_000;
/** The next run may go on from the files of one that has just ended. */
const RECENT_MS = 48 * HOUR_MS;
const RUN_ID = new RegExp(`^${RUN_ID_PATTERN}`);
const ID = /\b([0-9a-f]{64}|[0-9a-f]{40})\b/g;

/** Frees the snapshots of a project root or a run's worktree. Gives the bytes. */
export async function freeSpace(tree: string): Promise<number> {
  const { pruneStore } = await import("#workspace/prune.ts");
  const project = projectOf(tree);
  releaseRemovedFolders(tree, (name) => hasEnded(project, join(tree, COPY_LINKS_FOLDER, name)));
  return pruneStore(tree, () => [...new Set([tree, project])].flatMap(referencesIn));
}

/** At most once an hour. It never fails the work that it comes with: `opc archive --apply` shows what stops it. */
export async function freeSpaceIfDue(tree: string): Promise<void> {
  const stamp = join(tree, SNAPSHOTS_FOLDER, "last-freed");
  const last = lstatSync(stamp, { throwIfNoEntry: false })?.mtimeMs;
  if (last !== undefined && Math.abs(Date.now() - last) < HOUR_MS) return;
  try {
    // A hook runs outside the agent's sandbox, so it follows no link in the file's place.
    rmSync(stamp, { force: true });
    writeFileSync(stamp, "", { flag: "wx" });
    if (last !== undefined) await freeSpace(tree);
  } catch {}
}

/** Evidence and chats only compare the ids of snapshots, so only journals need what is in them. */
function referencesIn(root: string): string[] {
  const runs = join(root, RUNS_FOLDER);
  const isNeeded = (run: string): boolean => {
    const summary = readSummary(root, run);
    return !summary || !isOver(summary.status) || ageOf(join(runs, run, JOURNAL_FILE)) < RECENT_MS;
  };
  const journals = namesIn(runs)
    .filter((name) => RUN_ID.test(name) && isNeeded(name))
    .map((run) => join(runs, run, JOURNAL_FILE));
  return journals.flatMap((file) => readTextIfPresent(file)?.match(ID) ?? []);
}

/** Whether the run that a copy is named after is over. A worktree is made before its run, and may be on its way. */
function hasEnded(project: string, link: string): boolean {
  const summary = readSummary(project, RUN_ID.exec(basename(link))?.[0] ?? "");
  return summary ? isOver(summary.status) : ageOf(link) > HOUR_MS;
}

const ageOf = (path: string): number => Date.now() - (lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
