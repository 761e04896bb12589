import type { StepReply } from "#protocol/answers.ts";
import type { Schema } from "#protocol/schema.ts";
import { requestWatched, roleName, roleOf } from "./agents.ts";
import { untilUnblocked } from "./blockers.ts";
import { evaluate } from "./context.ts";
import { brokenExpectations, type Expectation } from "./expectations.ts";
import { noteWork, taskKey } from "./memory.ts";
import { earlierAnswerSection, stepBrief } from "./prompts.ts";
import type { Context, Ending, RoleCall, Step, StepOptions } from "./types.ts";

interface AgentOptions extends StepOptions, RoleCall {
  output?: Schema;
  expect?: Expectation[];
}

export function agentStep(options: AgentOptions): Step {
  const { via, modelChoice, timeoutMs, prompt, output: schema, expect = [] } = options;
  const attempt = async (at: Context): Promise<Ending> => {
    const role = roleName(at, options.role);
    const outcome = await requestWatched<StepReply>(at, {
      ...stepBrief(at.assignment, schema !== undefined),
      purpose: "step",
      role,
      via,
      modelChoice,
      timeoutMs,
      fields: schema ? { output: schema } : {},
      objections: ({ output }) => brokenExpectations(at, expect, output),
    });
    if ("refusal" in outcome) {
      const { refusal, answer } = outcome;
      if (answer) at.memory.answers.set(taskKey(at), JSON.stringify(answer));
      return { ...refusal, fields: { summary: refusal.reason } };
    }
    const { summary, output } = outcome.reply;
    at.memory.answers.set(taskKey(at), JSON.stringify(outcome.reply));
    if (summary.trim() !== "" && roleOf(at, role).access === "write") noteWork(at, summary);
    return { verdict: "pass", findings: [], summary, fields: { summary, output } };
  };
  const run = async (at: Context): Promise<Ending> => {
    const briefing = [...earlierAnswerSection(at.memory.answers.get(taskKey(at))), ...at.briefing];
    // The strategist is not shown it, as it is not the strategist's own.
    const assigned = { ...at, assignment: prompt && evaluate(at, prompt) };
    return untilUnblocked(assigned, (place) => attempt({ ...place, briefing }));
  };
  return { ...options, kind: "agent", blank: { summary: "" }, run };
}
