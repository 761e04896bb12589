import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Effect } from "#protocol/effects.ts";
import { jsonFile } from "#protocol/json.ts";
import type { Workflow } from "#protocol/manifest.ts";
import type { Start } from "#protocol/port.ts";
import { goesOnInPause } from "#protocol/steering.ts";
import type { Trace } from "#protocol/trace.ts";
import { digest } from "#system/digest.ts";
import { OpcError } from "#system/errors.ts";
import { writeWhole } from "#system/files.ts";
import { refuseNewerScript } from "#system/formats.ts";
import { endLeftovers } from "#system/leftovers.ts";
import { Locks } from "#system/locks.ts";
import { notifyOnce } from "#system/notify.ts";
import { type ProcessMark, THIS_PROCESS } from "#system/processes.ts";
import { publishClaim } from "../claims/publish.ts";
import { type Perform, performHere } from "../effects/index.ts";
import type { Answered, Entry, EntryBody, Opened } from "../journal/entries.ts";
import { damagedRun, FileJournal, JOURNAL_FILE, type Journal } from "../journal/journal.ts";
import { currentActor } from "./actor.ts";
import { computeLimit } from "./compute-limit.ts";
import { changeAtEnd } from "./files-before.ts";
import { givenFor } from "./given.ts";
import { applyLimits, type LimitedCalls } from "./limits.ts";
import { type Progress, ProgressTracker, type RunMode } from "./progress.ts";
import { Replay } from "./replay.ts";
import { reserve } from "./reserve.ts";
import { PRIVATE_FOLDER, RunSecrets } from "./secrets.ts";
import { endUnneededServices } from "./services.ts";
import { isPutOff } from "./sleeps.ts";
import { eventsToTell, stateOf, summaryOf } from "./state.ts";
import { ARTIFACTS_FOLDER, findRunFolder, readKept } from "./store.ts";
import { type RunStatus, SUMMARY_FILE } from "./summary.ts";
import { limitWaits, personWaits, type Wait } from "./waits.ts";
import { workOn } from "./work-on.ts";

export interface LoadOptions {
  /** A trusted copy of the script. The run is refused unless this is its own. */
  source?: string;
  /** How the user starts opc, for messages. */
  program?: string;
  /** Told of each effect as its answer is replayed. */
  onAnswered?: (effect: Effect) => void;
  /** How commands, scans and snapshots are performed. By default, on this machine. */
  perform?: Perform;
  /** Where the run is recorded. By default, a file in its folder. */
  journal?: Journal;
}

/**
 * A run's script, kept level with its journal. Any number of processes may have the same run loaded. The journal and
 * the script are private: everything that is shown is read-only, and every change goes through `record`.
 */
export class Run {
  readonly root: string;
  /** Where it works: `root`, or the folder that stands for it in the run's own worktree. */
  readonly tree: string;
  readonly id: string;
  readonly folder: string;
  readonly program: string;
  readonly opened: Opened & { at: string };
  readonly workflow: Workflow;
  readonly start: Start;
  readonly perform: Perform;
  /** Keeps the processes that work on this run out of each other's way. */
  readonly locks: Locks;
  readonly #journal: Journal;
  readonly #tracker = new ProgressTracker();
  readonly #replay: Replay;
  readonly #secrets: RunSecrets;
  /** The entries that the script has been given. */
  readonly #history: Entry[] = [];
  readonly #onAnswered: LoadOptions["onAnswered"];
  /** Set in the process that calls the run's agents itself. */
  #process?: ProcessMark;
  #refreshing: Promise<void> = Promise.resolve();
  #answersGiven = 0;
  #endingLeftovers?: Promise<void>;

