/** Ends the processes that a run's commands and agents left running. */
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseJson } from "#protocol/json.ts";
import { ifPossible } from "./errors.ts";
import { readTextIfPresent } from "./files.ts";
import { type Listed, listProcesses, SEPARATOR } from "./process-table.ts";
import { isAlive, markOf, type ProcessMark } from "./processes.ts";
import { endTree } from "./windows.ts";

const LEFTOVERS_FILE = "leftovers.jsonl";
const GRACE_MS = 2000;
const POLL_MS = 25;

/** Notes in the run's folder what is still running in a command's group. Windows can only tell of the command itself. */
export function noteLeftovers(runFolder: string, group: number): void {
  const hasGroups = process.platform !== "win32";
  if (!ifPossible(() => process.kill(hasGroups ? -group : group, 0))) return;
  const file = join(runFolder, LEFTOVERS_FILE);
  const members = hasGroups ? listProcesses().filter((listed) => listed.group === group) : [{ pid: group }];
  ifPossible(() => appendFileSync(file, members.map(({ pid }) => `${JSON.stringify(markOf(pid))}\n`).join("")));
}

/**
 * Ends the processes that were noted, with their groups, and those that inherited `variable`, which finds one
 * that has left its group. Each is asked to stop, and killed after two seconds.
 */
export async function endLeftovers(runFolder: string, variable: string): Promise<void> {
  const file = join(runFolder, LEFTOVERS_FILE);
  const noted = (readTextIfPresent(file) ?? "").split("\n").flatMap((line) => (parseJson(line) as ProcessMark) ?? []);
  const living = new Set(noted.filter((mark) => isAlive(mark)).map(({ pid }) => pid));
  if (process.platform === "win32") await Promise.all([...living].map(endTree));
  const all = listProcesses();
  const groups = new Set(all.filter(({ pid }) => living.has(pid)).map(({ group }) => group));
  const ownGroup = all.find(({ pid }) => pid === process.pid)?.group;
  const entry = SEPARATOR + variable + SEPARATOR;
  const leftIn = (processes: Listed[]): number[] =>
    processes
      .filter(({ group, environment }) => group !== ownGroup && (groups.has(group) || environment().includes(entry)))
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
