/**
 * A snapshot is taken before anything refers to it. So each process that uses the store leaves a file there while it
 * lives, and a clean-up spares whatever was written since the oldest of them.
 */
import { mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { errnoOf, ifPossible } from "#system/errors.ts";
import { namesIn } from "#system/files.ts";
import { isAlive, THIS_PROCESS } from "#system/processes.ts";

const USERS_FOLDER = "users";
/** A process that cannot be seen from here, as in another sandbox, counts as alive for this long. */
const UNSEEN_LIFE_MS = 24 * 3_600_000;

const ownFiles = new Set<string>();

export function markInUse(store: string): void {
  const { place, pid, started } = THIS_PROCESS;
  const file = join(store, USERS_FOLDER, [place, pid, started].join("-"));
  mkdirSync(dirname(file), { recursive: true });
  try {
    writeFileSync(file, "", { flag: "wx" });
  } catch (error) {
    if (errnoOf(error) !== "EEXIST") throw error;
  }
  if (ownFiles.size === 0) {
    process.once("exit", () => {
      for (const own of ownFiles) ifPossible(() => rmSync(own));
    });
  }
  ownFiles.add(file);
}

/** When the oldest living user began, by the disk's clock. This process is one of them. */
export function inUseSince(store: string): number {
  markInUse(store);
  const times = namesIn(join(store, USERS_FOLDER)).flatMap((name) => {
    const file = join(store, USERS_FOLDER, name);
    const since = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
    if (since === undefined) return [];
    const [place = "", pid, started = ""] = name.split("-");
    const alive =
      ownFiles.has(file) || (isAlive({ place, pid: Number(pid), started }) ?? Date.now() - since < UNSEEN_LIFE_MS);
    if (!alive) rmSync(file, { force: true });
    return alive ? since : [];
  });
  return times.length > 0 ? Math.min(...times) : 0;
}
