import { setImmediate as drained } from "node:timers/promises";
import type { Answer, Effect } from "#protocol/effects.ts";
import { MAX_COMPUTE_MS } from "#protocol/limits.ts";
import { type Outcome, type Script, type Start, type StopHandler, scriptExpression } from "#protocol/port.ts";
import { allVisits, type Trace } from "#protocol/trace.ts";
import { duration } from "#system/amounts.ts";
import { evaluateInRealm, runInRealm } from "#system/timed-realm.ts";

/** Stands for a stop among the answers that were given. No ticket is empty. */
const STOP = "";

/**
 * A live script. It is given answers in the journal's order, so every process takes it through the same states.
 * `limitMs` is how long it may compute before it must ask again: `Infinity` for no limit, 0 to cut it off at once.
 */
export class Replay {
  trace: Trace = { visits: [], deferred: [] };
  /** Set once the script has ended. One that broke has failed, and `reason` says how. */
  outcome?: Outcome & { reason?: string };
  /** It was cut off, after it had been given this many answers. */
  overranAfter?: number;
  /** Settles once the script has asked for its first effects. */
  readonly begun: Promise<void>;
  readonly #asked = new Map<string, { effect: Effect; resolve(answer: Answer): void }>();
  readonly #given: [ticket: string, answer: Answer][] = [];
  /** What it was waiting for when it was stopped. An answer to one of these may still arrive. */
  readonly #dropped = new Map<string, Effect>();
  readonly #stopHandlers = new Set<StopHandler>();
  readonly #script: Script;
  readonly #start: Start;

  constructor(source: string, start: Start, limitMs = MAX_COMPUTE_MS) {
    this.#script = evaluateInRealm<Script>(scriptExpression(source));
    this.#start = start;
    this.begun = this.#compute(() => this.#begin(), limitMs);
  }

  isWaitingFor(ticket: string): boolean {
    return !this.outcome && this.#asked.has(ticket);
  }

  /** The effects that the script is waiting for, in the order that it asked. */
  get pending(): Effect[] {
    return this.outcome ? [] : Array.from(this.#asked.values(), ({ effect }) => effect);
  }

  /** Lets the script run on from an answer. Gives the effect that it answers, if the script was waiting for it. */
  async give(ticket: string, answer: Answer, limitMs = MAX_COMPUTE_MS): Promise<Effect | undefined> {
    const effect = this.#asked.get(ticket)?.effect;
    if (!effect) return this.#dropped.get(ticket);
    await this.#compute(() => this.#resolve(ticket, answer), limitMs, [ticket, answer]);
    return effect;
  }

  /** Whether it is inside a list that has a `finally`. */
  get owesFinally(): boolean {
    return !this.outcome && this.#stopHandlers.size > 0;
  }

  /** From here on the script runs only the `finally` steps that it owes, and then fails. */
  async stop(): Promise<void> {
    if (!this.outcome) await this.#compute(() => this.#resolve(STOP, {}), MAX_COMPUTE_MS, [STOP, {}]);
  }

  #beginStop(): void {
    for (const [ticket, { effect }] of this.#asked) this.#dropped.set(ticket, effect);
    this.#asked.clear();
    const handlers = Array.from(this.#stopHandlers, (handler) => handler());
    void evaluateInRealm<PromiseConstructor>("Promise")
      .allSettled(handlers)
      .then(() => {
        this.outcome = { status: "failed" };
      });
  }

  #begin(): void {
    this.#stopHandlers.clear();
    // Awaiting a promise of another realm would take the script out of its time limit.
    const RealmPromise = evaluateInRealm<PromiseConstructor>("Promise");
    this.#script({
      ...structuredClone(this.#start),
      perform: (effect) => new RealmPromise((resolve) => this.#asked.set(effect.ticket, { effect, resolve })),
      stopHandlers: this.#stopHandlers,
      watch: (trace) => {
        this.trace = trace;
      },
    }).then(
      (outcome) => {
        this.outcome = outcome;
      },
      (error: Error | undefined) => this.#fail(error?.message ?? String(error)),
    );
  }

  #resolve(ticket: string, answer: Answer): void {
    if (ticket === STOP) this.#beginStop();
    this.#asked.get(ticket)?.resolve(answer);
    this.#asked.delete(ticket);
  }

  async #compute(step: () => void, limitMs: number, given?: [string, Answer]): Promise<void> {
    const inTime = limitMs > 0 && this.#runWithin(step, limitMs, given !== undefined);
    if (given) this.#given.push(given);
    if (!inTime) {
      this.overranAfter = this.#given.length;
      return this.#fail(overrunReason(this.trace, limitMs));
    }
    await drained();
    if (!this.outcome && this.#asked.size === 0) this.#fail("It is waiting for nothing.");
  }

  /** The clock also runs while the machine is asleep or busy, so only time on the processor counts against a script. */
  #runWithin(step: () => void, limitMs: number, hasBegun: boolean): boolean {
    if (limitMs === Infinity) return runInRealm(step);
    for (let usedMs = 0; ; ) {
      const before = process.cpuUsage();
      if (runInRealm(step, limitMs)) return true;
      usedMs += process.cpuUsage(before).user / 1000;
      if (usedMs >= limitMs / 4) return false;
      // A script that was cut off cannot go on, so a new one is brought to the same state.
      this.#asked.clear();
      if (hasBegun) runInRealm(() => this.#begin());
      for (const [ticket, answer] of this.#given) runInRealm(() => this.#resolve(ticket, answer));
    }
  }

  #fail(message: string): void {
    this.outcome = { status: "failed", reason: `The flow's script could not go on: ${message}` };
  }
}

function overrunReason({ visits }: Trace, limitMs: number): string {
  const address = allVisits(visits).at(-1)?.address;
  const where = address === undefined ? "of the first step" : `at or just after "${address}"`;
  const hint = "Look for a regular expression with a repeat inside a repeat, such as (\\w+\\s?)*.";
  return `An expression ${where} ran for more than ${duration(limitMs)}. ${hint}`;
}
