/** A leg's dealings with the governor. While that cannot be reached, nothing that costs or deploys begins. */
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { explainError } from "#system/errors.ts";
import type { Governor, Leg, Refusal, Want } from "../queue.ts";

/** Waiting this long for room costs less than another leg's clone and set-up. */
export const STAY_MS = 2000;
const RETRY_MS = 1000;
const CALL_MS = 2 * 3_600_000;
/** A call ends a while after its time is up. */
const GRACE_MS = 10 * 60_000;

export interface Permit {
  settle(cost: number | undefined): void;
}

interface PermitsOptions {
  /** Aborted when the leg is to start nothing more. */
  draining: AbortSignal;
  log(text: string): void;
}

export class Permits {
  /** Set when something was refused, and the leg should end. */
  held?: { want: Want; refusal: Refusal };
  readonly #governor: Governor;
  readonly #leg: Leg;
  readonly #options: PermitsOptions;
  readonly #needsPermit = new Set<Want>();
  readonly #settling: Promise<unknown>[] = [];
  #inFlight = 0;

  constructor(governor: Governor, leg: Leg, options: PermitsOptions) {
    this.#governor = governor;
    this.#leg = leg;
    this.#options = options;
  }

  /** Takes nothing, so it may be asked long before the thing begins. */
  hasRoom(want: Want, { stays = true } = {}): Promise<boolean> {
    return this.#whenAllowed(want, stays, async () => {
      const { refusal, needsPermit } = await this.#governor.look(want);
      if (needsPermit) this.#needsPermit.add(want);
      return refusal;
    });
  }

  /** After `hasRoom`, and just before the thing begins. Gives nothing if it must not. */
  async take(want: Want, timeoutMs = CALL_MS): Promise<Permit | undefined> {
    // A checkpoint lies between `hasRoom` and a call, and the fleet may have been paused during it.
    if (want === "call" && !this.#needsPermit.has(want) && !(await this.hasRoom(want))) return undefined;
    if (!this.#needsPermit.has(want)) return { settle() {} };
    const { run, epoch } = this.#leg;
    // The same id after a lost answer gets the same permit, and not a second one.
    const request = { id: randomUUID(), want, run, epoch, lastsMs: timeoutMs + GRACE_MS };
    if (!(await this.#whenAllowed(want, true, () => this.#governor.take(request)))) return undefined;
    if (want === "call") this.#inFlight++;
    return {
      settle: (cost) => {
        this.#inFlight--;
        this.#settling.push(this.#insist(() => this.#governor.settle(request.id, cost)));
      },
    };
  }

  /** Whether the fleet is paused, or a leg that is ending cannot find out. The leg stays either way. */
  async isPaused(): Promise<boolean> {
    const answer = await this.#insist(() => this.#governor.look("step"));
    return !answer || !!answer.value.refusal;
  }

  /** For after a lost attempt, whose calls would count as in flight until they ran out of time. */
  forgetEarlier(): Promise<unknown> {
    return this.#insist(() => this.#governor.forget(this.#leg.run, this.#leg.epoch));
  }

  allSettled(): Promise<unknown> {
    return Promise.all(this.#settling);
  }

  async #whenAllowed(want: Want, stays: boolean, ask: () => Promise<Refusal | undefined>): Promise<boolean> {
    const { draining } = this.#options;
    for (let waitedMs = 0; !draining.aborted; ) {
      const answer = await this.#insist(ask);
      if (!answer) return false;
      const refusal = answer.value;
      if (!refusal) return true;
      const patienceMs = !stays ? 0 : refusal.isCrowded ? this.#leg.heartbeatMs / 4 : STAY_MS;
      // With calls of its own in flight, the leg is here anyway.
      if (this.#inFlight === 0 && waitedMs + refusal.waitMs > patienceMs) {
        this.held = { want, refusal };
        return false;
      }
      const waitMs = Math.min(refusal.waitMs, STAY_MS);
      await sleep(waitMs);
      if (this.#inFlight === 0) waitedMs += waitMs;
    }
    return false;
  }

  /** Tries until the governor answers. Gives nothing if the leg is ending first. */
  async #insist<T>(ask: () => Promise<T>): Promise<{ value: T } | undefined> {
    const { draining, log } = this.#options;
    for (let tries = 0; ; tries++) {
      try {
        return { value: await ask() };
      } catch (error) {
        if (draining.aborted) return undefined;
        if (tries === 0) log(`waits for the governor. ${explainError(error).message}`);
        await sleep(RETRY_MS);
      }
    }
  }
}
