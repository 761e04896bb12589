/** A leg: takes a run over, works on it in a clone of its own until it ends, sleeps or needs a person, and hands it back. */
import { headlessAgents } from "#hosts/index.ts";
import { scriptedAnswers } from "#hosts/scripted/scripted.ts";
import type { Effect } from "#protocol/effects.ts";
import type { HostId } from "#protocol/hosts.ts";
import type { Builds } from "#runtime/builds.ts";
import type { Agents } from "#runtime/runs/agents.ts";
import { changeNow } from "#runtime/runs/change-now.ts";
import { mayHaveEdited } from "#runtime/runs/files-before.ts";
import { openRun } from "#runtime/runs/open.ts";
import type { RunMode } from "#runtime/runs/progress.ts";
import { Run } from "#runtime/runs/run.ts";
import { isOver } from "#runtime/runs/summary.ts";
import { explainError, OpcError } from "#system/errors.ts";
import { checkInputs } from "#system/inputs.ts";
import { type Fleet, withRemote } from "../fleet.ts";
import type { Governor, Leg, LegEnd } from "../queue.ts";
import { briefly } from "../state/card.ts";
import type { Checkpoint, Job } from "../state/checkpoint.ts";
import type { StateRemote, StoredRun } from "../state/remote.ts";
import { layOut, prepare, queuedFlow, type Site } from "./arrive.ts";
import { commitWork, pushWork } from "./deliver.ts";
import { drive, hasWork } from "./drive.ts";
import type { AttemptFolder, WorkerFolder } from "./folder.ts";
import { Holder } from "./holder.ts";
import type { Mirror } from "./mirror.ts";
import { atCap, backoff, type Postponed, restOf } from "./not-yet.ts";
import { Permits } from "./permits.ts";
import { noteSetUpFiles, setUpFiles } from "./set-up-files.ts";
import { MOST_ATTEMPTS, stall, takeOver } from "./takeover.ts";

const CLAIMED_MS = 60_000;
/** After these errors an attempt does not count against the run. */
const NOT_ITS_FAULT = ["subject-claimed", "state-remote", "state-unreachable", "interrupted"];

/** What a worker's legs share. */
export interface Worker {
  name: string;
  fleet: Fleet;
  folder: WorkerFolder;
  mirror: Mirror;
  governor: Governor;
  host?: HostId;
  /** A new one for each clone. */
  builds(): Builds;
  /** Aborted when the worker must end at once. */
  givingUp: AbortSignal;
  log(text: string): void;
}

export async function runLeg(
  worker: Worker,
  leg: Leg,
  cancelled: AbortSignal,
  isCurrent: () => Promise<boolean>,
): Promise<LegEnd> {
  const folder = worker.folder.newAttempt();
  const log = (text: string): void => worker.log(`${leg.run} ${text}`);
  const draining = new AbortController();
  const drain = (): void => draining.abort();
  if (cancelled.aborted) drain();
  cancelled.addEventListener("abort", drain);
  const look: Governor["look"] = async (want) => {
    const answer = await worker.governor.look(want);
    // A step that began just before the next attempt took over would halt the run as cut off.
    if (want === "step" && !(await isCurrent())) drain();
    return answer;
  };
  const permits = new Permits({ ...worker.governor, look }, leg, { draining: draining.signal, log });
  const options = { lender: worker.mirror.gitDir, parent: folder.path };
  try {
    return await withRemote(
      worker.fleet,
      async (remote) => {
        const taken = await takeOver({ worker, leg, remote, permits, log });
        if ("end" in taken) return taken.end;
        const holder = new Holder(remote, taken, { givingUp: worker.givingUp, log });
        holder.lost.addEventListener("abort", drain);
        return new Attempt(
          { worker, leg, remote, permits, log, folder, holder, draining: draining.signal },
          taken,
        ).run();
      },
      options,
    );
  } catch (error) {
    log(`was left to another attempt. ${explainError(error).message}`);
    throw error;
  } finally {
    await permits.allSettled();
    await folder.remove();
  }
}

interface Parts {
  worker: Worker;
  leg: Leg;
  remote: StateRemote;
  folder: AttemptFolder;
  holder: Holder;
  permits: Permits;
  draining: AbortSignal;
  log(text: string): void;
}

class Attempt {
  readonly #parts: Parts;
  readonly #stored: StoredRun;
  readonly #job: Job;
  readonly #answered: Effect[] = [];

  constructor(parts: Parts, stored: StoredRun) {
    this.#parts = parts;
    this.#stored = stored;
    this.#job = stored.checkpoint.job as Job;
  }

