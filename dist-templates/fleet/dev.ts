/** `opc fleet dev`: a server, a state remote and workers on this machine. Its runs are kept for the next time. */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { temporal } from "#fleet/temporal";
import type { FleetSettings } from "#protocol/fleet.ts";
import { jsonFile, parseJson } from "#protocol/json.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { readText, readTextIfPresent, writeWhole } from "#system/files.ts";
import { catchInterrupts } from "#system/interrupt.ts";
import { Locks } from "#system/locks.ts";
import { acceptsConnections, freePort } from "#system/ports.ts";
import { endGroup } from "#system/process-groups.ts";
import { isAlive, markOf, THIS_PROCESS } from "#system/processes.ts";
import { programsNamed } from "#system/programs.ts";
import { prepareRunsFolder } from "#system/project.ts";
import { excerpt } from "#system/terminal.ts";
import { git } from "#workspace/git/run.ts";
import { wakeAll } from "./batch.ts";
import {
  DEV_RECORD,
  DEV_STATE,
  type DevRecord,
  FLEET_FOLDER,
  type Fleet,
  openFleet,
  requireRepository,
} from "./fleet.ts";
import { listRuns } from "./list.ts";
import { withQueue } from "./server.ts";

const START_MS = 60_000;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

interface DevOptions {
  workers: number;
  /** The command line of one worker, after the path of Node. */
  workerArguments: string[];
  onReady(fleet: Fleet): void;
}

/** Returns when it has been interrupted, and all that it started has ended. */
export async function runDev(root: string, settings: FleetSettings | undefined, options: DevOptions): Promise<void> {
  const program = requirePrograms(root);
  const { format } = await requireRepository(root);
  prepareRunsFolder(root);
  const lease = new Locks(join(root, FLEET_FOLDER, "locks")).lease("dev");
  if (!lease)
    throw new OpcError(
      "dev-running",
      "`opc fleet dev` is running in this project already. Use that one, or end it first.",
    );
  const { signal, release } = catchInterrupts();
  let server: ChildProcess | undefined;
  try {
    const earlier = parseJson(readTextIfPresent(join(root, DEV_RECORD)) ?? "") as DevRecord | undefined;
    if (earlier?.server && isAlive(earlier.server)) await endGroup(earlier.server.pid);
    await git({ cwd: root }, ["init", "--quiet", "--bare", `--object-format=${format}`, DEV_STATE]);
    const port = await freePort();
    const folder = join(root, FLEET_FOLDER);
    server = startServer(program, port, folder);
    const record: DevRecord = { address: `127.0.0.1:${port}`, process: THIS_PROCESS, server: markOf(server.pid ?? 0) };
    writeWhole(join(root, DEV_RECORD), jsonFile(record));
    const fleet = (await openFleet(root, settings)) as Fleet;
    if (await applyOnceUp(fleet, { server, port, folder, signal })) await runWorkers(fleet, server, signal, options);
  } finally {
    if (server?.pid) await endGroup(server.pid);
    release();
    lease.release();
  }
}

/** Says all that is missing at once. */
function requirePrograms(root: string): string {
  const [program] = programsNamed("temporal");
  const missing: string[] = [];
  if (!program) {
    missing.push(
      "This needs Temporal's server, and there is no `temporal` on the PATH. Install it with one of:",
      "  brew install temporal",
      "  conda install --channel conda-forge temporalio-cli",
    );
  }
  try {
    temporal.requirePackages(root, "worker");
  } catch (error) {
    missing.push((error as OpcError).message);
  }
  if (program && missing.length === 0) return program;
  throw new OpcError("no-temporal", missing.join("\n"), EXIT.usage);
}

/** In a process group of its own, so that it outlasts the Ctrl-C with which the workers hand their runs back. */
export function startServer(program: string, port: number, folder: string): ChildProcess {
  mkdirSync(folder, { recursive: true });
  const log = openSync(join(folder, "server.log"), "w");
  const args = [
    ...["server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", String(port), "--log-level", "error"],
    ...[
      "--db-filename",
      join(folder, "temporal.db"),
      "--sqlite-pragma",
      "journal_mode=WAL",
      "--sqlite-pragma",
      "synchronous=NORMAL",
    ],
    ...["--dynamic-config-value", "frontend.enableServerVersionCheck=false"],
  ];
  const own = Object.entries(process.env).filter(([name]) => !name.startsWith("TEMPORAL_"));
  const env = { ...Object.fromEntries(own), TEMPORAL_VERSION_CHECK_DISABLED: "1" };
  const server = spawn(program, args, { env, detached: true, windowsHide: true, stdio: ["ignore", log, log] });
  closeSync(log);
  return server;
}

const hasEnded = (child: ChildProcess): boolean => child.exitCode !== null || child.signalCode !== null;

/** Gives false if it was interrupted first. */
async function applyOnceUp(
  fleet: Fleet,
  { server, port, folder, signal }: { server: ChildProcess; port: number; folder: string; signal: AbortSignal },
): Promise<boolean> {
  for (const deadline = Date.now() + START_MS; !signal.aborted; await sleep(100)) {
    if (hasEnded(server) || Date.now() > deadline) {
      const said = excerpt(readText(join(folder, "server.log")), 10);
      throw new OpcError("no-server", ["Temporal's server did not start.", ...said].join("\n").trim());
    }
    if (!(await acceptsConnections(port))) continue;
    try {
      await withQueue(fleet, async (queue) => {
        await queue.configure({ caps: fleet.caps });
        await queue.setSchedules(fleet.schedules);
        await wakeAll(queue, await listRuns(fleet));
      });
      return true;
    } catch (error) {
      // It listens a moment before it serves.
      if (!(error instanceof OpcError) || error.code !== "no-server" || Date.now() > deadline - 1000) throw error;
    }
  }
  return false;
}

async function runWorkers(fleet: Fleet, server: ChildProcess, signal: AbortSignal, options: DevOptions): Promise<void> {
  const workers = Array.from({ length: options.workers }, () =>
    // A worker ends when its channel closes, so none outlives this process.
    spawn(process.execPath, options.workerArguments, {
      cwd: fleet.root,
      detached: true,
      windowsHide: true,
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    }),
  );
  for (const [index, { stderr }] of workers.entries()) {
    if (stderr) createInterface(stderr).on("line", (line) => process.stderr.write(`[${index + 1}] ${line}\n`));
  }
  const exits = workers.map((worker) => once(worker, "exit"));
  const endWorkers = (): void => {
    for (const worker of workers) worker.kill("SIGTERM");
  };
  for (const name of SIGNALS) process.on(name, endWorkers);
  void Promise.all(workers.map((worker) => once(worker, "message"))).then(() => options.onReady(fleet));

  await Promise.race([...exits, once(server, "exit")]);
  const cause = hasEnded(server) ? "Temporal's server ended" : "A worker ended";
  if (!signal.aborted) endWorkers();
  await Promise.all(exits);
  for (const name of SIGNALS) process.off(name, endWorkers);
  if (!signal.aborted) throw new OpcError("dev-failed", `${cause}, so the fleet was ended. Its runs are kept.`);
}
