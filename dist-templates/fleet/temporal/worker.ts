import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { WorkerOptions } from "@temporalio/worker";
import { digest } from "#system/digest.ts";
import { readTextIfPresent, writeWhole } from "#system/files.ts";
import type { QueueOptions, ServeOptions } from "../queue.ts";
import { unreachable } from "./client.ts";
import { loadPackage, requirePackages } from "./packages.ts";
import type { Activities } from "./workflows.ts";

const BEATS_PER_TIMEOUT = 8;

export async function serve(options: QueueOptions & ServeOptions): Promise<void> {
  const { root, server, ending } = options;
  const { DefaultLogger, NativeConnection, Runtime, Worker, makeTelemetryFilterString } = loadPackage(root, "worker");
  // opc says what happens to each run itself, and decides what a signal means.
  const level = process.env.OPC_DEBUG ? "INFO" : "ERROR";
  const logging = { filter: makeTelemetryFilterString({ core: level, other: "ERROR" }) };
  Runtime.install({ logger: new DefaultLogger(level), shutdownSignals: [], telemetryOptions: { logging } });

  const workflowBundle = await bundleWorkflows(options);
  const { address, namespace, apiKey, tls = false } = server;
  const connection = await NativeConnection.connect({ address, apiKey, tls }).catch((error) => {
    throw unreachable(options, error);
  });
  try {
    const worker = await Worker.create({
      connection,
      namespace,
      workflowBundle,
      identity: options.identity,
      taskQueue: options.name,
      activities: activitiesOf(options),
      maxConcurrentActivityTaskExecutions: options.slots,
      // A suspended worker swallows a task with each poll that it has open.
      maxConcurrentActivityTaskPolls: 1,
      maxConcurrentWorkflowTaskPolls: 2,
      maxCachedWorkflows: 200,
      stickyQueueScheduleToStartTimeout: 2000,
      // The legs choose how often they beat.
      maxHeartbeatThrottleInterval: 200,
    });
    const running = worker.run();
    if (ending.aborted) worker.shutdown();
    else ending.addEventListener("abort", () => worker.getState() === "RUNNING" && worker.shutdown());
    options.onReady();
    await running;
  } finally {
    await connection.close();
  }
}

/** Finds the worker package's own dependencies. It works with no other copy of them. */
function ofWorker(root: string): NodeJS.Require {
  return createRequire(requirePackages(root, "worker").resolve("@temporalio/worker"));
}

function activitiesOf({ root, runLeg }: QueueOptions & ServeOptions): Activities {
  const { Context } = ofWorker(root)("@temporalio/activity") as typeof import("@temporalio/activity");
  return {
    async leg(order) {
      const context = Context.current();
      const { currentAttemptScheduledTimestampMs: epoch, workflowExecution } = context.info;
      const beats = setInterval(() => context.heartbeat(), order.heartbeatMs / BEATS_PER_TIMEOUT);
      try {
        const leg = { ...order, epoch, workflow: workflowExecution?.workflowId ?? "" };
        const isCurrent = (): Promise<boolean> =>
          context.client.activity.heartbeat(context.info.taskToken).then(
            () => true,
            () => false,
          );
        return await runLeg(leg, context.cancellationSignal, isCurrent);
      } finally {
        clearInterval(beats);
      }
    },
  };
}

/** Bundling takes seconds, so the result is kept. */
async function bundleWorkflows(options: QueueOptions & ServeOptions): Promise<WorkerOptions["workflowBundle"]> {
  const { root, workflowsFile, cacheFolder } = options;
  const manifest = ofWorker(root).resolve("@temporalio/workflow/package.json");
  const key = digest(Buffer.concat([readFileSync(workflowsFile), readFileSync(manifest)]));
  const kept = join(cacheFolder, `workflows-${key.slice(0, 16)}.js`);
  const earlier = readTextIfPresent(kept);
  if (earlier !== undefined) return { code: earlier };
  const { bundleWorkflowCode, DefaultLogger } = loadPackage(root, "worker");
  const { code } = await bundleWorkflowCode({
    workflowsPath: workflowsFile,
    logger: new DefaultLogger("ERROR"),
    // The packages need not lie above opc's own files.
    webpackConfigHook: (config) => ({
      ...config,
      resolve: { ...config.resolve, modules: ["node_modules", join(manifest, "../../..")] },
    }),
  });
  writeWhole(kept, code);
  return { code };
}
