import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { AgentEffect, Answer, Effect, WaitKind } from "#protocol/effects.ts";
import type { RunFinding } from "#protocol/findings.ts";
import { jsonFile } from "#protocol/json.ts";
import type { Workflow } from "#protocol/manifest.ts";
import type { Start } from "#protocol/port.ts";
import { digest } from "#system/digest.ts";
import { OpcError } from "#system/errors.ts";
import { writeWhole } from "#system/files.ts";
import { type ProcessMark, THIS_PROCESS } from "#system/processes.ts";
import type { Answered, Began, EntryBody, Opened } from "../journal/entries.ts";
import { damagedRun, JOURNAL_FILE, Journal } from "../journal/journal.ts";
import { currentActor } from "./actor.ts";
import { type Driver, RunProgress } from "./ledger.ts";
import { applyLimits, type LimitedCalls, type LimitName, limitReason } from "./limits.ts";
import { Replay } from "./replay.ts";
import { hold } from "./reserve.ts";
import { summaryOf } from "./state.ts";
import { ARTIFACTS_FOLDER, findRunFolder, readKept } from "./store.ts";
import { type RunStatus, SUMMARY_FILE } from "./summary.ts";

/** Something that only a decision can move. */
export interface Wait {
  kind: WaitKind;
  address: string;
  reason: string;
  choices: string[];
  findings: RunFinding[];
  /** The step ids that `goto` accepts. */
  targets?: string[];
  security?: true;
  /** The script's ticket for a question or a halt; for a limit, which limits were reached. */
  ticket?: string;
  limits?: LimitName[];
}

export interface LoadOptions {
  /** A trusted copy of the script. The run is refused unless this is its own. */
  source?: string;
  /** How the user starts opc, for messages. */
  program?: string;
  /** Told of each effect as its answer is replayed. */
  onAnswered?: (effect: Effect) => void;
}

/** A run's script, kept level with its journal. Any number of processes may have the same run loaded. */
export class Run {
  readonly root: string;
  /** Where it works: `root`, or the folder that stands for it in the run's own worktree. */
  readonly tree: string;
  readonly id: string;
  readonly folder: string;
  readonly program: string;
  readonly journal: Journal;
  readonly ledger = new RunProgress();
  readonly opened: Opened & { at: string };
  readonly workflow: Workflow;
  readonly start: Start;
  readonly replay: Replay;
  /** Set in the process that calls the run's agents itself. */
  attendant?: ProcessMark;
  readonly #onAnswered: LoadOptions["onAnswered"];
  /** How many entries the script has been given. */
  #replayed = 0;
  #refreshing: Promise<void> = Promise.resolve();

