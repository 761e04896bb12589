/** Runs a project's `notify` command once for each event of a run. What it has been told is kept beside the journal. */
import { join } from "node:path";
import { jsonFile } from "#protocol/json.ts";
import { redact, secretValues } from "#protocol/redact.ts";
import { duration } from "./amounts.ts";
import { ifPossible, OpcError } from "./errors.ts";
import { readText, writeWhole } from "./files.ts";
import type { Locks } from "./locks.ts";

const NOTIFIED_FILE = "notified.json";
const TIMEOUT_MS = 30_000;

interface Notified {
  told: string[];
  /** One for each way in which the command has failed. */
  notices: string[];
}

interface NotifyingRun {
  root: string;
  folder: string;
  locks: Locks;
  secrets: string[];
}

export function readNotified(folder: string): Notified {
  const { told, notices } = ifPossible(() => JSON.parse(readText(join(folder, NOTIFIED_FILE)))) ?? {};
  return Array.isArray(told) && Array.isArray(notices) ? { told, notices } : { told: [], notices: [] };
}

export function hasUntold(folder: string, events: readonly string[]): boolean {
  const told = events.length > 0 ? readNotified(folder).told : [];
  return events.some((event) => !told.includes(event));
}

/** Whether the command was run. An event is marked afterwards, so a crash may tell it twice, but never loses it. */
export async function notifyOnce(
  run: NotifyingRun,
  command: string,
  events: string[],
  state: () => object,
): Promise<boolean> {
  const lease = hasUntold(run.folder, events) && run.locks.lease("notify");
  if (!lease) return false;
  try {
    if (!hasUntold(run.folder, events)) return false;
    const fault = await runCommand(run, command, jsonFile(state()), lease.adopt).catch(unableToRun);
    const { told, notices } = readNotified(run.folder);
    const notified = { told: [...new Set([...told, ...events])], notices: [...new Set([...notices, ...fault])] };
    writeWhole(join(run.folder, NOTIFIED_FILE), jsonFile(notified));
    return true;
  } finally {
    lease.release();
  }
}

function unableToRun(error: unknown): string[] {
  if (!(error instanceof OpcError)) throw error;
  return [`The \`notify\` command of .opc/opc.yaml could not run. ${error.message}`];
}

/** Gives a notice if it failed. The command is left out of that, as it may hold the address of a webhook. */
async function runCommand(
  run: NotifyingRun,
  command: string,
  stdin: string,
  onSpawn: (pid: number) => void,
): Promise<string[]> {
  const { runProcess } = await import("./run-process.ts");
  const { inShell } = await import("./shell.ts");
  const { root: cwd, secrets } = run;
  const { code, timedOut, stderr, stderrFile } = await runProcess({
    ...(await inShell(command)),
    cwd,
    env: { ...process.env, PWD: cwd },
    stdin,
    secrets,
    log: join(run.folder, "logs", "notify"),
    timeoutMs: TIMEOUT_MS,
    onSpawn,
  });
  if (code === 0) return [];
  const ended = timedOut ? `was ended after ${duration(TIMEOUT_MS)}` : `exited with ${code}`;
  const said = redact(stderr, [...secrets, ...secretValues(process.env)])
    .trim()
    .split("\n")
    .at(-1)
    ?.slice(0, 200);
  const output = said ? ` It said: ${said} (more in ${stderrFile})` : "";
  return [
    `The \`notify\` command of .opc/opc.yaml ${ended}, so nobody may have been told. The run is not affected.${output}`,
  ];
}
