/** `finally`: steps that run when a list ends, or when the run is stopped in the middle of it. */
import type { Answer, Effect } from "#protocol/effects.ts";
import { worstVerdict } from "#protocol/findings.ts";
import type { Port, StopHandler } from "#protocol/port.ts";
import type { Visit } from "#protocol/trace.ts";
import { blocked, notify } from "./context.ts";
import { newBranchOfVisits, runBody } from "./flows.ts";
import { findingsReason } from "./routes.ts";
import type { Attempt, Context, Ending, Step, StepOptions } from "./types.ts";
import { enterStep, orBlocked, visitStep } from "./visit.ts";

const LONGEST_WAIT_AFTER_STOP_MS = 60_000;

/** Runs a list through `attempt`, and then its `finally`. */
export type Finally = (at: Context, attempt: Attempt, visits: Visit[]) => Promise<Ending>;

export function finallySteps(options: StepOptions & { steps: Step[] }): Finally {
  const step: Step = { ...options, kind: "finally", run: (at) => runBody(at, options, newBranchOfVisits(at)) };
  return async (list, attempt, visits) => {
    const { port, stop } = stoppablePort(list.port);
    const outcome: Partial<Pick<Ending, "verdict" | "findings">> = {};
    const runSteps = async ({ verdict, findings }: Ending): Promise<Ending> => {
      const locals = { ...list.locals, outcome: Object.assign(outcome, { verdict, findings }) };
      const at = enterStep({ ...list, port, locals }, step, visits.at(-1)?.phase ?? list.visit.phase, []);
      const ending = (await visitStep(at, step, visits)) as Ending;
      if (port.isStopped?.() && ending.verdict !== "pass") {
        notify(at, `"${at.address}" did not get to its end after the stop. ${ending.reason ?? findingsReason(ending)}`);
      }
      return ending;
    };

    const nested = new Set<StopHandler>();
    let running: Promise<Ending> | undefined;
    let wasStopped = false;
    const onStop: StopHandler = async () => {
      wasStopped = true;
      // Also once it has begun: what is meant for a pass, such as publishing, must not follow a stop.
      outcome.verdict = "blocked";
      await Promise.all(Array.from(nested, (handler) => handler()));
      stop();
      await (running ?? runSteps(blocked(list, "The run was stopped.")));
    };

    list.port.stopHandlers?.add(onStop);
    const ending = await orBlocked(attempt)({ ...list, port: { ...list.port, stopHandlers: nested } });
    running = runSteps(ending);
    const last = await running;
    // Nothing that follows the list may begin.
    if (wasStopped) await new Promise(() => {});
    list.port.stopHandlers?.delete(onStop);
    return worsened(ending, last);
  };
}

function worsened(ending: Ending, last: Ending): Ending {
  if (last.verdict === "pass") return ending;
  const verdict = worstVerdict([ending.verdict, last.verdict]);
  return {
    verdict,
    findings: [...ending.findings, ...last.findings],
    reason: verdict === ending.verdict ? ending.reason : last.reason,
    security: ending.security ?? last.security,
    confirmed: ending.confirmed ?? last.confirmed,
    summary: ending.summary,
  };
}

/**
 * After `stop`, the runtime still performs its own effects, and those that are in progress may finish. A request for an
 * agent or a person fails, which ends the list: what follows a question, a review or a halt may depend on it.
 */
function stoppablePort(outer: Port): { port: Port; stop(): void } {
  let stopped = false;
  const open = new Set<() => void>();
  const perform = (effect: Effect): Promise<Answer> =>
    new Promise((resolve, reject) => {
      const ask = (): void => {
        const refusal = stopped && refusalAfterStop(effect);
        if (refusal) {
          open.delete(ask);
          reject(new Error(refusal));
        } else
          void outer
            .perform(effect)
            .then(resolve, reject)
            .finally(() => open.delete(ask));
      };
      open.add(ask);
      ask();
    });
  const stop = (): void => {
    stopped = true;
    for (const ask of [...open]) ask();
  };
  const isStopped = (): boolean => stopped || outer.isStopped?.() === true;
  // A list inside this `finally` ends by itself, so it needs no handler.
  return { port: { ...outer, perform, isStopped, stopHandlers: undefined }, stop };
}

function refusalAfterStop(effect: Effect): string | undefined {
  if (effect.kind === "agent") return `"${effect.address}" needs an agent.`;
  const waitMs = effect.kind === "sleep" ? effect.ms : effect.kind === "command" ? (effect.poll?.forMs ?? 0) : 0;
  if (waitMs > LONGEST_WAIT_AFTER_STOP_MS) return `"${effect.address}" could wait for more than a minute.`;
  if (effect.kind !== "person") return undefined;
  if (effect.wait === "ask") return `"${effect.address}" needs a person.`;
  // No halt will show the findings, and the reason for a verdict only counts them.
  const cause = effect.wait === "verdict" ? effect.findings[0]?.problem.split("\n")[0] : undefined;
  return `At "${effect.address}": ${cause ?? effect.reason}`;
}
