/** Has the services of an effect up, on the present files, while it is performed. */
import { dirname } from "node:path";
import type { Effect } from "#protocol/effects.ts";
import { OpcError } from "#system/errors.ts";
import { endServices } from "#system/service-records.ts";
import type { EffectContext } from "../effects/context.ts";
import { beginning } from "../journal/entries.ts";
import { contextOf } from "./perform-once.ts";
import type { Run } from "./run.ts";

type Control = Pick<EffectContext, "signal" | "onSpawn">;

/** A service that does not become ready answers the effect with that failure, and `work` is not done. */
export async function whileServing(
  run: Run,
  effect: Effect,
  control: Control,
  work: () => Promise<void>,
): Promise<void> {
  if (!effect.services) return work();
  const { serviceRequest } = await import("#workspace/services.ts");
  const { ensureService, whileUsing } = await import("#system/services.ts");
  const { ticket, kind, services } = effect;
  const requests = services.map((spec) => serviceRequest(spec, contextOf(run, control), { keepPort: true }));
  // A chat's agent that is at work keeps its service, whatever it has edited so far.
  const evenIfOutdated =
    kind === "agent" && ["chat", "native"].includes(run.progress.mode.way) && run.progress.inFlight.has(ticket);
  try {
    for (const request of requests) await ensureService(request, { evenIfOutdated });
  } catch (error) {
    if (!(error instanceof OpcError) || ["file-system", "interrupted"].includes(error.code)) throw error;
    if (evenIfOutdated || kind === "person") return work();
    const answer = kind === "agent" ? { lost: error.message } : { error: error.message };
    return run.record(() => (run.isPending(ticket) ? [beginning(effect), { type: "answered", ticket, answer }] : []));
  }
  return whileUsing(requests, work);
}

/** Starts the services of questions, and of agent calls that somebody else makes. Gives whether a call failed by that. */
export async function serveHandouts(run: Run, signal = new AbortController().signal): Promise<boolean> {
  const calls = [...run.calls.allowed, ...run.pending.filter(({ kind }) => kind === "person")];
  for (const call of calls) await whileServing(run, call, { signal, onSpawn() {} }, async () => {});
  return calls.some(({ ticket, services }) => services && !run.isPending(ticket));
}

/** Ends a run's services when it is over, halted or left. A question that `uses` one keeps them for the person. */
export async function endUnneededServices(run: Run, isLeft = false): Promise<void> {
  const isAsking = run.pending.some(({ kind, services }) => kind === "person" && services);
  if (isAsking || (!isLeft && run.status === "working")) return;
  await endServices(dirname(run.folder), (service) => service.run === run.id);
}
