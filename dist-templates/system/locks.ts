/**
 * Locks and leases. A contender first leaves a file that only it can have named, and then looks for rivals: of two
 * that overlap, at least one sees the other and steps back. Clearing a dead holder removes that holder's own file,
 * so it can never remove a lock that somebody else has just taken.
 */

import { appendFileSync, mkdirSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { digest } from "./digest.ts";
import { ifPossible, OpcError } from "./errors.ts";
import { namesIn, readTextIfPresent } from "./files.ts";
import { killOrphanedGroup } from "./process-groups.ts";
import { isAlive, markOf, THIS_PROCESS } from "./processes.ts";

const HEARTBEAT_MS = 1000;
/** A holder that cannot be seen from here, as in another sandbox, counts as dead after this long without a beat. */
const SILENCE_MS = 8000;
const PATIENCE_MS = 60_000;

export interface Lease {
  /** Notes a process group, which is ended if this process dies while it holds the lease. */
  adopt(pid: number): void;
  release(): void;
}

export class Locks {
  readonly #folder: string;
  readonly #others: () => string[];

  /**
   * `folder` lies directly in the folder of the run, or of all runs, that the locks are for. `others` gives the folders
   * of rivals in other work trees, which are only read.
   */
  constructor(folder: string, others: () => string[] = () => []) {
    this.#folder = folder;
    this.#others = others;
  }

  /** Runs `work`, which must be short, while no other process does so under this name. */
  during<T>(name: string, work: () => T): T {
    const deadline = Date.now() + PATIENCE_MS;
    let file = this.#contend(name);
    for (let tries = 1; file === undefined; tries++) {
      if (Date.now() > deadline) {
        const message = `Another opc process has held a lock in ${this.#folder} for a minute. If it is suspended, continue or end it, then try again.`;
        throw new OpcError("locked", message);
      }
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.random() * Math.min(tries * 4, 100));
      file = this.#contend(name);
    }
    try {
      return work();
    } finally {
      rmSync(file, { force: true });
    }
  }

  /** A lock for long work, or undefined while somebody else has it. */
  lease(name: string): Lease | undefined {
    const file = this.#contend(name);
    return file === undefined ? undefined : keepAlive(file);
  }

  /** A lease that any number of processes can have at once. It only makes `isHeld` true. */
  share(name: string): Lease {
    return keepAlive(this.#leave(name));
  }

  isHeld(name: string): boolean {
    return this.#files(keyOf(name)).some(isLive);
  }

  isAnyHeld(): boolean {
    return this.#files("").some(isLive);
  }

  /** Clears what dead processes held, and ends the process groups that they left. */
  recover(): void {
    for (const file of this.#files("")) if (!isLive(file)) this.#clear(file);
  }

  #contend(name: string): string | undefined {
    const own = this.#leave(name);
    const elsewhere = this.#others().flatMap((folder) => this.#files(keyOf(name), folder).filter(isLive));
    for (const rival of [...elsewhere, ...this.#files(keyOf(name))]) {
      if (rival === own) continue;
      if (elsewhere.includes(rival) || isLive(rival)) {
        rmSync(own, { force: true });
        return undefined;
      }
      this.#clear(rival);
    }
    return own;
  }

  #leave(name: string): string {
    const { place, pid, started } = THIS_PROCESS;
    const file = join(this.#folder, [keyOf(name), place, pid, started, Math.random().toString(36).slice(2)].join("-"));
    mkdirSync(this.#folder, { recursive: true });
    writeFileSync(file, "");
    return file;
  }

  #files(key: string, folder = this.#folder): string[] {
    return namesIn(folder).flatMap((name) => (name.startsWith(key) ? [join(folder, name)] : []));
  }

  #clear(file: string): void {
    const [, place = ""] = basename(file).split("-");
    const beat = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
    for (const [, pid, started = ""] of (readTextIfPresent(file) ?? "").matchAll(/^(\d+) (.*)\n/gm)) {
      killOrphanedGroup({ place, pid: Number(pid), started }, basename(dirname(this.#folder)), beat);
    }
    rmSync(file, { force: true });
  }
}

function keyOf(name: string): string {
  return digest(name).slice(0, 16);
}

function isLive(file: string): boolean {
  const [, place = "", pid, started = ""] = basename(file).split("-");
  const beat = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (beat === undefined) return false;
  const isBeating = Math.abs(Date.now() - beat) < SILENCE_MS;
  return isAlive({ place, pid: Number(pid), started }, { quickly: isBeating }) ?? isBeating;
}

function keepAlive(file: string): Lease {
  // If these writes fail, the journal's next one will too, and that is the error to show.
  const timer = setInterval(() => ifPossible(() => utimesSync(file, new Date(), new Date())), HEARTBEAT_MS).unref();
  return {
    adopt: (pid) => ifPossible(() => appendFileSync(file, `${pid} ${markOf(pid).started}\n`)),
    release() {
      clearInterval(timer);
      ifPossible(() => rmSync(file, { force: true }));
    },
  };
}
