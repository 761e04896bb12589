/** Agent tickets that somebody else answers: a chat's subagents, or the Workflow tool's. */

import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { checkReply } from "#protocol/answers.ts";
import type { AgentEffect, Answer } from "#protocol/effects.ts";
import { type JsonObject, jsonFile } from "#protocol/json.ts";
import { MAX_ANSWER_BYTES } from "#protocol/limits.ts";
import { notesSection } from "#protocol/steering.ts";
import { OpcError } from "#system/errors.ts";
import { writeWhole } from "#system/files.ts";
import { beginning, type CallFacts } from "../journal/entries.ts";
import { isTooLarge } from "./agents.ts";
import { filesBefore } from "./files-before.ts";
import type { Run } from "./run.ts";
import { workFiles } from "./work-files.ts";

const CUT_OFF =
  "An earlier attempt at this task was cut off before it answered. It may have left the work half done, so look at the files as they are now before you go on.";
export const TOO_LARGE = `The answer is larger than the limit of ${MAX_ANSWER_BYTES / 2 ** 20} MB. Put long text in a file, and name the file.`;
const LISTED_PROBLEMS = 20;

interface Handout {
  effect: AgentEffect;
  /** Text for the agent besides the effect's prompt. */
  note?: string;
}

/** What the script cannot know: that the run has its own worktree, that an earlier attempt was cut off, and `opc note`. */
function noteFor(run: Run, { ticket, tree }: AgentEffect): string | undefined {
  const notes = [
    run.opened.worktree &&
      !tree &&
      `The project's root for this task is ${run.tree}. Read, edit and run things only there.`,
    (run.progress.begun.get(ticket)?.times ?? 0) > 1 && CUT_OFF,
    notesSection(run.progress.notes),
  ];
  return notes.filter(Boolean).join("\n\n") || undefined;
}

export function promptFor(run: Run, effect: AgentEffect): string {
  const note = noteFor(run, effect);
  return note ? `${effect.prompt}\n\n${note}` : effect.prompt;
}

/** Every agent call that the limits allow. Asking again gives the same tickets, and counts none twice. */
export async function handOut(run: Run): Promise<Handout[]> {
  const isOut = ({ ticket }: AgentEffect): boolean => run.progress.inFlight.has(ticket);
  const files = await filesBefore(run, run.calls.allowed);
  await run.record(() => run.calls.allowed.flatMap((effect) => (isOut(effect) ? [] : { ...beginning(effect), files })));
  return run.calls.allowed.filter(isOut).map((effect) => ({ effect, note: noteFor(run, effect) }));
}

export function answerTooLarge(): OpcError {
  return new OpcError("invalid-answer", `${TOO_LARGE} The ticket stays open.`);
}

/** Records an agent's reply and gives the answer that counts, which is the first. A bad reply is refused, and the ticket stays open. */
export async function recordReply(run: Run, ticket: string, reply: unknown, call?: CallFacts): Promise<Answer> {
  const earlier = earlierAnswer(run, ticket);
  if (earlier) return earlier;
  const effect = openCall(run, ticket);
  if (isTooLarge(reply)) throw answerTooLarge();
  const { value, problems } = checkReply(effect.schema, reply);
  if (problems.length > 0) {
    const listed = problems.slice(0, LISTED_PROBLEMS).map((problem) => `  ${problem}`);
    const heading = `The answer to ${ticket} was refused, and the ticket stays open. Fix this and send it again:`;
    throw new OpcError("invalid-answer", [heading, ...listed].join("\n"));
  }
  return close(run, effect, { reply: value as JsonObject }, call);
}

/** Records that a call ended without an answer, which blocks its step. */
export async function recordLost(run: Run, ticket: string, reason: string): Promise<Answer> {
  return earlierAnswer(run, ticket) ?? close(run, openCall(run, ticket), { lost: reason });
}

function earlierAnswer({ progress }: Run, ticket: string): Answer | undefined {
  return progress.begun.get(ticket)?.kind === "agent" ? progress.answers.get(ticket) : undefined;
}

function openCall(run: Run, ticket: string): AgentEffect {
  if (run.progress.ended) throw runOver(run);
  const { allowed } = run.calls;
  const effect = allowed.find((call) => call.ticket === ticket);
  if (effect) return effect;
  const open = allowed.map((call) => call.ticket).join(", ") || "none";
  throw new OpcError("unknown-ticket", `Run ${run.id} has no open ticket "${ticket}". Its open tickets: ${open}.`);
}

async function close(run: Run, effect: AgentEffect, answer: Answer, call?: CallFacts): Promise<Answer> {
  const { ticket } = effect;
  await run.record(() => {
    if (!run.isPending(ticket)) return [];
    return [...(run.progress.begun.has(ticket) ? [] : [beginning(effect)]), { type: "answered", ticket, answer, call }];
  });
  const recorded = run.progress.answers.get(ticket);
  if (!recorded) throw runOver(run);
  // The agent's own file of its answer must not keep a credential that the journal was spared.
  const { answerFile } = workFiles(run, ticket);
  if ("reply" in recorded && !isDeepStrictEqual(recorded, answer) && existsSync(answerFile)) {
    writeWhole(answerFile, jsonFile(recorded.reply));
  }
  return recorded;
}

export function runOver(run: Run): OpcError {
  return new OpcError(
    "run-over",
    `Run ${run.id} is over (${run.status}), and takes no more answers or decisions. If you meant another, add --run with an id from \`${run.program} status --all\`.`,
  );
}
