import type { PersonAnswer } from "#protocol/effects.ts";
import { didYouMean } from "#protocol/suggest.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { type Debt, writeDebt } from "#workspace/debt.ts";
import type { EntryBody } from "../journal/entries.ts";
import { currentActor, currentChat } from "./actor.ts";
import { formAnswer } from "./form-answer.ts";
import type { Run } from "./run.ts";
import { runOver } from "./tickets.ts";
import type { Wait } from "./waits.ts";

export interface Decision extends PersonAnswer {
  /** The address of the wait that it is for. It is needed only where several offer the choice. */
  at?: string;
  acceptRisk?: boolean;
  /** For a skip: what closes its debt. */
  until?: string;
  /** For a question with `output`: `-i` and `--inputs`, as typed. */
  pairs?: string[];
  file?: string;
}

function wrong(message: string): OpcError {
  return new OpcError("invalid-decision", message, EXIT.usage);
}

/** Checks and records a person's decision, and gives the debt of a skip. It performs nothing. */
export async function decide(run: Run, decision: Decision, actor = currentActor()): Promise<Debt | undefined> {
  if (run.progress.ended) throw runOver(run);
  const { choice, at, note } = decision;
  const here = waitsAt(run, at);
  // A question may have an option that is called "stop".
  const stops = choice === "stop" && !here.some((wait) => wait.kind === "ask" && wait.choices.includes(choice));
  if (!stops) return settle(run, pickWait(run, here, choice), decision, actor);
  await run.stop(note);
  return undefined;
}

/** Decides the very wait that somebody was shown. It is refused if that has been decided since. */
export async function settle(
  run: Run,
  wait: Wait,
  decision: Decision,
  actor = currentActor(),
): Promise<Debt | undefined> {
  const halt = wait.kind === "ask" ? undefined : decision.choice;
  if (halt === "stop") {
    await run.stop(decision.note);
    return undefined;
  }
  const answer = { ...checkDecision(wait, decision), output: await formAnswer(wait, decision) };
  const acceptance = { actor, reason: answer.note ?? "", until: decision.until };
  const debt = halt === "skip" ? await (await import("./debt.ts")).debtOfSkip(run, wait, acceptance) : undefined;
  const by = { actor, inChat: currentChat() !== undefined };
  let entries: EntryBody[] = [];
  await run.record(() => {
    const { ticket } = wait;
    if (ticket === undefined)
      entries = (run.calls.held?.limits ?? []).map((limit) => ({ type: "granted", limit, actor }));
    else if (run.isPending(ticket)) entries = [{ type: "answered", ticket, answer, by }];
    // Before the journal: a crash between the two may leave debt without a skip, but never a skip without debt.
    if (debt && entries.length > 0) writeDebt(run.tree, debt);
    return entries;
  });
  if (entries.length === 0) {
    throw new OpcError("already-decided", `Somebody else decided ${wait.address} first, and that decision stands.`);
  }
  return debt;
}

function waitsAt({ waits, id }: Run, at: string | undefined): Wait[] {
  const here = waits.filter(({ address }) => at === undefined || address === at);
  if (here.length > 0 || waits.length === 0) return here;
  throw wrong(`Run ${id} is not waiting at "${at}". It waits at: ${waits.map(({ address }) => address).join(", ")}.`);
}

function pickWait(run: Run, here: readonly Wait[], choice: string): Wait {
  if (here.length === 0) {
    const message = `Run ${run.id} is not waiting for a decision. \`${run.program} status\` shows where it is.`;
    throw new OpcError("not-waiting", message);
  }
  const [wait, ...others] = here.filter(({ choices }) => choices.includes(choice));
  if (wait && others.length === 0) return wait;
  if (wait) {
    const places = [wait, ...others].map(({ address }) => address).join(", ");
    throw wrong(`"${choice}" could be meant for several steps. Add --at with one of: ${places}.`);
  }
  const offered = here.map(({ address, choices }) => `At ${address} the choices are: ${choices.join(", ")}.`);
  const hint = didYouMean(
    choice,
    here.flatMap(({ choices }) => choices),
  );
  throw wrong([`"${choice}" is not a choice here.`, ...offered, hint ?? ""].join(" ").trim());
}

function checkDecision(wait: Wait, { choice, target, note: given, acceptRisk, until }: Decision): PersonAnswer {
  const note = given?.trim() ? given : undefined;
  const halt = wait.kind === "ask" ? undefined : choice;
  if (!wait.choices.includes(choice)) throw wrong(`"${choice}" is not one of: ${wait.choices.join(", ")}.`);
  if (halt === "goto") {
    if (target === undefined || !wait.targets?.includes(target)) {
      throw wrong(`\`goto\` takes a step that has already run in the same list: ${wait.targets?.join(", ")}.`);
    }
  } else if (target !== undefined) {
    throw wrong(`Only \`goto\` takes a step, so "${target}" is too much. Put a remark after --note.`);
  }
  if (halt !== "skip" && until !== undefined)
    throw wrong("Only a skip takes --until, which says what closes its debt.");
  if (halt === "skip" && !note) throw wrong("A skip is recorded with its reason. Add --reason TEXT.");
  if (halt === "skip" && wait.security && !acceptRisk) {
    throw wrong(`${wait.address} is a security gate. To go on without it, add --accept-risk.`);
  }
  return { choice, target, note };
}
