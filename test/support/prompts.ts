import { Run } from "#runtime/runs/run.ts";

/** The agent calls that a run has had answered, each with its address, prompt and schema. */
export async function promptsOf(root, id) {
  const calls = [];
  await Run.load(root, id, { onAnswered: (effect) => effect.kind === "agent" && calls.push(effect) });
  return calls;
}
