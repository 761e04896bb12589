/** The commands that act on a batch, or on the whole fleet. */
import { respond } from "#cli/program.ts";
import { refuseSpawnedAgent } from "#cli/running/current-run.ts";
import { retryBatch, stopBatch, wakeAll } from "#fleet/batch.ts";
import type { Fleet } from "#fleet/fleet.ts";
import { listRuns } from "#fleet/list.ts";
import type { Queue } from "#fleet/queue.ts";
import { withQueue } from "#fleet/server.ts";
import type { Rate } from "#protocol/fleet.ts";
import { count, duration } from "#system/amounts.ts";
import { plain, shellWord } from "#system/terminal.ts";
import { requireFleet } from "./open.ts";

interface Options {
  json?: boolean;
}

async function control<T>(action: string, work: (fleet: Fleet, queue: Queue) => Promise<T>): Promise<T> {
  refuseSpawnedAgent(action);
  const fleet = await requireFleet();
  return withQueue(fleet, (queue) => work(fleet, queue));
}

/** A run that was held back sleeps until its cap would have had room. This also queues what the server has lost. */
async function wakeRuns(fleet: Fleet, queue: Queue): Promise<void> {
  await wakeAll(queue, await listRuns(fleet));
}

export async function retry(options: Options & { batch: string }): Promise<void> {
  const { resumed, queued, left } = await control("retry a batch", (fleet, queue) =>
    retryBatch(fleet, queue, options.batch),
  );
  const lines = [
    `Retrying ${count(resumed.length, "halted run")}, and queued ${count(queued.length, "failed run")} again.`,
  ];
  if (left.length > 0) {
    const runs = count(left.length, "run needs", "runs need");
    lines.push(`${runs} a person's decision: opc fleet status --waiting --batch ${shellWord(options.batch)}`);
  }
  respond(options, { value: { runs: [...resumed, ...queued] }, text: lines.join("\n") });
}

export async function stop(options: Options & { batch: string; reason?: string }): Promise<void> {
  const runs = await control("stop a batch", (fleet, queue) => stopBatch(fleet, queue, options.batch, options.reason));
  respond(options, {
    value: { runs },
    text: plain(`Stopped ${count(runs.length, "run")} of the batch ${options.batch}.`),
  });
}

export async function setPaused(paused: boolean, options: Options): Promise<void> {
  await control(paused ? "pause the fleet" : "resume the fleet", async (fleet, queue) => {
    await queue.configure({ paused });
    if (!paused) await wakeRuns(fleet, queue);
  });
  const text = paused
    ? "The fleet is paused. What is running may finish, and nothing more starts.\nGo on with: opc fleet resume"
    : "The fleet goes on.";
  respond(options, { value: { paused }, text });
}

export function apply(options: Options): Promise<void> {
  return control("change the fleet's caps", async (fleet, queue) => {
    const { caps, schedules } = fleet;
    await queue.configure({ caps });
    const { added, removed } = await queue.setSchedules(schedules);
    await wakeRuns(fleet, queue);
    const rate = (cap: Rate | undefined, words: (amount: number) => string): string[] =>
      cap ? [`${words(cap.count)} in ${duration(cap.per)}`] : [];
    const limits = [
      ...rate(caps.calls, (amount) => count(amount, "call")),
      ...(caps.concurrent ? [`${count(caps.concurrent, "call")} at once`] : []),
      ...rate(caps.cost, (amount) => `$${amount.toFixed(2)}`),
      ...rate(caps.starts, (amount) => count(amount, "start")),
    ];
    const lines = [
      `Caps: ${limits.join(", ") || "none"}.`,
      `Schedules: ${schedules.length} (${added} added, ${removed} removed).`,
      ...schedules.map(({ flow, cron }) => `  ${flow} at "${cron}"`),
    ];
    respond(options, { value: { caps, schedules, added, removed }, text: plain(lines.join("\n")) });
  });
}
