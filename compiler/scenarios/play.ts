/** Runs a built script against a scenario, in this process and without touching anything. */
import { AnswerBook, isHalt } from "#hosts/scripted/answer-book.ts";
import { agentReply, personReply } from "#hosts/scripted/replies.ts";
import { commandResult, neutralResult, pollResult, scanResult, serviceResult } from "#hosts/scripted/results.ts";
import { type FinalStatus, type Scenario, ScenarioMistake } from "#hosts/scripted/scenario.ts";
import type { Answer, Effect, PersonEffect, WaitKind } from "#protocol/effects.ts";
import type { Json, JsonObject } from "#protocol/json.ts";
import type { Outline, Workflow } from "#protocol/manifest.ts";
import { conform } from "#protocol/schema.ts";
import { isPoll } from "#protocol/sleep.ts";
import type { Trace } from "#protocol/trace.ts";
import type { Built } from "#runtime/builds.ts";
import { Replay } from "#runtime/runs/replay.ts";
import { drive } from "./drive.ts";

/** A flow that calls no agent is not held by its agent limit. */
const MAX_EFFECTS = 100_000;
const RUN = { id: "scenario", dir: "/scenario/artifacts" };

/** An agent call, a command, a scan or a question. */
interface PlayedCall {
  address: string;
  /** What the agent or the person was shown. */
  prompt?: string;
}

export interface Played {
  status: FinalStatus;
  result?: Json;
  trace: Trace;
  outline: Outline;
  calls: PlayedCall[];
  waiting: { kind: WaitKind; address: string; reason: string }[];
  /** The scenario's addresses that nothing asked for. */
  unused: { section: "answers" | "halts"; address: string }[];
}

/** Answers a script's effects from a scenario, and notes what was asked. */
class ScenarioAnswers {
  readonly book: AnswerBook;
  readonly calls: PlayedCall[] = [];
  readonly waiting: Played["waiting"] = [];
  stopped = false;
  readonly #changed: Scenario["changed"];
  readonly #agentLimit: number;
  #agents = 0;
  #effects = 0;

  constructor(scenario: Scenario, workflow: Workflow) {
    this.book = new AnswerBook(scenario);
    this.#changed = scenario.changed;
    this.#agentLimit = workflow.limits.agents;
  }

  /** Undefined leaves the effect waiting. */
  answer(effect: Effect): Answer | undefined {
    if (this.stopped) return undefined;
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
        if (isPoll(effect)) return pollResult(effect, () => this.book.take(effect));
        return commandResult(effect, this.book.take(effect));
      case "service":
        return serviceResult(effect, this.book.take(effect));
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
  const { value, problems } = conform(workflow.inputs, scenario.inputs ?? {}, "inputs");
  if (problems.length > 0) {
    throw new ScenarioMistake(`The inputs do not fit "${workflow.name}": ${problems.join(" ")}`, ["inputs"]);
  }
  const answers = new ScenarioAnswers(scenario, workflow);
  const replay = new Replay(source, { run: RUN, inputs: value as JsonObject });
  const respond = async (effect: Effect): Promise<Answer | undefined> => answers.answer(effect);
  await drive(replay, respond, () => answers.stopped);
  const { stopped } = answers;
  if (stopped && replay.owesFinally) {
    answers.stopped = false;
    await replay.stop();
    await drive(replay, respond, () => false);
  }
  const { outcome, trace } = replay;
  // A script that broke must not satisfy a scenario that expects the flow to fail.
  if (outcome?.reason) throw new ScenarioMistake(outcome.reason);

  const { book, calls, waiting } = answers;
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