  private constructor(root: string, id: string, folder: string, { source, program = "opc", onAnswered }: LoadOptions) {
    this.root = root;
    this.id = id;
    this.program = program;
    this.#onAnswered = onAnswered;
    this.folder = folder;
    this.journal = new Journal(this.folder, (entry) => this.ledger.take(entry));
    this.journal.read();
    const [opened] = this.journal.entries;
    if (opened?.type !== "opened") throw damagedRun(id, `${JOURNAL_FILE} has lost its first line`);
    if (opened.run !== id) throw damagedRun(id, `${JOURNAL_FILE} belongs to run ${opened.run}`);
    if (source !== undefined && digest(source) !== opened.script) {
      const message = `Run ${id} began with another build of ${opened.name}. Finish it with \`${program} resume --run ${id}\`.`;
      throw new OpcError("other-script", message);
    }
    const kept = readKept(this.folder, opened);
    this.opened = opened;
    this.tree = resolve(root, opened.worktree?.folder ?? "");
    this.workflow = kept.workflow;
    this.start = { run: { id, dir: join(this.folder, ARTIFACTS_FOLDER) }, inputs: opened.inputs };
    this.replay = new Replay(source ?? kept.source, this.start);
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

  /** The effects that have no answer yet. */
  get pending(): Effect[] {
    return this.ledger.ended ? [] : this.replay.pending.filter(({ ticket }) => !this.ledger.answers.has(ticket));
  }

  /** Where the pending effects are, each address once. */
  get at(): string[] {
    return [...new Set(this.pending.map(({ address }) => address))];
  }

  /** The pending agent calls, divided by the limits. */
  get calls(): LimitedCalls {
    const calls = this.pending.filter((effect): effect is AgentEffect => effect.kind === "agent");
    return applyLimits(calls, this.workflow.limits, this.ledger);
  }

  get waits(): Wait[] {
    const waits = this.pending.flatMap((effect): Wait[] => {
      if (effect.kind !== "person") return [];
      const { wait: kind, address, reason, choices, findings, targets, security, ticket } = effect;
      return [{ kind, address, reason, choices, findings, targets, security, ticket }];
    });
    const { held, allowed } = this.calls;
    // Until the calls that are allowed have begun, the limit has not been reached.
    if (!held || allowed.some(({ ticket }) => !this.ledger.begun.has(ticket))) return waits;
    const { limits, effect } = held;
    const reason = limitReason(limits, this.workflow.limits);
    return [
      ...waits,
      { kind: "limit", address: effect.address, reason, choices: ["retry", "stop"], findings: [], limits },
    ];
  }

  /** Only the script can make a run `done`; a line in the journal that says so is not enough. */
  get status(): RunStatus {
    if (this.ledger.ended?.status === "stopped") return "stopped";
    if (this.replay.outcome) return this.replay.outcome.status;
    if (this.ledger.ended) return "failed";
    const busy = this.pending.some(({ kind }) => kind !== "person" && kind !== "agent");
    return busy || this.calls.allowed.length > 0 || this.waits.length === 0 ? "working" : "waiting";
  }

  /** Catches up with what any process has recorded. */
  refresh(): Promise<void> {
    this.#refreshing = this.#refreshing.then(async () => {
      await this.replay.begun;
      this.journal.read();
      for (let entry = this.#nextEntry(); entry; entry = this.#nextEntry()) {
        if (entry.type === "answered") await this.#replayAnswer(entry);
        this.#replayed++;
      }
    });
    return this.#refreshing;
  }

  /** Appends what `decide` gives on the latest facts, lets the script run on, and leaves the summary current. */
  async record(decide: () => EntryBody[]): Promise<void> {
    this.journal.append(() => (this.ledger.ended ? [] : decide()));
    await this.save();
  }

  /** Records the end if the script has reached it, and renews the summary. */
  async save(): Promise<void> {
    for (let saved = false; !saved; ) {
      await this.refresh();
      const { outcome } = this.replay;
      this.journal.append(() => {
        if (outcome && !this.ledger.ended) return [{ type: "ended", status: outcome.status, reason: outcome.reason }];
        // Under the lock and level with the journal, so an older summary never replaces a newer one.
        saved = this.#replayed === this.journal.entries.length;
        if (saved) this.#writeSummary();
        return [];
      });
    }
  }

  /** Says who answers agent tickets from here on. Calls that are still out count as cut off. */
  async takeOver(driver: Driver): Promise<void> {
    this.hold({ handOver: true });
    this.attend(driver);
    await this.record(() => [{ type: "driven", ...driver }]);
  }

  /** Where this process is what drives the run, its death shows others at once that the run is abandoned. */
  attend({ way }: Driver = this.ledger.driver): void {
    this.attendant = way === "headless" || way === "scripted" ? THIS_PROCESS : undefined;
  }

  /** Refuses if this run has work to do, and another has its subject or is writing where this one would. */
  hold({ handOver = false } = {}): void {
    if (this.status !== "working") return;
    const { root, tree, id: run, program, workflow, opened } = this;
    if (!existsSync(tree)) {
      const message = `The worktree of run ${run} is gone. Put ${tree} back, or end the run with \`${program} stop --run ${run}\`.`;
      throw new OpcError("worktree", message);
    }
    if (!workflow.writes && opened.subject === undefined) return;
    hold({ root, tree, run, program }, { writes: workflow.writes, subject: opened.subject, handOver }, (claimed) => {
      if (claimed) this.journal.append(() => (this.ledger.ended ? [] : [claimed]));
      this.#writeSummary();
    });
  }

  /** Records an answer unless the ticket has one, and gives the one that stands: none if the run has ended. */
  async answer(ticket: string, facts: Omit<Answered, "type" | "ticket">): Promise<Answer | undefined> {
    await this.record(() => (this.isPending(ticket) ? [{ type: "answered", ticket, ...facts }] : []));
    return this.ledger.answers.get(ticket);
  }

  isPending(ticket: string): boolean {
    return !this.ledger.ended && !this.ledger.answers.has(ticket) && this.replay.isWaitingFor(ticket);
  }

  /** The answers after the first `cursor` entries, and the cursor to ask with next time. */
  answersSince(cursor: number): { answers: [string, Answer][]; cursor: number } {
    const entries = this.journal.entries.slice(cursor, this.#replayed);
    return {
      answers: entries.flatMap((entry): [string, Answer][] =>
        entry.type === "answered" ? [[entry.ticket, entry.answer]] : [],
      ),
      cursor: this.#replayed,
    };
  }

  /** Ends the run for good. Processes that are working on it notice, and end what they started. */
  async stop(reason?: string): Promise<void> {
    await this.record(() =>
      this.replay.outcome ? [] : [{ type: "ended", status: "stopped", actor: currentActor(), reason }],
    );
    this.journal.locks.recover();
  }

  async #replayAnswer({ ticket, answer }: Answered): Promise<void> {
    const effect = await this.replay.give(ticket, answer);
    if (effect) return this.#onAnswered?.(effect);
    throw damagedRun(this.id, `line ${this.#replayed + 1} of ${JOURNAL_FILE} answers nothing that was asked`);
  }

  #nextEntry(): EntryBody | undefined {
    return this.journal.entries[this.#replayed];
  }

  #writeSummary(): void {
    writeWhole(join(this.folder, SUMMARY_FILE), jsonFile(summaryOf(this)));
  }
}

export function beginning(effect: Effect): Began {
  const { ticket, address, kind } = effect;
  return { type: "began", ticket, address, kind, role: effect.kind === "agent" ? effect.role : undefined };
}
