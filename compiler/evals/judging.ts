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
import type { Start } from "#protocol/port.ts";
import { allVisits, type Round } from "#protocol/trace.ts";
import { Replay } from "#runtime/runs/replay.ts";
import { drive } from "../scenarios/drive.ts";
import { caseMistake, type EvalCase } from "./cases.ts";

/** The part of a judging that is not made up: the step's reviewers, and the files that they look at. */
interface RealParts extends Start {
  review(effect: AgentEffect): Promise<AgentAnswer>;
  inspect(effect: SnapshotEffect | ChangeEffect | EditsEffect | LocateEffect): Promise<RuntimeAnswer>;
}

/** A flow may loop without calling anyone. */
const MAX_EFFECTS = 10_000;

/** Nothing, if the script ends or halts before it has judged the step. */
export async function judgeOnce(evalCase: EvalCase, source: string, real: RealParts): Promise<Round | undefined> {
  const { step } = evalCase;
  const reviews = new Map<string, Promise<AgentAnswer>>();
  const replay = new Replay(source, { run: real.run, inputs: real.inputs });
  const judged = (): Round | undefined =>
    allVisits(replay.trace.visits)
      .find(({ address }) => address === step)
      ?.rounds.find(({ judges, fix }) => judges.length > 0 || !fix);

  async function answer(effect: Effect): Promise<Answer | undefined> {
    switch (effect.kind) {
      case "agent": {
        if (effect.purpose !== "review" || !`${effect.address}/`.startsWith(`${step}/`)) {
          return { reply: agentReply(effect, undefined).reply };
        }
        // A resend gets the first answer again, so that a batch makes exactly the calls that it announced.
        const review = reviews.get(effect.address) ?? real.review(effect);
        reviews.set(effect.address, review);
        return review;
      }
      case "person":
        if (effect.schema) throw needsOutput(evalCase, effect);
        return effect.wait === "ask" ? { choice: effect.choices[0] ?? "approve" } : undefined;
      case "command":
        return commandResult(effect, undefined);
      case "scan":
        return { findings: [] };
      case "change":
      case "locate":
        return real.inspect({ ...effect, since: "run" });
      case "snapshot":
      case "edits":
        return real.inspect(effect);
      case "worktree":
        return { worktree: "." };
      default:
        return neutralResult(effect, undefined);
    }
  }

  let effects = 0;
  const respond = (effect: Effect): Promise<Answer | undefined> => {
    effects += 1;
    return answer({ ...effect, tree: undefined }).catch((error: unknown) => {
      throw error instanceof ScenarioMistake ? needsOutput(evalCase, effect) : error;
    });
  };
  await drive(replay, respond, () => judged() !== undefined || effects > MAX_EFFECTS);
  if (replay.outcome?.reason) throw caseMistake(evalCase, replay.outcome.reason);
  return judged();
}

function needsOutput(evalCase: EvalCase, { address }: Effect): Error {
  const problem = `"${evalCase.step}" cannot be reached without the output of "${address}", which is not run here.`;
  return caseMistake(evalCase, `${problem} Move the reviewers to a gate of their own, and name that.`);
}
