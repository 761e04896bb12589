import { blocked, inside, messageOf, notify, runtime, someOf } from "./context.ts";
import { type Command, commandFault, runCommand } from "./probes.ts";
import { halt } from "./routes.ts";
import type { Attempt, Context, Ending, Wrapper } from "./types.ts";

/** `isolate: restore`. */
export async function restoredUnlessPassed(at: Context, attempt: Attempt): Promise<Ending> {
  const { snapshot } = await runtime(at, { kind: "snapshot" });
  const ending = await attempt(at);
  if (ending.verdict === "pass") return ending;
  try {
    const { patch } = await runtime(at, { kind: "restore", snapshot });
    if (patch) notify(at, `The changes of "${at.address}" were undone. They are kept in ${patch}`);
    return ending;
  } catch (error) {
    return { ...blocked(at, `The step's changes could not be undone: ${messageOf(error)}`), halts: true };
  }
}

/** `isolate: worktree`. `needed` says that a later step reads the output, so a conflict cannot be skipped. */
export function inWorktree(options: { setup?: Command; needed?: true } = {}): Wrapper {
  return async (at, attempt) => {
    const { worktree } = await runtime(at, { kind: "worktree" });
    const there: Context = { ...at, tree: worktree, mergeTurn: undefined };
    const fault = options.setup && (await setUp(inside(there, "setup"), options.setup));
    // Taken after the set-up, so that what it installs is not merged back.
    const { snapshot } = await runtime(there, { kind: "snapshot" });
    const ending = fault ? blocked(at, `The worktree could not be set up: ${fault}`) : await attempt(there);
    if (ending.verdict === "pass") {
      await at.mergeTurn;
      return mergeBack(at, ending, worktree, snapshot, !options.needed);
    }
    const { patch } = await runtime(at, { kind: "discard", worktree, snapshot });
    if (patch) notify(at, `The changes of "${at.address}" were not merged. They are kept in ${patch}`);
    return ending;
  };
}

async function setUp(at: Context, command: Command): Promise<string | undefined> {
  const result = await runCommand(at, command);
  return "interrupted" in result ? "It was cut off." : commandFault(command, result);
}

/** Here `retry` tries the merge again, and not the work: that is done, and safe in its worktree. */
async function mergeBack(
  at: Context,
  ending: Ending,
  worktree: string,
  snapshot: string,
  canSkip: boolean,
): Promise<Ending> {
  for (;;) {
    const obstacle = await runtime(at, { kind: "merge", worktree, snapshot }).then(
      ({ conflicts }) => conflicts.length > 0 && `Its changes conflict with others in ${someOf(conflicts)}.`,
      messageOf,
    );
    if (obstacle === false) return ending;
    const hint = `The work is not merged, and is kept in ${worktree}. Make the two agree, then retry.`;
    const wall = blocked(at, `${obstacle} ${hint}`);
    if ((await halt(at, wall, canSkip, [])).choice !== "skip" || !canSkip) continue;
    notify(at, `The work of "${at.address}" was not merged. It is kept in ${worktree}`);
    return { ...wall, skipped: true };
  }
}
