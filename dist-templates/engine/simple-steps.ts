/** Steps that involve no agent and no check. */
import type { PersonAnswer } from "#protocol/effects.ts";
import type { JsonObject } from "#protocol/json.ts";
import type { Schema } from "#protocol/schema.ts";
import { blocked, conformed, critical, evaluate, inside, perform } from "./context.ts";
import type { Attempt, Context, Ending, Expression, Step, StepOptions, Wrapper } from "./types.ts";

export function askStep(options: StepOptions & { question: Expression<string>; options?: string[] }): Step {
  const run = async (at: Context): Promise<Ending> => {
    const question = [evaluate(at, options.question), ...at.briefing].join("\n\n");
    const { choice, note = "" } = await askPerson(at, question, options.options ?? ["approve", "reject"]);
    const fields = { answer: choice, note };
    if (options.options || choice === "approve") keepNote(at, note);
    if (options.options) return { verdict: "pass", findings: [], fields, choice };
    if (choice === "approve") return { verdict: "pass", findings: [], fields };
    const findings = [critical(at, note || "A person rejected this, and gave no reason.")];
    return { verdict: "fail", findings, fields, reason: "A person rejected it." };
  };
  // A question that was never put has not been approved.
  if (!options.options) return { ...options, kind: "ask", blank: { answer: "reject", note: "" }, run };
  const within = [haltUnlessAnswered, ...(options.within ?? [])];
  return { ...options, kind: "ask", blank: { answer: "", note: "" }, within, run };
}

/** Later steps take the answer to be one of the options, so no route may go on without one. */
async function haltUnlessAnswered(at: Context, attempt: Attempt): Promise<Ending> {
  const ending = await attempt(at);
  return ending.verdict === "blocked" ? { ...ending, halts: true } : ending;
}

async function askPerson(at: Context, reason: string, choices: string[]): Promise<PersonAnswer> {
  const answer = (await perform(at, { kind: "person", wait: "ask", reason, choices, findings: [] })) as PersonAnswer;
  if (!choices.includes(answer.choice)) throw new Error(`"${answer.choice}" is not one of: ${choices.join(", ")}.`);
  return answer;
}

/** Every agent that follows is shown it. A rejection's note travels as its finding instead. */
export function keepNote({ branch }: Context, note: string): void {
  if (note.trim() !== "" && !branch.notes.includes(note)) branch.notes = [...branch.notes, note];
}

/** `autonomy`: a person says yes before the step begins. */
export function afterApproval(question: string): Wrapper {
  return async (at, attempt) => {
    const { choice, note = "" } = await askPerson(inside(at, "checkpoint"), question, ["approve", "reject"]);
    if (choice !== "approve") return { ...blocked(at, `A person did not let it begin. ${note}`.trim()), halts: true };
    keepNote(at, note);
    return attempt(at);
  };
}

export function setStep(options: StepOptions & { values: Expression<JsonObject>; state: Schema }): Step {
  const run = async (at: Context): Promise<Ending> => {
    const changed = conformed(options.state, evaluate(at, options.values), "state");
    const cleared = Object.keys(options.state.properties ?? {});
    const others = Object.entries(at.frame.state).filter(([name]) => !cleared.includes(name));
    at.frame.state = { ...Object.fromEntries(others), ...changed };
    return { verdict: "pass", findings: [] };
  };
  return { ...options, kind: "set", run };
}

export function gotoStep(options: StepOptions): Step {
  return { ...options, kind: "goto", run: async () => ({ verdict: "pass", findings: [] }) };
}
