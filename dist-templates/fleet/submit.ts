/** Queues runs. Git gets all of them in one push, or none; then Temporal is told of each. */
import type { Scenario } from "#hosts/scripted/scenario.ts";
import { jsonFile } from "#protocol/json.ts";
import { checkSubject } from "#runtime/claims/hold.ts";
import { newRunId, SCRIPT_FILE, SETTINGS_FILE } from "#runtime/runs/store.ts";
import { explainError, OpcError } from "#system/errors.ts";
import { subjectOf } from "#system/subject.ts";
import { shellWord } from "#system/terminal.ts";
import { subjectKey } from "#workspace/shared-claims.ts";
import { badBatch, orderProblems, placed, type Task } from "./batch-file.ts";
import { type Fleet, withRemote } from "./fleet.ts";
import type { Pinned } from "./pin.ts";
import type { Queue } from "./queue.ts";
import { inGroups, withQueue } from "./server.ts";
import { isUnfinished, queuedCheckpoint, type RunCard, STORED } from "./state/checkpoint.ts";
import type { FileChange } from "./state/fast-import.ts";
import type { Draft, StateRemote } from "./state/remote.ts";
import { stopping, store } from "./steer.ts";

interface Submission {
  pinned: Pinned;
  tasks: readonly Task[];
  batch?: string;
  scenario?: Scenario;
}

/** The server runs one workflow of an id at a time, which refuses a duplicate that the check here cannot see yet. */
export function workflowId({ name }: Fleet, run: string, subject: string | undefined): string {
  return subject === undefined ? `${name}/run/${run}` : `${name}/subject/${subjectKey(subject)}`;
}

export function flowFiles(script: Buffer, settings: Buffer): FileChange[] {
  return [
    { path: `${STORED.run}/${SCRIPT_FILE}`, content: script },
    { path: `${STORED.run}/${SETTINGS_FILE}`, content: settings },
  ];
}

export async function submit(fleet: Fleet, submission: Submission): Promise<RunCard[]> {
  const tasks = submission.tasks.map((task) => withSubject(task, submission.pinned));
  const problems = orderProblems(tasks);
  if (problems.length > 0) throw badBatch(problems);
  return withQueue(fleet, (queue) => queueAll(fleet, queue, { ...submission, tasks }));
}

/** A flow may name its own subject, from its inputs. */
function withSubject(task: Task, { workflow }: Pinned): Task {
  try {
    const subject = task.subject ?? subjectOf(workflow, task.inputs);
    return { ...task, subject: subject === undefined ? undefined : checkSubject(subject) };
  } catch (error) {
    throw error instanceof OpcError ? badBatch([placed(task, error.message)]) : error;
  }
}

async function queueAll(fleet: Fleet, queue: Queue, submission: Submission): Promise<RunCard[]> {
  const { pinned, tasks, batch, scenario } = submission;
  const { workflow, source, commit } = pinned;
  const cards = await withRemote(fleet, async (remote) => {
    const latest = new Map(
      (await remote.cards()).flatMap((card) =>
        card.subject === undefined ? [] : [[subjectKey(card.subject), card] as const],
      ),
    );
    // A millisecond apart, so that lists keep the order of the file.
    const now = Date.now();
    const ids = tasks.map((_, index) => newRunId(new Date(now + index)));
    const own = new Map(
      tasks.flatMap(({ subject }, index) =>
        subject === undefined ? [] : [[subjectKey(subject), ids[index]] as const],
      ),
    );
    const runOf = (subject: string): string | undefined =>
      own.get(subjectKey(subject)) ?? latest.get(subjectKey(subject))?.run;

    const problems = await duplicates(queue, tasks, latest);
    for (const task of tasks) {
      for (const key of task.after.filter((subject) => runOf(subject) === undefined)) {
        problems.push(placed(task, `It is to come after "${key}", and no run has that subject. Submit that first.`));
      }
    }
    if (problems.length > 0) throw badBatch(problems);

    const changes = flowFiles(Buffer.from(source), Buffer.from(jsonFile(workflow)));
    const drafts = tasks.map(({ inputs, subject, after }, index): Draft => {
      const run = ids[index] as string;
      const card = {
        run,
        name: workflow.name,
        kind: workflow.kind,
        subject,
        batch,
        workflow: workflowId(fleet, run, subject),
      };
      const earlier = after.length > 0 ? [...new Set(after.flatMap((key) => runOf(key) ?? []))] : undefined;
      const job = { commit, prefix: fleet.repository.prefix, inputs, scenario };
      return { checkpoint: queuedCheckpoint({ ...card, after: earlier }, job), changes };
    });
    return pushAll(remote, drafts);
  });
  await startAll(fleet, queue, cards);
  return cards;
}

export async function pushAll(remote: StateRemote, drafts: readonly Draft[]): Promise<RunCard[]> {
  const written = await remote.write(drafts);
  const refused = await remote.push();
  if (refused !== undefined) throw remote.refusal(refused);
  return written.map(({ checkpoint }) => checkpoint.card);
}

async function duplicates(
  queue: Queue,
  tasks: readonly Task[],
  latest: ReadonlyMap<string, RunCard>,
): Promise<string[]> {
  const problems = new Map<Task, string>();
  await inGroups(tasks, async (task) => {
    const earlier = task.subject === undefined ? undefined : latest.get(subjectKey(task.subject));
    if (!earlier) return;
    const { run, subject, workflow } = earlier;
    const has = `Run ${run} has the subject "${subject}" already`;
    if (isUnfinished(earlier)) problems.set(task, `${has}. Let it finish, or end it with \`opc stop --run ${run}\`.`);
    else if (workflow !== undefined && (await queue.isRunning(workflow))) {
      problems.set(task, `${has}, and a worker has yet to wind it up. Try again once one has.`);
    }
  });
  return tasks.flatMap((task) => (problems.has(task) ? placed(task, problems.get(task) ?? "") : []));
}

export async function startAll(fleet: Fleet, queue: Queue, cards: readonly RunCard[]): Promise<void> {
  const beaten: RunCard[] = [];
  await inGroups(cards, async (card) => (await queue.start(card.workflow ?? "", card.run)) || beaten.push(card)).catch(
    (error) => {
      const { code, message } = explainError(error);
      const [{ batch, run } = { run: "" } as RunCard] = cards;
      const command = batch === undefined ? `opc resume --run ${run}` : `opc fleet retry --batch ${shellWord(batch)}`;
      throw new OpcError(
        code,
        `${message}\nThe runs are stored, but not all are in the queue. Finish with: ${command}`,
      );
    },
  );
  if (beaten.length === 0) return;
  const reason = "Somebody else queued its subject at the same moment.";
  for (const { run } of beaten) await store(fleet, run, stopping(reason));
  const subjects = beaten.map(({ subject }) => `"${subject}"`).join(", ");
  const rest = cards.length > beaten.length ? " The other runs are queued." : "";
  throw new OpcError("duplicate-subject", `Somebody else has just queued ${subjects}, and that stands.${rest}`);
}
