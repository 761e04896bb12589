import { ticketStem } from "../../protocol/address.ts";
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
 */
export function pickRun(root: string, ticket?: string): string | undefined {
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
  return (only?.[0] ?? own.at(-1) ?? all.findLast((run) => !isGate(run)) ?? all.at(-1))?.id;
}