  async run(): Promise<LegEnd> {
    const { worker, leg, remote, folder, holder, log } = this.#parts;
    try {
      const site = await layOut({ ...worker, remote, folder }, this.#stored, this.#job);
      const run = this.#stored.checkpoint.work ? await this.#resume(site) : await this.#open(site);
      if (!run) return await this.#leave(this.#postponed());
      await drive(run, {
        ...this.#parts,
        agents: this.#agents(run),
        heartbeatMs: leg.heartbeatMs,
        givingUp: worker.givingUp,
      });
      return await this.#handBack(run);
    } catch (thrown) {
      holder.lost.throwIfAborted();
      if (process.env.OPC_DEBUG) console.error(thrown);
      const { code, message } = explainError(worker.givingUp.reason ?? thrown);
      // An answer that was paid for is kept if it can be.
      if (holder.isBehind(({ type }) => type === "answered")) await holder.save().catch(() => {});
      if (NOT_ITS_FAULT.includes(code)) {
        log(`was handed back. ${message}`);
        return this.#leave({
          reason: message,
          end: backoff(leg.setbacks, code === "subject-claimed" ? CLAIMED_MS : 500),
        });
      }
      if (code === "submodule-not-pushed") {
        // Another attempt would pay for the same work, and end here too.
        const reason = `Its clone is kept on ${worker.name} in ${folder.keepWork()}. ${message}`;
        log(`has halted. ${reason}`);
        await holder.giveUp((checkpoint) => stall(checkpoint, reason));
        return backoff(leg.setbacks, 500);
      }
      log(`could not go on. ${message}`);
      await holder.giveUp((checkpoint) => released(checkpoint, message));
      return backoff(leg.setbacks, 500);
    }
  }

  get #mode(): RunMode {
    return this.#job.scenario ? { way: "scripted" } : { way: "headless", host: this.#parts.worker.host };
  }

  /** Gives nothing if the run may not start now. */
  async #open(site: Site): Promise<Run | undefined> {
    const { worker, leg, remote, folder, holder, permits, draining } = this.#parts;
    const builds = worker.builds();
    const { name, subject } = this.#stored.checkpoint.card;
    const built = this.#job.isScheduled
      ? await builds.workflow(site.root, name, {})
      : await queuedFlow(remote, this.#stored);
    // A relative path would start at this clone.
    const workflow = { ...built.workflow, stateRemote: worker.fleet.state };
    const inputs = checkInputs(workflow, this.#job.inputs);
    await prepare(site, workflow, { folder, builds, signal: worker.givingUp });
    if (draining.aborted || !(await permits.hasRoom("start")) || !(await permits.take("start"))) return undefined;
    const run = await openRun(site.root, {
      source: built.source,
      workflow,
      inputs,
      subject,
      id: leg.run,
      mode: this.#mode,
    });
    await noteSetUpFiles(run);
    await holder.hold(run);
    await holder.save();
    return run;
  }

  async #resume(site: Site): Promise<Run> {
    const { worker, leg, folder, holder, log } = this.#parts;
    const run = await Run.load(site.root, leg.run, { onAnswered: (effect) => this.#answered.push(effect) });
    await holder.hold(run);
    if (isOver(run.status)) await run.save();
    else await run.takeOver(this.#mode);
    if (!hasWork(run)) return run;
    const ofSetUp = await setUpFiles(run);
    await prepare(site, run.workflow, { folder, builds: worker.builds(), signal: worker.givingUp }).catch((error) => {
      // The run's own edits may have broken the set-up, and only the run can fix them.
      const isLast = this.#stored.checkpoint.attempts >= MOST_ATTEMPTS;
      if (!(isLast && error instanceof OpcError && error.code === "setup-failed")) throw error;
      log(`goes on without its set-up. ${error.message}`);
    });
    await noteSetUpFiles(run, ofSetUp);
    return run;
  }

  #agents({ root, workflow }: Run): () => Promise<Agents> {
    const { scenario } = this.#job;
    let found: Promise<{ agents: Agents }> | undefined;
    return async () => {
      // A permit covers one launch. After an outage the run is put off, and then asks for another.
      found ??= scenario
        ? Promise.resolve(scriptedAnswers(scenario, this.#answered))
        : headlessAgents({ root, workflow, host: this.#parts.worker.host, backoffMs: [] });
      return (await found).agents;
    };
  }

  #postponed(): Postponed {
    const { permits, leg } = this.#parts;
    return permits.held ? atCap(permits.held.refusal, leg.setbacks) : { end: { sleepMs: 0 } };
  }

  /** Hands the run back as it was last stored. That is no failure. */
  async #leave({ end, reason }: Postponed): Promise<LegEnd> {
    await this.#parts.holder.giveUp((checkpoint) => ({ ...released(checkpoint, reason), attempts: 0 }));
    return end;
  }

  async #handBack(run: Run): Promise<LegEnd> {
    const { holder, permits, log } = this.#parts;
    let branch: string | undefined;
    const isDone = run.status === "done";
    if (isDone) {
      // Stored first, so that an attempt after this one pushes the same commit.
      if (await commitWork(run)) await holder.saveAs((same) => same);
      else await holder.save();
      branch = await pushWork(run);
    }
    // For the report that a person reads before deciding.
    const change = run.status === "waiting" && mayHaveEdited(run) ? await changeNow(run, { keep: true }) : undefined;
    let end: LegEnd = { over: true };
    let words = "";
    // A person's message may arrive with this push, so the end is worked out from what is stored.
    await holder.saveAs((checkpoint) => {
      const { status } = run;
      if (isOver(status) && (isDone || status !== "done")) {
        [end, words] = [{ over: true }, `is ${status}.${branch ? ` Its work is on the branch ${branch}.` : ""}`];
        const card = { ...checkpoint.card, status, branch, worker: undefined };
        return { ...checkpoint, card, attempts: 0, heldFor: undefined, closed: true };
      }
      const rest = restOf(checkpoint.card);
      const postponed: Postponed = rest ? { end: rest } : this.#postponed();
      [end, words] = [postponed.end, `was handed back. ${postponed.reason ?? restWords(checkpoint)}`];
      const want = rest ? undefined : permits.held?.want;
      return {
        ...released(checkpoint, postponed.reason),
        attempts: 0,
        change,
        heldFor: want === "start" ? undefined : want,
      };
    });
    log(words.trim());
    return end;
  }
}

function released(checkpoint: Checkpoint, reason: string | undefined): Checkpoint {
  return { ...checkpoint, card: { ...checkpoint.card, worker: undefined, reason: reason && briefly(reason) } };
}

function restWords({ card: { paused, waiting, wakeAt } }: Checkpoint): string {
  if (paused) return "It is paused.";
  if (waiting[0]) return `It waits for a person at ${waiting[0].address}.`;
  return wakeAt ? `It sleeps until ${wakeAt}.` : "";
}
