/** Ends the processes that a run's commands and agents left running. */
import { spawnSync } from "node:child_process";
import { appendFileSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseJson } from "#protocol/json.ts";
import { ifPossible } from "./errors.ts";
import { readTextIfPresent } from "./files.ts";
import { hasProc, isAlive, markOf, type ProcessMark, statOf } from "./processes.ts";

const LEFTOVERS_FILE = "leftovers.jsonl";
const GRACE_MS = 2000;
const POLL_MS = 25;

interface Listed {
  pid: number;
  group: number;
  /** Whether its environment holds this `NAME=VALUE`. */
  has(variable: string): boolean;
}

function listProcesses(): Listed[] {
  if (hasProc) {
    return readdirSync("/proc").flatMap((name) => {
      const stat = /^\d+$/.test(name) ? statOf(Number(name)) : undefined;
      const environment = (): string => ifPossible(() => readFileSync(`/proc/${name}/environ`, "utf8")) ?? "";
      const has = (variable: string): boolean => environment().split("\0").includes(variable);
      return stat ? [{ pid: Number(name), group: stat.group, has }] : [];
    });
  }
  if (process.platform !== "darwin") return [];
  const { stdout } = spawnSync("ps", ["-xEww", "-o", "pid=,pgid=,command="], { encoding: "utf8", maxBuffer: 2 ** 26 });
  return [...(stdout ?? "").matchAll(/^ *(\d+) +(\d+) (.*)$/gm)].map(([, pid, group, command]) => ({
    pid: Number(pid),
    group: Number(group),
    has: (variable) => `${command} `.includes(` ${variable} `),
  }));
}

/** Notes in the run's folder what is still running in the group of a command that has ended. */
export function noteLeftovers(runFolder: string, group: number): void {
  if (!ifPossible(() => process.kill(-group, 0))) return;
  const file = join(runFolder, LEFTOVERS_FILE);
  const members = listProcesses().filter((listed) => listed.group === group);
  ifPossible(() => appendFileSync(file, members.map(({ pid }) => `${JSON.stringify(markOf(pid))}\n`).join("")));
}

/**
 * Ends the processes that were noted, with their groups, and those that inherited `variable`, which finds one
 * that has left its group. Each is asked to stop, and killed after two seconds.
 */
export async function endLeftovers(runFolder: string, variable: string): Promise<void> {
  const file = join(runFolder, LEFTOVERS_FILE);
  const noted = (readTextIfPresent(file) ?? "").split("\n").flatMap((line) => (parseJson(line) as ProcessMark) ?? []);
  const living = new Set(noted.filter(isAlive).map(({ pid }) => pid));
  const all = listProcesses();
  const groups = new Set(all.filter(({ pid }) => living.has(pid)).map(({ group }) => group));
  const ownGroup = all.find(({ pid }) => pid === process.pid)?.group;
  const leftIn = (processes: Listed[]): number[] =>
    processes
      .filter(({ group, has }) => group !== ownGroup && (groups.has(group) || has(variable)))
      .map(({ pid }) => pid);

  let left = leftIn(all);
  signalAll(left, "SIGTERM");
  for (const deadline = Date.now() + GRACE_MS; left.length > 0 && Date.now() < deadline; ) {
    await sleep(POLL_MS);
    left = leftIn(listProcesses());
  }
  signalAll(left, "SIGKILL");
  ifPossible(() => rmSync(file));
}

function signalAll(pids: readonly number[], signal: NodeJS.Signals): void {
  for (const pid of pids) ifPossible(() => process.kill(pid, signal));
}
