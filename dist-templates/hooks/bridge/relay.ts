/** Does for a script what it cannot do itself, and tells it what came of that. */

import { workOn } from "#cli/running/current-run.ts";
import { HOST_PREFIX, type News } from "#protocol/bridge.ts";
import { advance } from "#runtime/runs/advance.ts";
import type { Driver } from "#runtime/runs/ledger.ts";
import { openRun } from "#runtime/runs/open.ts";
import { Run } from "#runtime/runs/run.ts";
import { stateOf } from "#runtime/runs/state.ts";
import { runExists } from "#runtime/runs/store.ts";
import { handOut, recordLost } from "#runtime/runs/tickets.ts";
import { digest } from "#system/digest.ts";
import { OpcError } from "#system/errors.ts";
import { BUNDLED_PROGRAM } from "#system/project.ts";
import { readInstalled } from "./installed.ts";
import type { LaunchRecord } from "./launches.ts";

const LOST =
  "The agent ended without an answer that opc could record: it failed, was skipped, or its hook did not run.";

/** The launch's run, opened if need be, and replayed with the installed script. */
export async function launchedRun(root: string, launch: LaunchRecord): Promise<Run> {
  const { run: id, name, inputs } = launch;
  const installed = readInstalled(root, name);
  const exists = runExists(root, id);
  if (!installed || digest(installed.source) !== launch.script) {
    const hint = exists ? `Finish the run with \`${BUNDLED_PROGRAM} resume --run ${id}\`.` : "Launch it again.";
    throw new OpcError("other-script", `Another build of ${name} was installed after this launch. ${hint}`);
  }
  if (exists || !inputs) return Run.load(root, id, { source: installed.source, program: BUNDLED_PROGRAM });
  return openRun(root, { ...installed, id, inputs, driver: driverOf(launch), program: BUNDLED_PROGRAM });
}

function driverOf({ session }: LaunchRecord): Driver {
  return { way: "native", host: "claude", chat: session };
}

export async function serveRelay(
  root: string,
  launch: LaunchRecord,
  { cursor, lost }: { cursor: number; lost: string[] },
): Promise<News> {
  const run = await launchedRun(root, launch);
  const isResuming = cursor === 0 && !launch.inputs;
  if (isResuming) await run.takeOver(driverOf(launch));
  else if (run.ledger.driver.way !== "native" && !run.ledger.ended) {
    throw new OpcError("taken-over", `Run ${run.id} is going on elsewhere. \`${BUNDLED_PROGRAM} status\` shows it.`);
  }

  for (const ticket of lost) {
    if (run.isPending(ticket) && run.ledger.begun.get(ticket)?.kind === "agent") await recordLost(run, ticket, LOST);
  }
  await workOn(run, (signal) => advance(run, { ownHost: "claude", signal }));
  const work = (await handOut(run)).map(({ effect, note }) => ({ ticket: effect.ticket, note }));
  return { start: run.start, ...run.answersSince(cursor), work, state: shownState(run) };
}

/** Claude Code cuts a long result short, so what the chat's agent must do comes first. */
function shownState(run: Run): News["state"] {
  const { work: _, run: id, status, waiting, ...rest } = stateOf(run);
  return JSON.parse(JSON.stringify({ run: id, status, next: nextStep(run), waiting, ...rest }));
}

function nextStep({ id, status, workflow }: Run): string {
  const relaunch = `launch ${HOST_PREFIX}${workflow.name} again with the args { "resume": "${id}" }`;
  if (status === "working") return `The run is not finished: ${relaunch}.`;
  if (status !== "waiting") return "Tell the person this status, with the findings and notices as they are.";
  return (
    "Put what the run is waiting for to the person, with its choices. The decision is theirs. " +
    `Record it with \`${BUNDLED_PROGRAM} decide CHOICE --run ${id}\`, then ${relaunch}.`
  );
}
