import { FORM_CHOICE, type PersonAnswer } from "#protocol/effects.ts";
import type { Schema } from "#protocol/schema.ts";
import { conformed, evaluate, perform } from "./context.ts";
import { keepNote } from "./simple-steps.ts";
import type { Context, Ending, Expression, Step, StepOptions } from "./types.ts";

/** `ask` with `output`: a person fills in its fields. */
export function formStep(options: StepOptions & { question: Expression<string>; output: Schema }): Step {
  const run = async (at: Context): Promise<Ending> => {
    const { output, note = "" } = (await perform(at, {
      kind: "person",
      wait: "ask",
      reason: [evaluate(at, options.question), ...at.briefing].join("\n\n"),
      choices: [FORM_CHOICE],
      findings: [],
      schema: options.output,
    })) as PersonAnswer;
    const fields = { note, output: conformed(options.output, output ?? {}, "output") };
    keepNote(at, note);
    return { verdict: "pass", findings: [], fields };
  };
  return { ...options, kind: "ask", blank: { note: "" }, run };
}
