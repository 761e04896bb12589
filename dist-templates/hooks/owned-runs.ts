import type { RunSummary } from "#runtime/runs/summary.ts";
import { readChat } from "./chats.ts";
import type { Firing } from "./firing.ts";

export function owns({ chat, stateRoot }: Firing, run: RunSummary): boolean {
  if (run.chat !== undefined) return run.chat === chat;
  return run.way === "chat" && readChat(stateRoot, chat).drove === true;
}

/** "The opc run ID (ship) is at build, review/backend". */
export function position({ run, name, at, waiting }: RunSummary): string {
  const addresses = at.length > 0 ? at : waiting.map(({ address }) => address);
  const steps = addresses.length > 5 ? [...addresses.slice(0, 5), "and more"] : addresses;
  return `The opc run ${run} (${name}) is ${steps.length > 0 ? `at ${steps.join(", ")}` : "unfinished"}`;
}
