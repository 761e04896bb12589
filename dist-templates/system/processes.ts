/** A process id alone names nothing for long: ids are reused, and each sandbox numbers its processes afresh. */

import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { digest } from "./digest.ts";
import { errnoOf, ifPossible } from "./errors.ts";
import { hasProc, startedAt, statOf } from "./process-table.ts";

export interface ProcessMark {
  /** Where `pid` means something: one pid namespace on one boot of one machine. */
  place: string;
  pid: number;
  /**
   * With `/proc`: when it began, in the system's own terms. Elsewhere, asking that costs a process, so this is a time
   * at which it was there, in milliseconds since 1970: whatever began later only has the same id.
   */
  started: string;
}

/** Windows stamps a new process by a clock that may be a tick ahead of Node's. */
const CLOCK_TICK_MS = 20;

function findPlace(): string {
  if (process.platform !== "linux") return hostname();
  const boot = ifPossible(() => readFileSync("/proc/sys/kernel/random/boot_id", "utf8")) ?? hostname();
  const namespace = hasProc ? ifPossible(() => readlinkSync("/proc/self/ns/pid")) : undefined;
  return `${boot} ${namespace ?? Math.random()}`;
}

const place = digest(findPlace()).slice(0, 12);

/** For a process that is there now. */
export function markOf(pid: number): ProcessMark {
  return { place, pid, started: hasProc ? (statOf(pid)?.started ?? "") : String(Date.now()) };
}

export const THIS_PROCESS: ProcessMark = markOf(process.pid);

/** Whether any process has this id. One that this user may not signal does. */
function isTaken(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errnoOf(error) !== "ESRCH";
  }
}

/**
 * Undefined when it cannot be told from here. With `quickly`, no program is started to find out, so without `/proc`
 * the answer is never true.
 */
export function isAlive(mark: ProcessMark, { quickly = false } = {}): boolean | undefined {
  const { pid, started } = mark;
  if (mark.place !== place) return undefined;
  const stat = hasProc ? statOf(pid) : undefined;
  if (stat) return stat.started === started;
  // With `/proc`, only a zombie and another user's hidden process are left.
  if (hasProc) return isTaken(pid) && !ifPossible(() => process.kill(pid, 0)) ? undefined : false;
  if (!isTaken(pid)) return false;
  if (quickly || !/^\d+$/.test(started)) return undefined;
  const began = pid === process.pid ? Number(THIS_PROCESS.started) : startedAt(pid);
  return Number.isNaN(began) ? undefined : began <= Number(started) + CLOCK_TICK_MS;
}
