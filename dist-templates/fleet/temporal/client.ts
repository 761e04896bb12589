import type { Client } from "@temporalio/client";
import type { Schedule } from "#protocol/fleet.ts";
import { digest } from "#system/digest.ts";
import { OpcError } from "#system/errors.ts";
import { newAccounts } from "../permits.ts";
import type { Errand, Governor, Queue, QueueOptions, Refusal } from "../queue.ts";
import { CONFIGURE, FORGET, GOVERNOR, LOOK, REFUSED, RUN, SETTLE, TAKE, WAKE } from "./names.ts";
import { loadPackage } from "./packages.ts";

const CONNECT_MS = 5000;
const ANSWER_MS = 20_000;
/** Temporal's default for a workflow's task, which is how long a lost worker can hold one up. */
const TASK_MS = 10_000;

export function unreachable({ server }: QueueOptions, error: unknown): OpcError {
  const { message, cause } = error as Error;
  const said = (cause instanceof Error ? `${message}: ${cause.message}` : message).split("\n", 1)[0];
  const hint = "Check TEMPORAL_ADDRESS and TEMPORAL_NAMESPACE. To try a fleet on this machine, run `opc fleet dev`.";
  return new OpcError("no-server", `The Temporal server at ${server.address} did not serve: ${said}\n${hint}`);
}

/** Gives a call a deadline, and its failure the words of `unreachable`. */
type Guard = <T>(call: () => Promise<T>) => Promise<T>;

const isNamed = (error: unknown, name: string): boolean => error instanceof Error && error.name === name;

export async function connect(options: QueueOptions): Promise<Queue> {
  const { Client, Connection } = loadPackage(options.root, "client");
  const { namespace, address, apiKey, tls = false } = options.server;
  // A server that is back must be found again soon. gRPC would wait up to two minutes.
  const channelArgs = { "grpc.max_reconnect_backoff_ms": 2000 };
  const connection = Connection.lazy({ address, apiKey, tls, channelArgs, connectTimeout: CONNECT_MS });
  const client = new Client({ connection, namespace });
  const guard: Guard = (call) =>
    client.withDeadline(Date.now() + ANSWER_MS, call).catch((error) => Promise.reject(unreachable(options, error)));
  await guard(async () => {
    await connection.ensureConnected();
    await connection.workflowService.describeNamespace({ namespace });
  }).catch(async (error) => {
    await connection.close();
    throw error;
  });

  const { name, heartbeatMs } = options;
  const common = { taskQueue: name, workflowTaskTimeout: Math.min(TASK_MS, heartbeatMs) };
  const runOptions = (workflowId: string, run: string) => ({ ...common, workflowId, args: [{ run, heartbeatMs }] });
  const governorId = `${name}/governor`;
  const configure: Queue["configure"] = async (change) => {
    const start = { ...common, workflowId: governorId, args: [newAccounts(options.caps)] };
    await guard(() => client.workflow.signalWithStart(GOVERNOR, { ...start, signal: CONFIGURE, signalArgs: [change] }));
  };
  const unless =
    (expected: string) =>
    (error: unknown): false | Promise<never> =>
      !isNamed(error, expected) && Promise.reject(error);

  return {
    governor: governorAt(client, governorId, guard, () => configure({})),
    configure,
    start: (workflow, run) =>
      guard(() =>
        client.workflow
          .start(RUN, runOptions(workflow, run))
          .then(() => true, unless("WorkflowExecutionAlreadyStartedError")),
      ),
    async wake(workflow, run) {
      await guard(() => client.workflow.signalWithStart(RUN, { ...runOptions(workflow, run), signal: WAKE }));
    },
    isRunning: (workflow) =>
      guard(() =>
        client.workflow
          .getHandle(workflow)
          .describe()
          .then(({ status }) => status.name === "RUNNING", unless("WorkflowNotFoundError")),
      ),
    async setSchedules(schedules) {
      const prefix = `${name}/schedule/`;
      const idOf = (schedule: Schedule): string =>
        `${prefix}${schedule.flow}-${digest(JSON.stringify(schedule)).slice(0, 8)}`;
      const wanted = new Map(schedules.map((schedule) => [idOf(schedule), schedule]));
      const changes = { added: 0, removed: 0 };
      for (const [scheduleId, schedule] of wanted) {
        const args: [Errand] = [{ schedule, heartbeatMs }];
        const action = { ...common, type: "startWorkflow", workflowType: RUN, workflowId: scheduleId, args } as const;
        const spec = { cronExpressions: [schedule.cron] };
        const create = () => client.schedule.create({ scheduleId, spec, action, policies: { overlap: "SKIP" } });
        if (await guard(() => create().catch(unless("ScheduleAlreadyRunning")))) changes.added++;
      }
      await guard(async () => {
        for await (const { scheduleId } of client.schedule.list()) {
          if (!scheduleId.startsWith(prefix) || wanted.has(scheduleId)) continue;
          const removal = client.schedule.getHandle(scheduleId).delete();
          if (await removal.then(() => true, unless("ScheduleNotFoundError"))) changes.removed++;
        }
      });
      return changes;
    },
    close: () => connection.close(),
  };
}

function governorAt(client: Client, id: string, guard: Guard, start: () => Promise<void>): Governor {
  const handle = client.workflow.getHandle(id);
  /** Whoever first needs the governor starts it. */
  const ask = <T>(call: () => Promise<T>): Promise<T> =>
    guard(() =>
      call().catch((error) => (isNamed(error, "WorkflowNotFoundError") ? start().then(call) : Promise.reject(error))),
    );
  const refusalIn = (error: unknown): Refusal | Promise<never> => {
    const { type, details } = ((error as Error).cause ?? {}) as { type?: string; details?: [Refusal] };
    return type === REFUSED && details ? details[0] : Promise.reject(error);
  };
  return {
    look: (want) => ask(() => handle.query(LOOK, want, Date.now())),
    take: (request) =>
      ask(() => handle.executeUpdate(TAKE, { args: [request], updateId: request.id }).then(() => undefined, refusalIn)),
    settle: (permit, cost) => ask(() => handle.signal(SETTLE, permit, cost ?? null)),
    forget: (run, epoch) => ask(() => handle.signal(FORGET, run, epoch)),
  };
}
