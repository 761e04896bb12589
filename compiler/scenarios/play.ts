/** Runs a built script against a scenario, in this process and without touching anything. */
import { setImmediate } from "node:timers/promises";
import { AnswerBook, isHalt } from "#hosts/scripted/answer-book.ts";
import { agentReply, personReply } from "#hosts/scripted/replies.ts";
import { commandResult, neutralResult, scanResult } from "#hosts/scripted/results.ts";
import { type FinalStatus, type Scenario, ScenarioMistake } from "#hosts/scripted/scenario.ts";
import type { Answer, Effect, PersonEffect, WaitKind } from "#protocol/effects.ts";
import type { Json, JsonObject } from "#protocol/json.ts";
import type { Outline, Workflow } from "#protocol/manifest.ts";
import { loadScript, type Outcome, type Port } from "#protocol/port.ts";
import { conform } from "#protocol/schema.ts";
import type { Trace } from "#protocol/trace.ts";
import type { Built } from "#runtime/builds.ts";

/** A flow that calls no agent is not held by its agent limit. */
const MAX_EFFECTS = 100_000;

/** An agent call, a command, a scan or a question. */
interface Call {
  address: string;
  /** What the agent or the person was shown. */
  prompt?: string;
}

export interface Played {
  status: FinalStatus;
  result?: Json;
  trace: Trace;
  outline: Outline;
  calls: Call[];
  waiting: { kind: WaitKind; address: string; reason: string }[];
  /** The scenario's addresses that nothing asked for. */
  unused: { section: "answers" | "halts"; address: string }[];
}

class ScenarioPort implements Port {
  readonly run = { id: "scenario", dir: "/scenario/artifacts" };
  readonly inputs: JsonObject;
  readonly book: AnswerBook;
  readonly calls: Call[] = [];
  readonly waiting: Played["waiting"] = [];
  trace: Trace = { visits: [], deferred: [] };
  stopped = false;
  /** Kept from the script, which must not be able to catch it. */
  error: unknown;
  readonly #changed: string[] | undefined;
  readonly #agentLimit: number;
  #agents = 0;
  #effects = 0;

  constructor(scenario: Scenario, workflow: Workflow) {
    const { value, problems } = conform(workflow.inputs, scenario.inputs ?? {}, "inputs");
    if (problems.length > 0) {
      throw new ScenarioMistake(`The inputs do not fit "${workflow.name}": ${problems.join(" ")}`, ["inputs"]);
    }
    this.inputs = value as JsonObject;
    this.book = new AnswerBook(scenario);
    this.#changed = scenario.changed;
    this.#agentLimit = workflow.limits.agents;
  }

  watch = (trace: Trace): void => {
    this.trace = trace;
  };

  perform = (effect: Effect): Promise<Answer> =>
    new Promise((settle) => {
      if (this.stopped || this.error) return;
      try {
        const answer = this.#answer(effect);
        if (answer) settle(answer);
      } catch (error) {
        this.error = error;
      }
    });

  /** Undefined leaves the effect waiting. */
  #answer(effect: Effect): Answer | undefined {
    const { address } = effect;
    if (++this.#effects > MAX_EFFECTS) {
      throw new ScenarioMistake(`The flow was still at "${address}" after ${MAX_EFFECTS} effects. Let its loops end.`);
    }
    switch (effect.kind) {
      case "agent":
        if (++this.#agents > this.#agentLimit) {
          this.waiting.push({ kind: "limit", address, reason: `The limit of ${this.#agentLimit} agents is used up.` });
          return undefined;
        }
        this.calls.push({ address, prompt: effect.prompt });
        return { reply: agentReply(effect, this.book.take(effect)).reply };
      case "person":
        return this.#decide(effect);
      case "command":
        this.calls.push({ address });
        return commandResult(effect, this.book.take(effect));
      case "scan":
        this.calls.push({ address });
        return scanResult(effect, this.book.take(effect));
      default:
        return neutralResult(effect, this.#changed);
    }
  }

  #decide(effect: PersonEffect): Answer | undefined {
    const { address, reason, wait } = effect;
    if (!isHalt(effect)) this.calls.push({ address, prompt: reason });
    const entry = this.book.take(effect);
    const answer = entry && personReply(effect, entry);
    if (!answer) this.waiting.push({ kind: wait, address, reason });
    if (isHalt(effect) && answer?.choice === "stop") this.stopped = true;
    return this.stopped ? undefined : answer;
  }
}

/** Throws a `ScenarioMistake` where the scenario's inputs or answers do not fit the flow. */
export async function playScenario(scenario: Scenario, { workflow, source }: Built<Workflow>): Promise<Played> {
  const port = new ScenarioPort(scenario, workflow);
  // Every answer is ready at once, so by the next turn of the event loop the script has ended or is waiting.
  const outcome: Outcome | undefined = await Promise.race([loadScript(source)(port), setImmediate(undefined)]);
  if (port.error) throw port.error;

  const { book, trace, calls, stopped, waiting } = port;
  const unused = (["answers", "halts"] as const).flatMap((section) =>
    book[section].unused().map((address) => ({ section, address })),
  );
  const status = stopped ? "stopped" : (outcome?.status ?? "waiting");
  const { outline } = workflow;
  return {
    status,
    result: outcome?.result,
    trace,
    outline,
    calls,
    waiting: status === "waiting" ? waiting : [],
    unused,
  };
}
