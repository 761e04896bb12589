/** A leg's hold on its run at the state remote. Every push proves that the run is still this leg's. */
import { setTimeout as sleep } from "node:timers/promises";
import type { Run } from "#runtime/runs/run.ts";
import { OpcError } from "#system/errors.ts";
import { Capture } from "../state/capture.ts";
import { beforeDelivery, cardOf } from "../state/card.ts";
import type { Checkpoint } from "../state/checkpoint.ts";
import { recordMessage } from "../state/inbox.ts";
import type { StateRemote, StoredRun } from "../state/remote.ts";

const LONGEST_RETRY_MS = 15_000;
/** A worker writes these on arrival, so they show no progress. */
const ARRIVAL = ["driven", "claimed"];

export function superseded(run: string): OpcError {
  return new OpcError("superseded", `A later attempt has run ${run}.`);
}

interface HolderOptions {
  /** Aborted when the worker must end at once. */
  givingUp: AbortSignal;
  log(text: string): void;
}

export class Holder {
  readonly #remote: StateRemote;
  readonly #options: HolderOptions;
  readonly #epoch: number;
  readonly #attempts: number;
  readonly #lost = new AbortController();
  readonly #recorded = new Set<string>();
  #stored: StoredRun;
  #open?: { run: Run; capture: Capture; first: number };
  /** How many lines of the journal the remote has. */
  #lines = 0;
  #turn: Promise<unknown> = Promise.resolve();

  /** `stored` is the leg's takeover commit. */
  constructor(remote: StateRemote, stored: StoredRun, options: HolderOptions) {
    this.#remote = remote;
    this.#stored = stored;
    this.#options = options;
    this.#epoch = stored.checkpoint.epoch;
    this.#attempts = stored.checkpoint.attempts;
  }

  /** Aborted once another attempt is known to have the run. */
  get lost(): AbortSignal {
    return this.#lost.signal;
  }

  /** From here on, checkpoints hold this run. What people have done to it meanwhile is recorded. */
  async hold(run: Run): Promise<void> {
    this.#lines = this.#stored.checkpoint.work ? run.history.length : 0;
    this.#open = { run, capture: new Capture(run, this.#remote), first: this.#lines };
    await this.#inTurn(() => this.#takeIn(this.#stored));
  }

  /** Whether the journal has an entry that the remote lacks, and that `matters`. */
  isBehind(matters: (entry: Run["history"][number]) => boolean): boolean {
    return !!this.#open?.run.history.slice(this.#lines).some(matters);
  }

  /** Returns once the remote has the journal as it is now. While the remote is away, it waits. */
  save(): Promise<void> {
    return this.#inTurn(() => this.#patiently(async () => this.isBehind(() => true) && this.#push((same) => same)));
  }

  /** Stores the run and its files with `change` made to the checkpoint, whether or not the journal has grown. */
  saveAs(change: (checkpoint: Checkpoint) => Checkpoint): Promise<void> {
    return this.#inTurn(() => this.#patiently(() => this.#push(change)));
  }

  /** Leaves the run as it was last stored, for another attempt. This one counts, unless it got an answer. */
  giveUp(change: (checkpoint: Checkpoint) => Checkpoint): Promise<void> {
    const stored = this.#open?.run.history.slice(this.#open.first, this.#lines) ?? [];
    const attempts = stored.some(({ type }) => type === "answered") ? 0 : this.#attempts;
    return this.#inTurn(async () => {
      this.#stored = await this.#remote.update(this.#stored, ({ checkpoint }) => {
        this.#checkEpoch(checkpoint);
        return change({ ...checkpoint, attempts });
      });
    });
  }

  /** Finds out whether a person has acted, or another attempt has taken over. */
  lookForNews(): Promise<void> {
    return this.#inTurn(() => this.#look());
  }

  /** The same, but while the remote is away, it waits. */
  reach(): Promise<void> {
    return this.#inTurn(() => this.#patiently(() => this.#look()));
  }

  async #look(): Promise<void> {
    const { run } = this.#stored.checkpoint.card;
    if ((await this.#remote.tip(run)) === this.#stored.commit) return;
    await this.#takeIn((await this.#remote.fetch(run)) ?? this.#stored);
  }

  async #push(change: (checkpoint: Checkpoint) => Checkpoint): Promise<void> {
    if (!this.#open) throw new Error("There is no run to store yet.");
    const { run, capture, first } = this.#open;
    for (let lines = 0; ; ) {
      this.lost.throwIfAborted();
      const latest = await capture.push(this.#stored, () => {
        const { checkpoint } = this.#stored;
        lines = run.history.length;
        const hasProgress = run.history.slice(first).some(({ type }) => !ARRIVAL.includes(type));
        return change({
          ...checkpoint,
          card: beforeDelivery(cardOf(run, checkpoint.card)),
          inbox: checkpoint.inbox.filter(({ id }) => !this.#recorded.has(id)),
          attempts: hasProgress ? 0 : this.#attempts,
        });
      });
      await this.#takeIn(latest);
      if (!latest.isOwn) continue;
      this.#lines = lines;
      return;
    }
  }

  /** A person's message keeps the epoch. Anything else that came first means that the run is lost to this leg. */
  async #takeIn(latest: StoredRun): Promise<void> {
    this.#checkEpoch(latest.checkpoint);
    this.#stored = latest;
    for (const message of latest.checkpoint.inbox) {
      if (!this.#open || this.#recorded.has(message.id)) continue;
      await recordMessage(this.#open.run, message);
      this.#recorded.add(message.id);
    }
  }

  #checkEpoch({ epoch, card }: Checkpoint): void {
    if (epoch !== this.#epoch) this.#lost.abort(superseded(card.run));
    this.lost.throwIfAborted();
  }

  async #patiently(work: () => Promise<unknown>): Promise<void> {
    const { givingUp, log } = this.#options;
    for (let waitMs = 250; ; waitMs = Math.min(waitMs * 2, LONGEST_RETRY_MS)) {
      try {
        return void (await work());
      } catch (error) {
        // Ctrl-C at a terminal also reaches the worker's git.
        const passes = error instanceof OpcError && ["state-unreachable", "interrupted"].includes(error.code);
        if (!passes || givingUp.aborted) throw error;
        if (waitMs === 250) log(`waits, and starts nothing meanwhile. ${error.message}`);
        await sleep(waitMs, undefined, { signal: givingUp }).catch(() => {});
      }
    }
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#turn.then(work);
    this.#turn = done.catch(() => {});
    return done;
  }
}
