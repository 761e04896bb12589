/** `--given`: a person's file answers the first visit of an agent step. If the run comes back there, an agent does. */
import { checkReply } from "#protocol/answers.ts";
import type { AgentAnswer, AgentEffect, Effect } from "#protocol/effects.ts";
import type { JsonObject } from "#protocol/json.ts";
import { type GivenAnswer, objectionsIn } from "#protocol/steering.ts";
import { allVisits } from "#protocol/trace.ts";
import type { Run } from "./run.ts";

export function givenFor(run: Run, effect: Effect): GivenAnswer | undefined {
  if (effect.kind !== "agent" || effect.purpose !== "step") return undefined;
  const given = run.opened.given?.find(({ address }) => address === effect.address);
  if (!given || effect.ticket.endsWith("@1")) return given;
  const visits = allVisits(run.trace.visits).filter(({ address }) => address === given.address);
  const isSentBack = effect.ticket.endsWith("@2") && visits.length === 1 && objectionsIn(effect.prompt) !== "";
  return isSentBack ? given : undefined;
}

/** Whether there was anything to answer. */
export async function answerGiven(run: Run): Promise<boolean> {
  const effect = run.opened.given && run.pending.find((pending) => givenFor(run, pending));
  const given = effect && givenFor(run, effect);
  if (!given || effect.kind !== "agent") return false;
  const { ticket } = effect;
  const entry = { type: "answered", ticket, answer: answerOf(effect, given), given: given.address } as const;
  await run.record(() => (run.isPending(ticket) ? [entry] : []));
  return true;
}

/** A person's answer that is refused halts the run: no agent silently takes their place. */
function answerOf({ ticket, schema, prompt }: AgentEffect, { file, reply }: GivenAnswer): AgentAnswer {
  const { value, problems } = checkReply(schema, reply);
  if (ticket.endsWith("@1") && problems.length === 0) return { reply: value as JsonObject };
  const hint = "Put it right and start again, or `retry` to have an agent do the step.";
  return { unavailable: `The answer in ${file} was refused: ${problems.join(" ") || objectionsIn(prompt)} ${hint}` };
}
