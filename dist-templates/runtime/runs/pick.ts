import { ticketStem } from "#protocol/address.ts";
import { currentChat } from "./actor.ts";
import { runIds } from "./store.ts";
import { isIdle, isOver, type RunSummary, readSummary } from "./summary.ts";

interface Candidate {
  id: string;
  /** Absent where a crash came first, or it was removed. The run then counts as unfinished. */
  summary?: RunSummary;
}

/**
 * The run that a command means without `--run`: the only unfinished one, else the latest. A ticket, or the chat that
 * asks, can tell unfinished runs apart. A gate's run is meant only while a chat is at work on it, or if there is no other.
 * `passedOver` has the unfinished runs that may have been meant instead.
 */
export function pickRun(root: string, ticket?: string): { id?: string; passedOver: string[] } {
  const all = runIds(root).map((id): Candidate => ({ id, summary: readSummary(root, id) }));
  const isGate = ({ summary }: Candidate): boolean => summary?.kind === "gate";
  const inChat = ({ summary }: Candidate): boolean => summary?.way === "chat" && !isIdle(summary);
  const unfinished = all.filter(({ summary }) => !summary || !isOver(summary.status));
  const open = unfinished.filter((run) => !isGate(run) || inChat(run));
  const chat = currentChat()?.chat;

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
