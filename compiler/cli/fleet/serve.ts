/** `opc fleet worker` and `opc fleet dev`. Both go on until they are interrupted. */
import { respond } from "#cli/program.ts";
import { refuseSpawnedAgent } from "#cli/running/current-run.ts";
import { runDev } from "#fleet/dev.ts";
import { work } from "#fleet/worker/index.ts";
import type { HostId } from "#protocol/hosts.ts";
import { count } from "#system/amounts.ts";
import { requireRoot } from "#system/project.ts";
import { packagePath } from "../../package-files.ts";
import { compilingBuilds } from "../../store/compiling-builds.ts";
import { ensureBuild } from "../../store/ensure.ts";
import { requireFleet } from "./open.ts";

interface WorkerOptions {
  json?: boolean;
  slots: number;
  host?: HostId;
}

export async function worker(options: WorkerOptions): Promise<void> {
  refuseSpawnedAgent("start a worker");
  const { slots, host } = options;
  const workflowsFile = packagePath("dist/fleet-workflows.js");
  // A build in a run's clone must not touch the installed files, which would then be part of its work.
  const builds = () => compilingBuilds((root) => ensureBuild(root, { refresh: false, quiet: true }));
  await work(await requireFleet(), { slots, host, workflowsFile, builds });
  respond(options, { value: { ended: true }, text: "" });
}

export async function dev(options: WorkerOptions & { workers: number }): Promise<void> {
  refuseSpawnedAgent("start a fleet");
  const { workers, slots, host } = options;
  const root = requireRoot();
  const workerArguments = [
    packagePath("dist/opc.js"),
    "fleet",
    "worker",
    `--slots=${slots}`,
    ...(host ? [`--host=${host}`] : []),
  ];
  await runDev(root, (await ensureBuild(root)).manifest.fleet, {
    workers,
    workerArguments,
    onReady({ dev, state }) {
      const lines = [
        `The fleet is ready: ${count(workers, "worker")}, and a server at ${dev?.address}. In another terminal here:`,
        '  opc fleet submit FLOW "TEXT"',
        "  opc fleet status",
        "Runs start from your last commit, and each leaves its work on a branch opc/ID of this repository.",
        "Ctrl-C ends it all. The runs are kept, and go on the next time.",
      ];
      respond(options, { value: { address: dev?.address, state, workers }, text: lines.join("\n") });
    },
  });
}
