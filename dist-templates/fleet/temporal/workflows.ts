/**
 * The two workflows. Servers hold histories that this code must replay, so a change to what it asks of Temporal, or in
 * what order, needs Temporal's `patched`.
 */
import {
  ApplicationFailure,
  allHandlersFinished,
  condition,
  continueAsNew,
  defineQuery,
  defineSignal,
  defineUpdate,
  getExternalWorkflowHandle,
  proxyActivities,
  setHandler,
  workflowInfo,
} from "@temporalio/workflow";
import { type Accounts, forget, grant, needsPermit, refusalOf, settle } from "../permits.ts";
import type { Errand, Leg, LegEnd, PermitRequest, Want } from "../queue.ts";
import { CONFIGURE, FOLLOW, FORGET, LOOK, REFUSED, SETTLE, TAKE, WAKE } from "./names.ts";

export interface Activities {
  leg(order: Omit<Leg, "epoch" | "workflow">): Promise<LegEnd>;
}

/** A worker that takes over a workflow replays its history first, so it is kept short. */
const MOST_EVENTS = 1000;
const RECHECK_MS = 2000;

const isLong = (): boolean => workflowInfo().continueAsNewSuggested || workflowInfo().historyLength > MOST_EVENTS;

/** Runs legs until the run is over. `followers` are the workflows that wait for that. */
export async function opcRun(errand: Errand, followers: string[] = []): Promise<void> {
  const run = errand.run ?? scheduledRunId();
  const { leg } = proxyActivities<Activities>({
    startToCloseTimeout: "365 days",
    heartbeatTimeout: errand.heartbeatMs,
    // Without end, as a lost machine is no fault of the run. The leg counts the attempts that get nowhere.
    retry: { initialInterval: 500, maximumInterval: errand.heartbeatMs / 2 },
  });
  let woken = false;
  setHandler(defineSignal(WAKE), () => {
    woken = true;
  });
  setHandler(defineSignal<[string]>(FOLLOW), (follower) => {
    if (!followers.includes(follower)) followers.push(follower);
  });

  for (let setbacks = 0; ; ) {
    woken = false;
    const end = await leg({ ...errand, run, setbacks });
    if ("over" in end) break;
    setbacks = end.isSetback ? setbacks + 1 : 0;
    const hasEnded = end.after !== undefined && !(await signal(end.after, FOLLOW, workflowInfo().workflowId));
    const sleepMs = hasEnded ? Math.min(end.sleepMs, RECHECK_MS * 2 ** setbacks) : end.sleepMs;
    if (sleepMs > 0) await condition(() => woken, sleepMs);
    if (isLong()) await continueAsNew<typeof opcRun>({ ...errand, run }, followers);
  }
  while (followers.length > 0) await Promise.all(followers.splice(0, 500).map((follower) => signal(follower, WAKE)));
}

/** False if that workflow has ended. */
function signal(workflow: string, name: string, ...args: string[]): Promise<boolean> {
  return getExternalWorkflowHandle(workflow)
    .signal(name, ...args)
    .then(
      () => true,
      () => false,
    );
}

function scheduledRunId(): string {
  const { startTime, runId } = workflowInfo();
  return `${startTime.toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-")}-${runId.slice(-5)}`;
}

/** Gives the fleet's permits. It refuses in the validator, which writes no history, and never waits in a handler. */
export async function opcGovernor(accounts: Accounts): Promise<void> {
  // A workflow's clock stands still between its tasks, and a query is none. So the one who asks brings the time.
  setHandler(defineQuery<unknown, [Want, number]>(LOOK), (want, now) => ({
    refusal: refusalOf(accounts, want, Math.max(now, Date.now())),
    needsPermit: needsPermit(accounts, want),
  }));
  setHandler(defineUpdate<void, [PermitRequest]>(TAKE), (request) => grant(accounts, request, Date.now()), {
    validator(request) {
      const refusal = refusalOf(accounts, request.want, Date.now());
      if (refusal) throw ApplicationFailure.create({ type: REFUSED, message: refusal.reason, details: [refusal] });
    },
  });
  setHandler(defineSignal<[string, number | null]>(SETTLE), (id, cost) =>
    settle(accounts, id, cost ?? undefined, Date.now()),
  );
  setHandler(defineSignal<[string, number]>(FORGET), (run, epoch) => forget(accounts, run, epoch, Date.now()));
  setHandler(defineSignal<[Partial<Accounts>]>(CONFIGURE), ({ caps = accounts.caps, paused = accounts.paused }) => {
    Object.assign(accounts, { caps, paused });
  });
  await condition(() => isLong() && allHandlersFinished());
  await continueAsNew<typeof opcGovernor>(accounts);
}
