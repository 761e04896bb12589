/** Records a call that gave no answer as a headless run would: it sleeps through an outage, and anything else halts. */
import { setTimeout as sleep } from "node:timers/promises";
import { isUsageLimit, resetNamedIn } from "#hosts/usage-limit.ts";
import { type LostCall, NATIVE_HOST } from "#protocol/bridge.ts";
import { HOSTS } from "#protocol/hosts.ts";
import type { Run } from "#runtime/runs/run.ts";
import { putOff } from "#runtime/runs/sleeping.ts";
import { recordLost } from "#runtime/runs/tickets.ts";

const { title } = HOSTS[NATIVE_HOST];
const NO_CAUSE = "it was skipped, or failed with an API error that opc's StopFailure hook did not hear of";
/** How long the StopFailure hook, which runs beside the relay, has to record an API error. */
const CAUSE_WAIT_MS = 10_000;
const POLL_MS = 100;

export function recordOutage(run: Run, ticket: string, message: string): Promise<void> {
  const unavailable = `${title} ${isUsageLimit(message) ? "is at its usage limit" : "could not be served"}: ${message}`;
  return putOff(run, ticket, { answer: { unavailable }, outage: { resetAt: resetNamedIn(message, Date.now()) } });
}

export function recordUnavailable(run: Run, ticket: string, unavailable: string): Promise<void> {
  return run.record(() => (run.isPending(ticket) ? [{ type: "answered", ticket, answer: { unavailable } }] : []));
}

/** The calls that the script saw end without a sealed answer. */
export async function recordLostCalls(run: Run, lost: readonly LostCall[]): Promise<void> {
  const isOpen = ({ ticket, attempt }: LostCall): boolean => {
    const { kind, times } = run.progress.begun.get(ticket) ?? {};
    return kind === "agent" && times === attempt && run.progress.inFlight.has(ticket) && run.isPending(ticket);
  };
  const deadline = Date.now() + CAUSE_WAIT_MS;
  while (Date.now() < deadline && lost.some((call) => call.cause === "" && isOpen(call))) {
    await sleep(POLL_MS);
    await run.refresh();
  }
  for (const call of lost) {
    if (!isOpen(call)) continue;
    const { ticket, cause } = call;
    if (isUsageLimit(cause) || /\b429\b|rate.limit/i.test(cause)) await recordOutage(run, ticket, cause);
    else await recordLost(run, ticket, `The agent gave no answer that opc could record: ${cause || NO_CAUSE}.`);
  }
}
