import type { StepCopy } from "#protocol/effects.ts";
import { blocked, inside, messageOf, notify, runtime, someOf } from "./context.ts";
import { forgetWork } from "./memory.ts";
import { type Command, commandFault, runCommand } from "./probes.ts";
import { halt } from "./routes.ts";
import type { Attempt, Context, Ending, Wrapper } from "./types.ts";

/** `isolate: restore`. */
export async function restoredUnlessPassed(at: Context, attempt: Attempt): Promise<Ending> {
  const { snapshot, checkpoint } = await runtime(at, { kind: "snapshot", checkpointFor: "restore" });
  const ending = await attempt(at);
  if (ending.verdict === "pass") return ending;
  forgetWork(at);
  try {
    const { patch } = await runtime(at, { kind: "restore", snapshot, checkpoint });
    markUndone(at);
    if (patch) notify(at, `The changes of "${at.address}" were undone. They are kept in ${patch}`);
    return ending;
  } catch (error) {
    return { ...blocked(at, `The step's changes could not be undone: ${messageOf(error)}`), halts: true };
  }
}

/** `isolate: worktree`. `needed` says that a later step reads the output, so a conflict cannot be skipped. */
export function inCopy(options: { setup?: Command; needed?: true } = {}): Wrapper {
  return async (at, attempt) => {
    const { worktree } = await runtime(at, { kind: "worktree" });
    const there: Context = { ...at, tree: worktree, mergeTurn: undefined };
    const fault = options.setup && (await setUp(inside(there, "setup"), options.setup));
    // Taken after the set-up, so that what it installs is not merged back.
    const { snapshot, checkpoint } = await runtime(there, { kind: "snapshot", checkpointFor: "merge" });
    const copy = { worktree, snapshot, checkpoint };
    const ending = fault ? blocked(at, `The step's copy could not be set up: ${fault}`) : await attempt(there);
    if (ending.verdict === "pass") {
      await at.mergeTurn;
      return mergeBack(at, ending, copy, !options.needed);
    }
    forgetWork(at);
    const { patch } = await runtime(at, { kind: "discard", ...copy });
    markUndone(at);
    if (patch) notify(at, `The changes of "${at.address}" were not merged. They are kept in ${patch}`);
    return ending;
  };
}

function markUndone({ visit, address }: Context): void {
  visit.undone ??= [];
  visit.undone.push(address);
}

async function setUp(at: Context, command: Command): Promise<string | undefined> {
  const result = await runCommand(at, command);
  return "interrupted" in result ? "It was cut off." : commandFault(command, result);
}

/** Here `retry` tries the merge again, and not the work: that is done, and safe in its copy. */
async function mergeBack(at: Context, ending: Ending, copy: StepCopy, canSkip: boolean): Promise<Ending> {
  for (;;) {
    const obstacle = await runtime(at, { kind: "merge", ...copy }).then(
      ({ conflicts }) => conflicts.length > 0 && `Its changes conflict with others in ${someOf(conflicts)}.`,
      messageOf,
    );
    if (obstacle === false) return ending;
    const hint = `The work is not merged, and is kept in ${copy.worktree}. Make the two agree, then retry.`;
    const blocker = blocked(at, `${obstacle} ${hint}`);
    if ((await halt(at, blocker, canSkip, [])).choice !== "skip" || !canSkip) continue;
    forgetWork(at);
    markUndone(at);
    notify(at, `The work of "${at.address}" was not merged. It is kept in ${copy.worktree}`);
    return { ...blocker, skipped: true };
  }
}
