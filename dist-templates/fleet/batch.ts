/** What is done to many runs at once. */
import { didYouMean } from "#protocol/suggest.ts";
import type { Run } from "#runtime/runs/run.ts";
import { newRunId, SCRIPT_FILE, SETTINGS_FILE } from "#runtime/runs/store.ts";
import type { Wait } from "#runtime/runs/waits.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { subjectKey } from "#workspace/shared-claims.ts";
import { type Fleet, withRemote } from "./fleet.ts";
import { listRuns } from "./list.ts";
import type { Queue } from "./queue.ts";
import { inGroups } from "./server.ts";
import { isUnfinished, queuedCheckpoint, type RunCard, STORED } from "./state/checkpoint.ts";
import { deciding, type Steering, stopping, store } from "./steer.ts";
import { flowFiles, pushAll, startAll, workflowId } from "./submit.ts";

/** The run moved on between the list and the change. */
const OUTRUN = ["run-over", "not-waiting", "run-moved"];

export function inBatch(cards: readonly RunCard[], batch: string): RunCard[] {
  const found = cards.filter((card) => card.batch === batch);
  if (found.length > 0) return found;
  const known = [...new Set(cards.flatMap((card) => card.batch ?? []))];
  const hint = didYouMean(batch, known) ?? "`opc fleet status` shows the batches.";
  throw new OpcError("unknown-batch", `There is no batch "${batch}". ${hint}`, EXIT.usage);
}

const isInFleet = (card: RunCard): boolean =>
  isUnfinished(card) && card.workflow !== undefined && card.pulledBy === undefined;

export function wakeAll(queue: Queue, cards: readonly RunCard[]): Promise<void> {
  return inGroups(cards.filter(isInFleet), ({ workflow = "", run }) => queue.wake(workflow, run));
}

async function steerIfStillDue(fleet: Fleet, { run }: RunCard, steering: Steering): Promise<boolean> {
  try {
    await store(fleet, run, steering);
    return true;
  } catch (error) {
    if (error instanceof OpcError && OUTRUN.includes(error.code)) return false;
    throw error;
  }
}

/** Gives the runs that it stopped. */
export async function stopBatch(fleet: Fleet, queue: Queue, batch: string, reason?: string): Promise<RunCard[]> {
  const open = inBatch(await listRuns(fleet), batch).filter(isInFleet);
  const stopped: RunCard[] = [];
  // Queued runs first, so that none takes the slot that another has just left.
  for (const card of [
    ...open.filter(({ status }) => status === "queued"),
    ...open.filter(({ status }) => status !== "queued"),
  ]) {
    if (await steerIfStillDue(fleet, card, stopping(reason))) stopped.push(card);
  }
  await wakeAll(queue, stopped);
  return stopped;
}

export interface Retried {
  /** Halted runs that try their step again. */
  resumed: RunCard[];
  /** New runs in the place of those that failed. */
  queued: RunCard[];
  /** These wait for a decision that is not a mere retry. */
  left: RunCard[];
}

/** Questions and limits are left to a person, and so is a `run` step that was cut off, as it may have deployed. */
export async function retryBatch(fleet: Fleet, queue: Queue, batch: string): Promise<Retried> {
  const all = await listRuns(fleet);
  const cards = inBatch(all, batch);
  const resumed: RunCard[] = [];
  const left: RunCard[] = [];
  for (const card of cards.filter((open) => isInFleet(open) && open.waiting.length > 0)) {
    let hasRetried = false;
    for (const { address: at } of card.waiting) {
      await steerIfStillDue(fleet, card, async (checkpoint, run) => {
        const wait = run?.waits.find(({ address }) => address === at);
        if (!checkpoint.stalled && !(run && wait && isRoutine(run, wait))) return undefined;
        hasRetried = true;
        return deciding({ choice: "retry", at })(checkpoint, run);
      });
    }
    (hasRetried ? resumed : left).push(card);
  }

  const latest = new Map(all.map((card) => [subjectKey(card.subject ?? card.run), card]));
  const queued: RunCard[] = [];
  for (const card of cards.filter(({ status, retriedAs }) => status === "failed" && retriedAs === undefined)) {
    if (latest.get(subjectKey(card.subject ?? card.run)) === card) queued.push(...(await queueAgain(fleet, card)));
  }
  await startAll(fleet, queue, queued);
  // This also starts the workflows that a submit which was cut off did not, or that the server has lost.
  await wakeAll(
    queue,
    all.filter((card) => card.batch === batch || (card.after && card.status === "queued")),
  );
  return { resumed, queued, left };
}

function isRoutine({ progress }: Run, { kind, choices, address }: Wait): boolean {
  const last = [...progress.begun.values()].findLast((began) => began.address === address && began.kind === "command");
  const wasCutOff = last !== undefined && "interrupted" in (progress.answers.get(last.ticket) ?? {});
  return kind !== "ask" && kind !== "limit" && choices.includes("retry") && !wasCutOff;
}

/** The new run and the old one's pointer to it are one push, so two retries at once queue one run. */
function queueAgain(fleet: Fleet, { run: id, name, kind, subject, batch, after }: RunCard): Promise<RunCard[]> {
  return withRemote(fleet, async (remote) => {
    const previous = await remote.fetch(id);
    const job = previous?.checkpoint.job;
    if (!previous || !job || previous.checkpoint.card.retriedAs !== undefined) return [];
    const read = (file: string): Promise<Buffer> => remote.read(previous, `${STORED.run}/${file}`);
    const run = newRunId();
    const card = { run, name, kind, subject, batch, after, workflow: workflowId(fleet, run, subject) };
    const cards = await pushAll(remote, [
      {
        checkpoint: queuedCheckpoint(card, job),
        changes: flowFiles(await read(SCRIPT_FILE), await read(SETTINGS_FILE)),
      },
      { checkpoint: { ...previous.checkpoint, card: { ...previous.checkpoint.card, retriedAs: run } }, previous },
    ]);
    return cards.slice(0, 1);
  });
}
