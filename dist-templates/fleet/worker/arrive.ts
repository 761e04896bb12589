/** Makes an attempt's clone, and opens or restores the run in it. */
import { existsSync, mkdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Workflow } from "#protocol/manifest.ts";
import type { Builds, Built } from "#runtime/builds.ts";
import { SCRIPT_FILE, SETTINGS_FILE } from "#runtime/runs/store.ts";
import { DIST_FOLDER } from "#system/project.ts";
import { git } from "#workspace/git/run.ts";
import type { Fleet } from "../fleet.ts";
import { setUp } from "../set-up.ts";
import { type Job, STORED } from "../state/checkpoint.ts";
import type { StateRemote, StoredRun } from "../state/remote.ts";
import { restoreRun, updateSubmodules } from "../state/restore.ts";
import type { AttemptFolder } from "./folder.ts";
import type { Mirror } from "./mirror.ts";

export interface Site {
  root: string;
  /** The run's open copies. */
  copies: string[];
}

interface Arrival {
  fleet: Fleet;
  mirror: Mirror;
  remote: StateRemote;
  folder: AttemptFolder;
}

export async function layOut({ fleet, mirror, remote, folder }: Arrival, stored: StoredRun, job: Job): Promise<Site> {
  // Some tools take a project's name from its folder.
  const top = join(folder.work, basename(fleet.repository.top));
  const root = resolve(top, job.prefix);
  folder.setRoot(root);
  await mirror.clone(top);
  // For the commits that the run makes.
  remote.scratch.borrowFrom(join(top, ".git"));
  const { work, card } = stored.checkpoint;
  if (work) {
    mkdirSync(root, { recursive: true });
    return { root, copies: await restoreRun(remote, stored, work, { root, tree: root }) };
  }
  await git({ cwd: top }, ["checkout", "--quiet", "--force", "-B", `opc/${card.run}`, job.commit]);
  await updateSubmodules(top);
  return { root, copies: [] };
}

/** The flow as it was built when the run was queued. */
export async function queuedFlow(remote: StateRemote, stored: StoredRun): Promise<Built<Workflow>> {
  const read = async (name: string): Promise<string> => (await remote.read(stored, `${STORED.run}/${name}`)).toString();
  const [source, settings] = await Promise.all([read(SCRIPT_FILE), read(SETTINGS_FILE)]);
  return { source, workflow: JSON.parse(settings) };
}

/** Remakes what git does not hold: the project's dependencies, and a build that its hooks need but it does not commit. */
export async function prepare(
  { root, copies }: Site,
  { setup: command, guarded }: Workflow,
  { folder, builds, signal }: { folder: AttemptFolder; builds: Builds; signal: AbortSignal },
): Promise<void> {
  const lease = folder.locks.share("setting up");
  try {
    if (command !== undefined)
      await setUp([root, ...copies], { command, logs: folder.path, signal, onSpawn: lease.adopt });
  } finally {
    lease.release();
  }
  if (guarded && !existsSync(join(root, DIST_FOLDER, "manifest.json"))) await builds.manifest(root);
}
