import type { StepReply } from "#protocol/answers.ts";
import type { Schema } from "#protocol/schema.ts";
import { requestWatched } from "./agents.ts";
import { untilUnblocked } from "./blockers.ts";
import { evaluate } from "./context.ts";
import { stepBrief } from "./prompts.ts";
import type { Context, Ending, Expression, RoleCall, Step, StepOptions } from "./types.ts";

interface AgentOptions extends StepOptions, RoleCall {
  output?: Schema;
  expect?: { that: Expression<unknown>; message: Expression<string> }[];
}

export function agentStep(options: AgentOptions): Step {
  const { role, via, timeoutMs, prompt, output: schema, expect = [] } = options;
  const attempt = async (at: Context): Promise<Ending> => {
    const outcome = await requestWatched<StepReply>(at, {
      ...stepBrief(at.assignment, schema !== undefined),
      purpose: "step",
      role,
      via,
      timeoutMs,
      fields: schema ? { output: schema } : {},
      objections: ({ output }) =>
        expect.flatMap(({ that, message }) =>
          evaluate(at, that, { output }) ? [] : evaluate(at, message, { output }),
        ),
    });
    if ("refusal" in outcome) return { ...outcome.refusal, fields: { summary: outcome.refusal.reason } };
    const { summary, output } = outcome.reply;
    return { verdict: "pass", findings: [], summary, fields: { summary, output } };
  };
  const run = async (at: Context): Promise<Ending> =>
    untilUnblocked({ ...at, assignment: prompt && evaluate(at, prompt) }, attempt);
  return { ...options, kind: "agent", blank: { summary: "" }, run };
}
