/** Begins and ends sleeps. No process has to stay for one: whichever comes next goes by the journal. */
import type { Answer, Effect, SleepEffect } from "#protocol/effects.ts";
import { afterOutage, DEFAULT_OUTAGE_MS } from "#protocol/outage.ts";
import { CLOCK_TOLERANCE_MS, endsPolling, type PollEffect, pollTimeout, whatIsAwake } from "#protocol/sleep.ts";
import { duration } from "#system/amounts.ts";
import { watchClock } from "#system/clock.ts";
import { writeWhole } from "#system/files.ts";
import type { EffectContext } from "../effects/context.ts";
import { beginning } from "../journal/entries.ts";
import type { AgentOutcome } from "./agents.ts";
import type { Run } from "./run.ts";
import { pollFile, sleepsOf } from "./sleeps.ts";

/** One look at a sleep or a polled command. Gives its answer, once it has one. */
export async function lookAt(
  run: Run,
  effect: SleepEffect | PollEffect,
  context: EffectContext,
): Promise<Answer | undefined> {
  const { ticket } = effect;
  const ms = effect.kind === "command" ? effect.poll.forMs : run.progress.mode.way === "scripted" ? 0 : effect.ms;
  await run.record(() => {
    const isNew = run.isPending(ticket) && !run.progress.deadlines.has(ticket);
    return isNew ? [{ ...beginning(effect), until: new Date(Date.now() + ms).toISOString() }] : [];
  });
  const leftMs = (): number => (run.progress.deadlines.get(ticket)?.until ?? 0) - Date.now();
  if (!run.isPending(ticket)) return undefined;
  if (effect.kind === "sleep") return leftMs() > 0 ? undefined : {};

  const result = await run.perform({ ...effect, timeoutMs: pollTimeout(effect, leftMs()) }, context);
  if (!("code" in result) || endsPolling(result) || leftMs() <= 0) return result;
  writeWhole(pollFile(run, ticket), String(Date.now()));
  await run.save();
  return undefined;
}

/** Has an agent call sleep through its host's outage, or halts the run if that would outlast `limits.outage`. */
export function putOff(run: Run, ticket: string, { answer, call, outage }: AgentOutcome): Promise<void> {
  const reason = "unavailable" in answer ? answer.unavailable : "";
  const { outageMs = DEFAULT_OUTAGE_MS } = run.workflow.limits;
  return run.record(() => {
    if (!run.isPending(ticket)) return [];
    const { since = Date.now(), sleeps = 0 } = run.progress.deadlines.get(ticket) ?? {};
    const until = afterOutage({ since, sleeps, ...outage }, outageMs, Date.now());
    if (until) return [{ type: "put-off", ticket, until: new Date(until).toISOString(), reason, call }];
    const limit =
      outageMs > 0 ? `\nThat outlasts the ${duration(outageMs)} that \`limits.outage\` lets a run sleep.` : "";
    return [{ type: "answered", ticket, answer: { unavailable: reason + limit }, call }];
  });
}

/** Decides, for one process, which sleeping effects to look at, and whether to stay for the others. */
export class Sleeper {
  readonly #run: Run;
  readonly #stays: () => boolean;
  readonly #polled = new Set<string>();
  readonly #clockJump = watchClock();
  #seen: number;

  constructor(run: Run, stays: () => boolean) {
    this.#run = run;
    this.#stays = stays;
    this.#seen = run.history.length;
  }

  sort<E extends Effect>(effects: readonly E[]): { awake: E[]; stayMs?: number } {
    const sorted = whatIsAwake(
      effects,
      sleepsOf(this.#run),
      { stays: this.#stays(), polled: this.#polled },
      Date.now(),
    );
    for (const { ticket } of sorted.awake) this.#polled.add(ticket);
    return sorted;
  }

  /** Records a jump that this process saw, or that the journal shows by being ahead of the clock. */
  async checkClock(): Promise<void> {
    const run = this.#run;
    const watched = this.#clockJump();
    const from = this.#seen;
    this.#seen = run.history.length;
    const behind = Math.min(0, Date.now() - Date.parse(run.history.at(-1)?.at ?? ""));
    const byMs = Math.abs(watched) > CLOCK_TOLERANCE_MS ? watched : behind;
    if (Math.abs(byMs) <= CLOCK_TOLERANCE_MS || sleepsOf(run).length === 0) return;
    // Another process may have seen the same jump.
    await run.record(() => (run.progress.clockJumpedAt >= from ? [] : [{ type: "clock-jumped", byMs }]));
    this.#seen = run.history.length;
  }
}