  private constructor(root: string, id: string, folder: string, options: LoadOptions) {
    const { source, program = "opc" } = options;
    this.root = root;
    this.id = id;
    this.folder = folder;
    this.program = program;
    this.perform = options.perform ?? performHere;
    this.locks = new Locks(join(folder, "locks"));
    this.#onAnswered = options.onAnswered;
    this.#journal = options.journal ?? new FileJournal(folder, this.locks);
    this.#journal.read();

    const [opened] = this.#journal.entries;
    if (opened?.type !== "opened") throw damagedRun(id, `${JOURNAL_FILE} has lost its first line`);
    if (opened.run !== id) throw damagedRun(id, `${JOURNAL_FILE} belongs to run ${opened.run}`);
    if (source !== undefined && digest(source) !== opened.script) {
      const message = `Run ${id} began with another build of ${opened.name}. Finish it with \`${program} resume --run ${id}\`.`;
      throw new OpcError("other-script", message);
    }
    const kept = readKept(folder, opened);
    this.opened = opened;
    this.tree = opened.worktree?.folder ?? resolve(root);
    this.workflow = kept.workflow;
    this.start = {
      run: { id, dir: join(folder, ARTIFACTS_FOLDER) },
      inputs: opened.inputs,
      without: this.workflow.without,
    };
    refuseNewerScript(source ?? kept.source, `The script of run ${this.id}`);
    this.#secrets = new RunSecrets(folder);
    this.#replay = new Replay(
      source ?? kept.source,
      this.start,
      this.#computeLimit(() => false),
    );
  }

  /** Reads and replays a run. It writes nothing. */
  static async load(root: string, id: string, options: LoadOptions = {}): Promise<Run> {
    const folder = findRunFolder(root, id);
    if (folder === undefined) {
      const message = `There is no run "${id}" here. \`${options.program ?? "opc"} status --all\` lists the runs.`;
      throw new OpcError("unknown-run", message);
    }
    const run = new Run(root, id, folder, options);
    await run.refresh();
    return run;
  }

  /** What has been recorded, oldest first. */
  get history(): readonly Entry[] {
    return this.#history;
  }

  /** What the journal adds up to: answers, usage, notices. */
  get progress(): Progress {
    return this.#tracker.levelWith(this.#journal.entries);
  }

  /** The steps that the script has visited. */
  get trace(): Trace {
    return this.#secrets.of(this.#replay.trace);
  }

  /** Set once the script has ended. */
  get outcome(): Replay["outcome"] {
    const { outcome } = this.#replay;
    return outcome && { ...outcome, result: this.#secrets.ofData(outcome.result) };
  }

  /** The credentials that its commands and agents have printed so far. */
  get secrets(): string[] {
    return this.#secrets.values;
  }

  /** The effects that the script is waiting for. A stopped run still has those that it was stopped at. */
  get unanswered(): Effect[] {
    const { answers } = this.progress;
    const unanswered = this.#replay.pending.filter(({ ticket }) => !answers.has(ticket));
    // Commands and scans get their input whole.
    return unanswered.map((effect) => (["agent", "person"].includes(effect.kind) ? this.#secrets.of(effect) : effect));
  }

  /** The effects that are still to be answered. */
  get pending(): Effect[] {
    return this.progress.ended ? [] : this.unanswered;
  }

  /** Where the pending effects are, each address once. */
  get at(): string[] {
    return [...new Set(this.pending.map(({ address }) => address))];
  }

  /** The pending agent calls, divided by the limits. In a pause, only those that are out. */
  get calls(): LimitedCalls {
    const calls = this.pending.filter((effect) => effect.kind === "agent");
    const { paused, inFlight } = this.progress;
    const awake = calls.filter((effect) => !isPutOff(effect, this.progress) && !givenFor(this, effect));
    const due = paused ? awake.filter(({ ticket }) => inFlight.has(ticket)) : awake;
    return applyLimits(due, this.workflow.limits, this.progress);
  }

  get waits(): Wait[] {
    return [...personWaits(this.pending), ...limitWaits(this.calls, this.workflow.limits, this.progress)];
  }

  /** Only the script can make a run `done`; a line in the journal that says so is not enough. */
  get status(): RunStatus {
    const { ended, paused, inFlight } = this.progress;
    if (ended?.status === "stopped") return "stopped";
    if (this.outcome) return this.progress.stopping ? "stopped" : this.outcome.status;
    if (ended) return "failed";
    if (paused) return inFlight.size > 0 || this.pending.some(goesOnInPause) ? "working" : "waiting";
    const busy = this.pending.some(
      (effect) => !["person", "agent"].includes(effect.kind) || isPutOff(effect, this.progress),
    );
    return busy || this.calls.allowed.length > 0 || this.waits.length === 0 ? "working" : "waiting";
  }

  isPending(ticket: string): boolean {
    const { ended, answers } = this.progress;
    return !ended && !answers.has(ticket) && this.#replay.isWaitingFor(ticket);
  }

  /** Catches up with what any process has recorded. */
  refresh(): Promise<void> {
    this.#refreshing = this.#refreshing.then(async () => {
      await this.#replay.begun;
      this.#journal.read();
      for (let entry = this.#nextEntry(); entry; entry = this.#nextEntry()) {
        if (entry.type === "answered") await this.#replayAnswer(entry);
        if (entry.type === "stopping") await this.#replay.stop().then(() => this.#secrets.invalidate());
        this.#history.push(entry);
      }
    });
    return this.#refreshing;
  }

  /** Appends what `decide` gives on the latest facts, lets the script run on, and leaves the summary current. */
  async record(decide: () => EntryBody[]): Promise<void> {
    this.#append(decide);
    await this.save();
  }

  /** Records the end if the script has reached it, renews the summary, and runs `notify` if there is news. */
  async save(): Promise<void> {
    for (let saved = false; !saved; ) {
      await this.refresh();
      const { outcome, overranAfter } = this.#replay;
      const end = { type: "ended", overranAfter, change: outcome && (await changeAtEnd(this)) } as const;
      this.#journal.append(() => {
        if (outcome && !this.progress.ended) {
          const { actor, reason } = this.progress.stopping ?? {};
          if (actor !== undefined) return [{ ...end, status: "stopped", actor, reason }];
          return [{ ...end, status: outcome.status, reason: outcome.reason }];
        }
        // Under the lock and level with the journal, so an older summary never replaces a newer one.
        saved = this.#nextEntry() === undefined;
        if (saved) this.#writeSummary();
        return [];
      });
    }
    publishClaim(this);
    await endUnneededServices(this);
    const { notify } = this.workflow;
    if (notify && (await notifyOnce(this, notify, eventsToTell(this), () => stateOf(this)))) return this.save();
    if (!this.progress.ended) return;
    // What a step left running, such as a server for the next step, ends with the run.
    this.#endingLeftovers ??= endLeftovers(this.folder, `OPC_ARTIFACTS=${this.start.run.dir}`);
    await this.#endingLeftovers;
  }

  /** Says who answers agent tickets from here on. Calls that are still out count as cut off. */
  async takeOver(mode: RunMode): Promise<void> {
    this.reserve({ handOver: true });
    this.attend(mode);
    await this.record(() => [{ type: "driven", ...mode }]);
  }

  /** Where this process is what drives the run, its death shows others at once that the run is abandoned. */
  attend({ way }: RunMode = this.progress.mode): void {
    this.#process = way === "headless" || way === "scripted" ? THIS_PROCESS : undefined;
  }

  /** Refuses if this run has work to do, and another has its subject or is writing where this one would. */
  reserve({ handOver = false } = {}): void {
    if (this.status !== "working" || this.progress.stopping) return;
    const { root, tree, id: run, program, workflow, opened } = this;
    if (!existsSync(tree)) {
      const message = `The worktree of run ${run} is gone. Put ${tree} back, or end the run with \`${program} stop --run ${run}\`.`;
      throw new OpcError("worktree", message);
    }
    if (!workflow.writes && opened.subject === undefined) return;
    const needs = { writes: workflow.writes, subject: opened.subject, stateRemote: workflow.stateRemote, handOver };
    reserve({ root, tree, run, program }, needs, (claimed) => {
      if (claimed) this.#append(() => [claimed]);
      this.#writeSummary();
    });
  }

  /** Ends the run, unless it owes a `finally`, which is left for `advance`. */
  async recordStop(reason?: string, actor = currentActor()): Promise<void> {
    const end = { type: "ended", status: "stopped", actor, change: await changeAtEnd(this) } as const;
    await this.record(() => {
      const { outcome, overranAfter } = this.#replay;
      if ((outcome && overranAfter === undefined) || this.progress.stopping) return [];
      if (this.#replay.owesFinally) return [{ type: "stopping", actor, reason }];
      return [{ ...end, reason: reason ?? outcome?.reason, overranAfter }];
    });
  }

  /** Ends the run for good, after the commands of any `finally`. Processes that are working on it notice, and end what they started. */
  async stop(reason?: string): Promise<void> {
    await this.recordStop(reason);
    this.locks.recover();
    if (!this.progress.stopping) return;
    const { advance } = await import("./advance.ts");
    await workOn(this, (signal) => advance(this, { signal, sleep: true }));
  }

  #append(decide: () => EntryBody[]): void {
    const effectOf = (asked: string): Effect | undefined => this.#replay.pending.find(({ ticket }) => ticket === asked);
    const conceal = (entry: EntryBody): EntryBody =>
      entry.type === "answered"
        ? this.#secrets.conceal(entry, effectOf(entry.ticket))
        : entry.type === "put-off"
          ? this.#secrets.hide(entry)
          : entry;
    this.#journal.append(() => (this.progress.ended ? [] : decide().map(conceal)));
  }

  async #replayAnswer(entry: Answered): Promise<void> {
    if (this.#replay.overranAfter !== undefined) return;
    const line = `line ${this.#history.length + 1} of ${JOURNAL_FILE}`;
    // A run that is over can be shown without its secrets, but one that goes on would act on the wrong text.
    const answer = this.#secrets.reveal(entry, this.tree) ?? (this.progress.ended && entry.answer);
    if (!answer)
      throw damagedRun(this.id, `${PRIVATE_FOLDER}/${entry.whole}.json, which ${line} needs, cannot be read`);

    this.#answersGiven++;
    const limitMs = this.#computeLimit((ticket) => this.#replay.isWaitingFor(ticket));
    const giving = this.#replay.give(entry.ticket, answer, limitMs);
    this.#secrets.invalidate();
    const effect = await giving;
    if (!effect) throw damagedRun(this.id, `${line} answers nothing that was asked`);
    this.#onAnswered?.(this.#secrets.of(effect));
  }

  #computeLimit(isAsked: (ticket: string) => boolean): number {
    const position = { index: this.#history.length, answers: this.#answersGiven, isAsked };
    return computeLimit(this.#journal.entries, position, this.workflow.limits);
  }

  #nextEntry(): Entry | undefined {
    return this.#journal.entries[this.#history.length];
  }

  #writeSummary(): void {
    writeWhole(join(this.folder, SUMMARY_FILE), jsonFile(summaryOf(this, this.#process)));
  }
}
