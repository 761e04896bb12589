import { setImmediate as drained } from "node:timers/promises";
import type { Answer, Effect } from "#protocol/effects.ts";
import { loadScript, type Outcome, type Start } from "#protocol/port.ts";
import type { Trace } from "#protocol/trace.ts";

/** A live script. It is given answers in the journal's order, so every process takes it through the same states. */
export class Replay {
  trace: Trace = { visits: [], deferred: [] };
  /** Set once the script has ended. One that broke has failed, and `reason` says how. */
  outcome?: Outcome & { reason?: string };
  readonly #asked = new Map<string, { effect: Effect; resolve(answer: Answer): void }>();
  /** Settles once the script has asked for its first effects. */
  readonly begun: Promise<void>;

  constructor(source: string, start: Start) {
    const ended = loadScript(source)({
      ...structuredClone(start),
      perform: (effect) => new Promise((resolve) => this.#asked.set(effect.ticket, { effect, resolve })),
      watch: (trace) => {
        this.trace = trace;
      },
    });
    ended.then(
      (outcome) => {
        this.outcome = outcome;
      },
      (error: unknown) => this.#fail(error instanceof Error ? error.message : String(error)),
    );
    this.begun = this.#settle();
  }

  isWaitingFor(ticket: string): boolean {
    return !this.outcome && this.#asked.has(ticket);
  }

  /** The effects that the script is waiting for, in the order that it asked. */
  get pending(): Effect[] {
    return this.outcome ? [] : Array.from(this.#asked.values(), ({ effect }) => effect);
  }

  /** Lets the script run on from an answer. Gives the effect that it answers, if the script was waiting for it. */
  async give(ticket: string, answer: Answer): Promise<Effect | undefined> {
    const asked = this.#asked.get(ticket);
    if (!asked) return undefined;
    this.#asked.delete(ticket);
    asked.resolve(answer);
    await this.#settle();
    return asked.effect;
  }

  async #settle(): Promise<void> {
    await drained();
    if (!this.outcome && this.#asked.size === 0) this.#fail("It is waiting for nothing.");
  }

  #fail(message: string): void {
    this.outcome = { status: "failed", reason: `The flow's script could not go on: ${message}` };
  }
}
