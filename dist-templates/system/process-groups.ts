/** Ends a process with all that it started: its group, or on Windows, which has no groups, its tree. */
import { setTimeout as sleep } from "node:timers/promises";
import { errnoOf, ifPossible } from "./errors.ts";
import { type Listed, listProcesses } from "./process-table.ts";
import { isAlive, type ProcessMark, THIS_PROCESS } from "./processes.ts";
import { endTree } from "./windows.ts";

const GRACE_MS = 2000;
const POLL_MS = 25;

/** Asks a process group to stop, and kills what is left of it after two seconds. */
export async function endGroup(pid: number): Promise<void> {
  if (process.platform === "win32") return endTree(pid);
  if (!signalGroup(pid, "SIGTERM")) return;
  for (let waited = 0; waited < GRACE_MS; waited += POLL_MS) {
    await sleep(POLL_MS);
    if (!signalGroup(pid, 0)) return;
  }
  signalGroup(pid, "SIGKILL");
}

function signalGroup(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-pid, signal);
  } catch (error) {
    if (errnoOf(error) === "ESRCH" || errnoOf(error) === "EPERM") return false;
    throw error;
  }
}

/**
 * Kills a process group, but only one that is provably the group that `leader` began for `run`. `heldUntil` is when
 * the process that started it was last known to live.
 */
export function killOrphanedGroup(leader: ProcessMark, run: string, heldUntil = 0): void {
  if (leader.place !== THIS_PROCESS.place || !(leader.pid > 1)) return;
  if (process.platform === "win32") {
    if (isAlive(leader)) void endTree(leader.pid);
    return;
  }
  // Whatever a run starts has its id in its environment, but macOS may hide that of its own programs.
  const isOurs = ({ environment, startedAt = Infinity }: Listed): boolean =>
    environment().includes(run) || startedAt <= heldUntil;
  // A group can outlive its leader. While it does, no other process gets the leader's id.
  const hasOutlived = (): boolean => {
    const members = listProcesses().filter(({ group }) => group === leader.pid);
    return members.every(({ pid }) => pid !== leader.pid) && members.some(isOurs);
  };
  if (isAlive(leader) || hasOutlived()) ifPossible(() => process.kill(-leader.pid, "SIGKILL"));
}
