import { ticketStem } from "#protocol/address.ts";
import { runOfWorktree } from "#workspace/copy-folders.ts";
import { runIds } from "./store.ts";
import { isIdle, isOver, type RunSummary, readSummary } from "./summary.ts";

interface Candidate {
  id: string;
  /** Absent where a crash came first, or it was removed. The run then counts as unfinished. */
  summary?: RunSummary;
}

interface RunHints {
  /** The value of `--run`. */
  run?: string;
  ticket?: string;
  /** The chat that the command is run from. */
  chat?: string;
}

interface PickedRun {
  id?: string;
  /** The unfinished runs that may have been meant instead. */
  passedOver: string[];
}

/** The run that a command in the project `here` acts on, and the root that has it. The hooks ask the same. */
export function pickRun(here: string, hints: RunHints): PickedRun & { root: string } {
  const own = runOfWorktree(here);
  const named = hints.run ?? own?.id;
  if (named === undefined) return { root: here, ...guessRun(here, hints) };
  return { root: own?.id === named ? own.root : here, id: named, passedOver: [] };
}

/**
 * The run that a command means without `--run`: the only unfinished one, else the latest. A ticket, or the chat that
 * asks, can tell unfinished runs apart. A gate's run is meant only while a chat is at work on it, or if there is no other.
 */
function guessRun(root: string, { ticket, chat }: RunHints): PickedRun {
  const all = runIds(root).map((id): Candidate => ({ id, summary: readSummary(root, id) }));
  const isGate = ({ summary }: Candidate): boolean => summary?.kind === "gate";
  const inChat = ({ summary }: Candidate): boolean => summary?.way === "chat" && !isIdle(summary);
  const unfinished = all.filter(({ summary }) => !summary || !isOver(summary.status));
  const open = unfinished.filter((run) => !isGate(run) || inChat(run));

  const owners = open.filter(({ summary }) =>
    summary?.at.some((address) => ticket?.startsWith(`${ticketStem(address)}@`)),
  );
  const own = (owners.length > 0 ? owners : open).filter(({ summary }) => chat !== undefined && summary?.chat === chat);
  const only = [owners, own, open.filter((run) => !isGate(run)), open].find((list) => list.length === 1);
  const meant = only?.[0] ?? own.at(-1);
  if (meant) return { id: meant.id, passedOver: [] };
  const latest = all.findLast((run) => !isGate(run)) ?? all.at(-1);
  return { id: latest?.id, passedOver: open.filter((run) => run !== latest).map(({ id }) => id) };
}
