/** Steps that hold several lists, which may run at the same time: `each` and `parallel`. */
import { worstVerdict } from "#protocol/findings.ts";
import type { Json } from "#protocol/json.ts";
import { blocked, evaluate, notify, runtime } from "./context.ts";
import { deferralKey } from "./deferred.ts";
import { newBranchOfVisits, runBody } from "./flows.ts";
import type { ItemKeys } from "./item-keys.ts";
import { runList } from "./list.ts";
import type { Attempt, Body, Branch, Context, Ending, Expression, Step, StepOptions, Wrapper } from "./types.ts";
import { idsOf, orBlocked } from "./visit.ts";

interface EachOptions extends StepOptions, Body {
  list: Expression<Json[]>;
  as: string;
  concurrency: number;
  max: number;
  /** Its checks measure "the change" from the start of their item. */
  measured?: true;
  isolateEach?: Wrapper;
  failFast?: true;
  keys?: ItemKeys;
}

export function eachStep(options: EachOptions): Step {
  const run = async (at: Context): Promise<Ending> => {
    const items = evaluate(at, options.list);
    if (items.length > options.max) {
      return blocked(at, `The list has ${items.length} items, and this step allows ${options.max}. Raise its "max".`);
    }
    const oncePerKey = options.keys?.(at, items, options.as);
    const jobs = items.map((item, index): Attempt => {
      const visits = newBranchOfVisits(at);
      const runItem = orBlocked(async (place) => {
        const since = options.measured ? await runtime(place, { kind: "snapshot", asBase: true }) : place.since;
        return runBody({ ...place, since }, options, visits);
      });
      const isolated = orBlocked((place) => options.isolateEach?.(place, runItem) ?? runItem(place));
      const locals = { ...at.locals, [options.as]: item, index };
      const job: Attempt = async (place) => {
        const ending = await isolated({ ...place, address: `${at.address}[${index}]`, locals });
        const last = visits.at(-1);
        // An item has no visit of its own, and one whose merge was skipped must not read as passed.
        if (ending.skipped && last)
          Object.assign(last, { skipped: true, findings: [...last.findings, ...ending.findings] });
        return ending;
      };
      return oncePerKey?.(index, visits, job) ?? job;
    });
    const endings = await (options.failFast ? runUntilFailure : runBranches)(at, jobs, options.concurrency);
    const passed = endings.filter(({ verdict }) => verdict === "pass");
    return { ...worstEnding(endings), fields: { output: passed.map(({ fields }) => fields?.output ?? null) } };
  };
  return { ...options, kind: "each", blank: { output: [] }, run };
}

/** `mergeOrder` puts the steps that work in place before those that bring a worktree back. */
export function parallelStep(options: StepOptions & { steps: Step[]; mergeOrder?: string[] }): Step {
  const run = async (at: Context): Promise<Ending> => {
    // Each step reads and writes a view of its own, so that none can tell which finished first.
    const views = options.steps.map(() => Object.create(at.steps));
    const jobs = options.steps.map((step, index): Attempt => {
      const visits = newBranchOfVisits(at);
      return (place) => runList({ ...place, steps: views[index] }, [step], visits);
    });
    const order = options.mergeOrder?.map((id) => options.steps.findIndex((step) => step.id === id));
    const endings = await runBranches(at, jobs, jobs.length, order);
    for (const [index, step] of options.steps.entries()) {
      for (const id of idsOf(step)) at.steps[id] = views[index][id];
    }
    return worstEnding(endings);
  };
  return { ...options, kind: "parallel", shares: options.steps, run };
}

/** Runs jobs in batches. Were one to start as soon as another ends, timing would decide which have run. */
async function runUntilFailure(at: Context, jobs: Attempt[], concurrency: number): Promise<Ending[]> {
  const endings: Ending[] = [];
  while (endings.length < jobs.length) {
    const batch = await runBranches(at, jobs.slice(endings.length, endings.length + concurrency), concurrency);
    endings.push(...batch);
    if (worstEnding(batch).verdict !== "pass") break;
  }
  const left = jobs.length - endings.length;
  if (left > 0) notify(at, `${left} of ${jobs.length} items did not start, because one did not pass (fail-fast).`);
  return endings;
}

/** Runs every job, at most `concurrency` at once, and gives their endings in list order. */
async function runBranches(at: Context, jobs: Attempt[], concurrency: number, order?: number[]): Promise<Ending[]> {
  const endings: Ending[] = [];
  const branches = jobs.map(() =>
    concurrency > 1 ? { ...at.branch, failures: new Map(at.branch.failures) } : at.branch,
  );
  const queue = (order ?? [...jobs.keys()]).values();
  let earlierJobs = at.mergeTurn;
  const work = async (): Promise<void> => {
    for (const index of queue) {
      const job = jobs[index] as Attempt;
      const running = job({ ...at, branch: branches[index] as Branch, mergeTurn: earlierJobs });
      earlierJobs = Promise.all([earlierJobs, running]);
      endings[index] = await running;
    }
  };
  await Promise.all(jobs.slice(0, concurrency).map(work));
  if (concurrency > 1) joinBranches(at.branch, branches);
  return endings;
}

/** Keeps what every branch kept, then adds what each one added, in list order. */
function joinBranches(parent: Branch, branches: Branch[]): void {
  const before = new Set(parent.deferred);
  const lists = branches.map((branch) => new Set(branch.deferred));
  const kept = parent.deferred.filter((finding) => lists.every((list) => list.has(finding)));
  const added = branches.flatMap((branch) => branch.deferred.filter((finding) => !before.has(finding)));
  parent.deferred = [...new Map([...kept, ...added].map((finding) => [deferralKey(finding), finding])).values()];

  parent.notes = [...new Set([parent, ...branches].flatMap((branch) => branch.notes))];

  const earlierWork = new Set(parent.work);
  const newWork = branches.flatMap((branch) => branch.work.filter((done) => !earlierWork.has(done)));
  parent.work = [...parent.work.filter((done) => branches.every((branch) => branch.work.includes(done))), ...newWork];

  const start = new Map(parent.failures);
  for (const [name, failures] of branches.flatMap((branch) => [...branch.failures])) {
    const more = failures - (start.get(name) ?? 0);
    if (more !== 0) parent.failures.set(name, failures === 0 ? 0 : (parent.failures.get(name) ?? 0) + more);
  }
}

function worstEnding(all: Ending[]): Ending {
  const endings = all.filter(({ skipped }) => !skipped);
  const verdict = worstVerdict(endings.map((ending) => ending.verdict));
  return {
    verdict,
    findings: endings.flatMap(({ findings }) => findings),
    summary: endings.flatMap(({ summary }) => summary || []).join("\n"),
    reason: endings.find((ending) => ending.verdict === verdict)?.reason,
    confirmed: endings.find(({ confirmed }) => confirmed)?.confirmed,
    halts: endings.find(({ halts }) => halts)?.halts,
    security: endings.find(({ security }) => security)?.security,
  };
}
