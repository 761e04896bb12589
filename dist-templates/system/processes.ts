/** A process id alone names nothing for long: ids are reused, and each sandbox numbers its processes afresh. */

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { digest } from "./digest.ts";
import { ifPossible } from "./errors.ts";

export interface ProcessMark {
  /** Where `pid` means something: one pid namespace on one boot of one machine. */
  place: string;
  pid: number;
  /** When it began, in the system's own terms. Empty where that is not known. */
  started: string;
}

/** A sandbox may show the `/proc` of the world outside it, whose numbers are not its own. */
export const hasProc = ifPossible(() => readlinkSync("/proc/self")) === String(process.pid);

function findPlace(): string {
  if (process.platform !== "linux") return hostname();
  const boot = ifPossible(() => readFileSync("/proc/sys/kernel/random/boot_id", "utf8")) ?? hostname();
  const namespace = hasProc ? ifPossible(() => readlinkSync("/proc/self/ns/pid")) : undefined;
  return `${boot} ${namespace ?? Math.random()}`;
}

export function statOf(pid: number): { group: number; started: string } | undefined {
  const text = ifPossible(() => readFileSync(`/proc/${pid}/stat`, "utf8"));
  // The program's name comes first, in brackets, and may hold anything.
  const fields = text?.slice(text.lastIndexOf(")") + 2).split(" ");
  return fields && fields[0] !== "Z" ? { group: Number(fields[2]), started: fields[19] ?? "" } : undefined;
}

function startOf(pid: number): string {
  if (hasProc) return statOf(pid)?.started ?? "";
  const env = { PATH: process.env.PATH, LC_ALL: "C", TZ: "UTC" };
  return spawnSync("ps", ["-o", "lstart=", "-p", String(pid)], { encoding: "utf8", env }).stdout?.trim() ?? "";
}

export const THIS_PROCESS: ProcessMark = {
  place: digest(findPlace()).slice(0, 12),
  pid: process.pid,
  started: hasProc ? startOf(process.pid) : "",
};

export function markOf(pid: number): ProcessMark {
  return { place: THIS_PROCESS.place, pid, started: startOf(pid) };
}

/** Undefined when it cannot be told from here. */
export function isAlive({ place, pid, started }: ProcessMark): boolean | undefined {
  if (place !== THIS_PROCESS.place) return undefined;
  if (hasProc && statOf(pid)) return startOf(pid) === started;
  try {
    process.kill(pid, 0);
    // With `/proc`, only a zombie gets here.
    return hasProc ? false : undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH" ? false : undefined;
  }
}

/** Ends a process group, but only one that is provably the group that `leader` began for `run`. */
export function killOrphanedGroup(leader: ProcessMark, run: string): void {
  if (leader.place !== THIS_PROCESS.place || !(leader.pid > 1)) return;
  const started = startOf(leader.pid);
  const ours = started === "" ? hasMemberOf(leader.pid, run) : started === leader.started;
  if (ours) ifPossible(() => process.kill(-leader.pid, "SIGKILL"));
}

/** A group can outlive its leader. Whatever a run starts has the run's id in its environment. */
function hasMemberOf(group: number, run: string): boolean {
  return (hasProc ? readdirSync("/proc") : [])
    .filter((name) => /^\d+$/.test(name) && statOf(Number(name))?.group === group)
    .some((name) => ifPossible(() => readFileSync(`/proc/${name}/environ`).includes(run)));
}
