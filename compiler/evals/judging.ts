/** Plays a case's script as far as the first judging of its step, so that prompts and verdict are the real ones. */

import { agentReply } from "#hosts/scripted/replies.ts";
import { commandResult, neutralResult } from "#hosts/scripted/results.ts";
import { ScenarioMistake } from "#hosts/scripted/scenario.ts";
import type {
  AgentAnswer,
  AgentEffect,
  Answer,
  ChangeEffect,
  EditsEffect,
  Effect,
  LocateEffect,
  RuntimeAnswer,
  SnapshotEffect,
} from "#protocol/effects.ts";
import { loadScript, type Start } from "#protocol/port.ts";
import { allVisits, type Round, type Trace } from "#protocol/trace.ts";
import { caseMistake, type EvalCase } from "./cases.ts";

/** The part of a judging that is not made up: the step's reviewers, and the files that they look at. */
interface Stage extends Start {
  review(effect: AgentEffect): Promise<AgentAnswer>;
  inspect(effect: SnapshotEffect | ChangeEffect | EditsEffect | LocateEffect): Promise<RuntimeAnswer>;
}

/** A flow may loop without calling anyone. */
const MAX_EFFECTS = 10_000;

/** Nothing, if the script ends or halts before it has judged the step. */
export function judgeOnce(evalCase: EvalCase, source: string, stage: Stage): Promise<Round | undefined> {
  const { step } = evalCase;
  const reviews = new Map<string, Promise<AgentAnswer>>();
  let trace: Trace | undefined;
  const judged = (): Round | undefined =>
    allVisits(trace?.visits ?? [])
      .find(({ address }) => address === step)
      ?.rounds.find(({ judges, fix }) => judges.length > 0 || !fix);

  async function answer(effect: Effect): Promise<Answer | undefined> {
    switch (effect.kind) {
      case "agent": {
        if (effect.purpose !== "review" || !`${effect.address}/`.startsWith(`${step}/`)) {
          return { reply: agentReply(effect, undefined).reply };
        }
        // A resend gets the first answer again, so that a batch makes exactly the calls that it announced.
        const review = reviews.get(effect.address) ?? stage.review(effect);
        reviews.set(effect.address, review);
        return review;
      }
      case "person":
        return effect.wait === "ask" ? { choice: effect.choices[0] ?? "approve" } : undefined;
      case "command":
        return commandResult(effect, undefined);
      case "scan":
        return { findings: [] };
      case "change":
      case "locate":
        return stage.inspect({ ...effect, since: "run" });
      case "snapshot":
      case "edits":
        return stage.inspect(effect);
      case "worktree":
        return { worktree: "." };
      default:
        return neutralResult(effect, undefined);
    }
  }

  return new Promise((finish, fail) => {
    let effects = 0;
    const perform = (effect: Effect): Promise<Answer> =>
      new Promise((give) => {
        if (judged() || ++effects > MAX_EFFECTS) return finish(judged());
        answer({ ...effect, tree: undefined }).then(
          (given) => (given ? give(given) : finish(judged())),
          (error: unknown) => fail(error instanceof ScenarioMistake ? needsOutput(evalCase, effect) : error),
        );
      });
    const watch = (live: Trace): void => {
      trace = live;
    };
    loadScript(source)({ run: stage.run, inputs: stage.inputs, perform, watch }).then(() => finish(judged()), fail);
  });
}

function needsOutput(evalCase: EvalCase, { address }: Effect): Error {
  const problem = `"${evalCase.step}" cannot be reached without the output of "${address}", which is not run here.`;
  return caseMistake(evalCase, `${problem} Move the reviewers to a gate of their own, and name that.`);
}
