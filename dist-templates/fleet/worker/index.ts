/** `opc fleet worker`. The first signal lets what is running finish; the second ends it. */
import { hostname } from "node:os";
import { join } from "node:path";
import { temporal } from "#fleet/temporal";
import { count } from "#system/amounts.ts";
import { OpcError } from "#system/errors.ts";
import { plain } from "#system/terminal.ts";
import { stateFolder } from "#workspace/copies/location.ts";
import { type Fleet, requireOrigin } from "../fleet.ts";
import { listRuns } from "../list.ts";
import { queueOptions, withQueue } from "../server.ts";
import { WorkerFolder } from "./folder.ts";
import { runLeg, type Worker } from "./leg.ts";
import { Mirror } from "./mirror.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export interface WorkerOptions extends Pick<Worker, "host" | "builds"> {
  slots: number;
  workflowsFile: string;
}

function log(text: string): void {
  process.stderr.write(`${new Date().toISOString().slice(0, 19)}Z ${plain(text)}\n`);
}

export async function work(fleet: Fleet, { slots, workflowsFile, ...options }: WorkerOptions): Promise<void> {
  const connection = queueOptions(fleet);
  temporal.requirePackages(fleet.root, "worker");
  requireOrigin(fleet);
  // One holder for all workers, so that a run's claim stays its own from machine to machine.
  process.env.OPC_ACTOR ||= "fleet";
  const cacheFolder = join(stateFolder(), "fleet");
  const folder = new WorkerFolder(cacheFolder);
  const { ending, givingUp, release } = catchSignals();
  try {
    await folder.clearDeadWorkers();
    await refuseNewerRuns(fleet);
    await withQueue(fleet, async ({ governor }) => {
      // Agents and commands inherit the environment, and must not be able to queue work.
      for (const variable of Object.keys(process.env))
        if (variable.startsWith("TEMPORAL_")) delete process.env[variable];
      const name = `${hostname()}-${process.pid}`;
      const mirror = await Mirror.create(fleet, folder.path);
      const worker: Worker = { ...options, name, fleet, folder, mirror, governor, givingUp, log };
      await temporal.serve({
        ...{ ...connection, identity: name, slots, workflowsFile, cacheFolder, ending },
        runLeg: (leg, cancelled, isCurrent) => runLeg(worker, leg, AbortSignal.any([cancelled, ending]), isCurrent),
        onReady() {
          log(`The worker ${name} is ready, with ${count(slots, "slot")}.`);
          if (process.connected) process.send?.("ready");
        },
      });
    });
  } finally {
    release();
    await folder.remove();
  }
}

/** A worker that is older than the runs would only take them and drop them. A remote that is away may come back. */
async function refuseNewerRuns(fleet: Fleet): Promise<void> {
  await listRuns(fleet).catch((error) => {
    if (!(error instanceof OpcError && error.code === "state-unreachable")) throw error;
    log(error.message);
  });
}

function catchSignals(): { ending: AbortSignal; givingUp: AbortSignal; release(): void } {
  const ending = new AbortController();
  const givingUp = new AbortController();
  const end = (): void => {
    if (ending.signal.aborted) givingUp.abort(new OpcError("interrupted", "Its worker was ended."));
    else log("Starting nothing more, and handing the runs back. Send the signal again to end what is running.");
    ending.abort();
  };
  // Whoever reads the log may be gone, and the runs must still be handed back.
  process.stderr.on("error", () => {});
  for (const name of SIGNALS) process.on(name, end);
  // Under `opc fleet dev`, which may be killed.
  process.once("disconnect", () => ending.signal.aborted || end());
  process.channel?.unref();
  const release = (): void => {
    for (const name of SIGNALS) process.off(name, end);
  };
  return { ending: ending.signal, givingUp: givingUp.signal, release };
}
