/** When a chat begins, is resumed, or has been compacted. */

import type { HookReply } from "#hosts/dialect.ts";
import { isIdle, type RunSummary } from "#runtime/runs/summary.ts";
import { readChat, updateChat } from "./chats.ts";
import { runtimeCommand, unfinishedRuns } from "./facts.ts";
import type { Firing } from "./firing.ts";
import { owns, position } from "./owned-runs.ts";
import { nativePath } from "./place.ts";

const MAX_BRIEFED_RUNS = 3;

export async function sessionStart(firing: Firing): Promise<HookReply> {
  const { dialect, place } = firing;
  // A subagent that was compacted has one task, and the run is not its to drive.
  if (firing.inSubagent) return dialect.noObjection;
  await rememberFiles(firing);

  const runs = unfinishedRuns(place);
  const own = runs.filter((run) => owns(firing, run));
  // After a restart the chat has a new id, so the run that it left behind is no longer its own.
  const left = runs.filter(
    (run) => run.way === "chat" || run.way === "native" || run.status === "waiting" || isIdle(run),
  );
  const lines = (own.length > 0 ? own : left).slice(-MAX_BRIEFED_RUNS).map((run) => brief(run, runtimeCommand(place)));
  if (lines.length === 0) return dialect.noObjection;
  const lead =
    own.length > 0
      ? "This chat is driving a run."
      : "A run was left unfinished elsewhere. Take it up only if the user asks you to.";
  return dialect.brief([lead, ...lines].join("\n"));
}

function brief(run: RunSummary, opc: string): string {
  const [wait] = run.waiting;
  const status = `\`${opc} status --run ${run.run}\``;
  if (run.paused) return `${position(run)}, and a person has paused it. Leave it until they ask you to resume it.`;
  if (run.status === "waiting" && wait) {
    const reason = wait.reason.replace(/\s+/g, " ").slice(0, 300);
    return `${position(run)} and waits for a person's decision (${wait.choices.join(", ")}): ${reason}\n${status} shows more.`;
  }
  if (run.wakeAt && Date.parse(run.wakeAt) > Date.now()) {
    return `${position(run)} and sleeps until ${run.wakeAt}. After that, run \`${opc} next --run ${run.run}\` and do what it prints.`;
  }
  if (run.way === "native") {
    return `${position(run)}, as a workflow. ${status} shows how it stands. If the workflow is no longer running, launch opc-${run.name} again with the args {"resume": "${run.run}"}.`;
  }
  return `${position(run)}. To go on, run \`${opc} next --run ${run.run}\` and do what it prints.`;
}

/** A stop rule applies only when files changed during the chat. */
async function rememberFiles({ installed, place, chat, stateRoot }: Firing): Promise<void> {
  if (!installed.rules.some(({ event }) => event === "stop") || readChat(stateRoot, chat).began) return;
  const { takeSnapshot } = await import("#workspace/git/snapshot.ts");
  updateChat(stateRoot, chat, { began: { tree: place.root, snapshot: await takeSnapshot(nativePath(place.root)) } });
}
