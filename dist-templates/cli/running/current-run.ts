/** What the running commands share: finding their run, being interrupted, and reporting how it stands. */

import { join } from "node:path";
import type { Builds } from "#runtime/builds.ts";
import { currentChat } from "#runtime/runs/actor.ts";
import { pickRun } from "#runtime/runs/pick.ts";
import { type LoadOptions, Run } from "#runtime/runs/run.ts";
import { stateOf } from "#runtime/runs/state.ts";
import { runExists } from "#runtime/runs/store.ts";
import type { RunStatus } from "#runtime/runs/summary.ts";
import { count } from "#system/amounts.ts";
import { EXIT, type ExitCode, OpcError } from "#system/errors.ts";
import { namesIn } from "#system/files.ts";
import { PUSHED_FOLDER, requireRoot } from "#system/project.ts";
import { runSummary } from "#views/terminal/summary.ts";
import { respond } from "../program.ts";

export interface RunOptions {
  json?: boolean;
  run?: string;
}

export const EXITS: Record<RunStatus, ExitCode> = {
  working: EXIT.ok,
  done: EXIT.ok,
  waiting: EXIT.waiting,
  failed: EXIT.failed,
  stopped: EXIT.failed,
};

export function noRunsYet(program: string, root: string): string {
  return pushedRun(root) ?? `There are no runs here yet. Start one with \`${program} run NAME\`.`;
}

/** Tells of the run `id`, or else of the latest, if `opc push` has handed it on. */
function pushedRun(root: string, id?: string): string | undefined {
  const pushed = namesIn(join(root, PUSHED_FOLDER)).findLast((name) => name === (id ?? name));
  return pushed && `Run ${pushed} was pushed, and no longer goes on here. To have it back: opc pull ${pushed}`;
}

export function loadRun(
  { program }: Pick<Builds, "program">,
  options: RunOptions & Pick<LoadOptions, "onAnswered"> & { ticket?: string },
): Promise<Run> {
  const { root, id, passedOver } = pickRun(requireRoot(), { ...options, chat: currentChat()?.chat });
  if (id === undefined) throw new OpcError("no-run", noRunsYet(program, root));
  const moved = pushedRun(root, id);
  if (moved && !runExists(root, id)) throw new OpcError("run-moved", moved);
  if (passedOver.length > 0) {
    const others = count(passedOver.length, "earlier run is", "earlier runs are");
    process.stderr.write(
      `note: This is the latest run. ${others} unfinished; pick one from \`${program} status --all\` with --run.\n`,
    );
  }
  return Run.load(root, id, { program, onAnswered: options.onAnswered });
}

export function refuseSpawnedAgent(action: string): void {
  if (!process.env.OPC_TICKET) return;
  const message = `An agent that opc started (OPC_TICKET is set) cannot ${action}. Finish your task and give your answer; opc decides what comes next.`;
  throw new OpcError("spawned-agent", message);
}

/** A paused run needs a person, even while something in it is still to finish. */
export function exitOf({ status, progress }: Run): ExitCode {
  return status === "working" && progress.paused ? EXIT.waiting : EXITS[status];
}

export function respondWithRun(run: Run, options: RunOptions, exit: ExitCode = exitOf(run)): void {
  const state = stateOf(run);
  respond(options, { value: state, text: options.json ? "" : runSummary(run, state), exit });
}
