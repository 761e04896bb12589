/** A worker's place on disk: a folder for each worker on the machine, and in that one for each attempt. */
import { existsSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { ARTIFACTS_FOLDER, runFolder, runIds } from "#runtime/runs/store.ts";
import { ifPossible } from "#system/errors.ts";
import { namesIn, readTextIfPresent, writeWhole } from "#system/files.ts";
import { endLeftovers } from "#system/leftovers.ts";
import { type Lease, Locks } from "#system/locks.ts";
import { RUNS_FOLDER } from "#system/project.ts";
import { endServices } from "#system/service-records.ts";
import { releaseFolder } from "#workspace/copies/location.ts";
import { copiesOf } from "#workspace/copy-folders.ts";

const WORKER = "worker-";
const ATTEMPT = "attempt-";
const ROOT_FILE = "root";
const KEEP_FILE = "keep";

const locksOf = (folder: string): Locks => new Locks(join(folder, "locks"));
const foldersIn = (parent: string, prefix: string): string[] =>
  namesIn(parent).flatMap((name) => (name.startsWith(prefix) ? join(parent, name) : []));

export class WorkerFolder {
  readonly path: string;
  readonly #parent: string;
  readonly #alive: Lease;

  constructor(parent: string) {
    mkdirSync(parent, { recursive: true, mode: 0o700 });
    this.#parent = realpathSync(parent);
    // Under a lock, so that no other worker meets the folder before it shows that its owner lives.
    [this.path, this.#alive] = locksOf(this.#parent).during("workers", () => {
      const path = mkdtempSync(join(this.#parent, WORKER));
      return [path, locksOf(path).share("alive")] as const;
    });
  }

  /** Ends the agents, commands and services that dead workers left running, and removes their folders. */
  async clearDeadWorkers(): Promise<void> {
    const dead = locksOf(this.#parent).during("workers", () =>
      foldersIn(this.#parent, WORKER).filter((folder) => !locksOf(folder).isHeld("alive")),
    );
    for (const folder of dead) await clearWorker(folder);
  }

  newAttempt(): AttemptFolder {
    return new AttemptFolder(mkdtempSync(join(this.path, ATTEMPT)));
  }

  async remove(): Promise<void> {
    this.#alive.release();
    await clearWorker(this.path);
  }
}

export class AttemptFolder {
  readonly path: string;
  /** The folder that holds its clone. */
  readonly work: string;
  readonly locks: Locks;

  constructor(path: string) {
    this.path = path;
    this.work = join(path, "work");
    this.locks = locksOf(path);
  }

  /** Notes where the project lies in it, for whoever clears it. */
  setRoot(root: string): void {
    writeWhole(join(this.path, ROOT_FILE), root);
  }

  /** For work that no checkpoint can hold. Gives where the clone will lie once the attempt has ended. */
  keepWork(): string {
    const place = join(this.path, "../..", `kept-${basename(this.path)}`);
    writeWhole(join(this.path, KEEP_FILE), place);
    return place;
  }

  async remove(): Promise<void> {
    this.locks.recover();
    const root = readTextIfPresent(join(this.path, ROOT_FILE));
    if (root !== undefined) await clearProject(root);
    const place = readTextIfPresent(join(this.path, KEEP_FILE));
    if (place !== undefined && existsSync(this.work)) renameSync(this.work, place);
    removeFolder(this.path);
  }
}

async function clearWorker(folder: string): Promise<void> {
  for (const attempt of foldersIn(folder, ATTEMPT)) await new AttemptFolder(attempt).remove();
  removeFolder(folder);
}

async function clearProject(root: string): Promise<void> {
  await endServices(join(root, RUNS_FOLDER), () => true);
  for (const folder of runIds(root).map((id) => runFolder(root, id))) {
    locksOf(folder).recover();
    await endLeftovers(folder, `OPC_ARTIFACTS=${join(folder, ARTIFACTS_FOLDER)}`);
  }
  for (const copy of copiesOf(root)) {
    removeFolder(copy);
    releaseFolder(root, copy);
  }
}

/** The work is on the state remote by now. A read-only folder that a tool left must not end the worker. */
function removeFolder(folder: string): void {
  ifPossible(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
}
