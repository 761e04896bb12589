/** Does for a script what it cannot do itself, and tells it what came of that. */

import { viaCaller } from "#hosts/via.ts";
import { HOST_PREFIX, NATIVE_HOST, type News, type RelayRequest } from "#protocol/bridge.ts";
import { advance } from "#runtime/runs/advance.ts";
import { openRun } from "#runtime/runs/open.ts";
import type { RunMode } from "#runtime/runs/progress.ts";
import { Run } from "#runtime/runs/run.ts";
import { wakeAtOf } from "#runtime/runs/sleeps.ts";
import { stateOf } from "#runtime/runs/state.ts";
import { runExists } from "#runtime/runs/store.ts";
import { isOver } from "#runtime/runs/summary.ts";
import { handOut } from "#runtime/runs/tickets.ts";
import { workOn } from "#runtime/runs/work-on.ts";
import { digest } from "#system/digest.ts";
import { OpcError } from "#system/errors.ts";
import { BUNDLED_PROGRAM } from "#system/project.ts";
import { recordLostCalls } from "./failed-calls.ts";
import { readInstalled } from "./installed.ts";
import type { LaunchRecord } from "./launches.ts";

/** The launch's run, opened if need be, and replayed with the installed script. */
export async function launchedRun(root: string, launch: LaunchRecord): Promise<Run> {
  const { run: id, name, inputs } = launch;
  const installed = readInstalled(root, name);
  const exists = runExists(root, id);
  if (!installed || digest(installed.source) !== launch.script) {
    const hint = exists ? `Finish the run with \`${BUNDLED_PROGRAM} resume --run ${id}\`.` : "Launch it again.";
    throw new OpcError("other-script", `Another build of ${name} was installed after this launch. ${hint}`);
  }
  if (!exists && inputs)
    return openRun(root, { ...installed, id, inputs, mode: modeOf(launch), program: BUNDLED_PROGRAM });
  const run = await Run.load(root, id, { source: installed.source, program: BUNDLED_PROGRAM });
  // A hook runs outside the sandbox, and an agent can write to the run's own copy of the settings.
  for (const [key, words] of Object.entries({ notify: "`notify` command", stateRemote: "`fleet.state`" })) {
    const setting = key as "notify" | "stateRemote";
    if (run.workflow[setting] === undefined || run.workflow[setting] === installed.workflow[setting]) continue;
    const hint = `Finish it with \`${BUNDLED_PROGRAM} resume --run ${id}\`.`;
    throw new OpcError("other-script", `Run ${id} has another ${words} than the one that is installed. ${hint}`);
  }
  return run;
}

function modeOf({ session }: LaunchRecord): RunMode {
  return { way: "native", host: NATIVE_HOST, chat: session };
}

export async function serveRelay(root: string, launch: LaunchRecord, { cursor, lost }: RelayRequest): Promise<News> {
  const run = await launchedRun(root, launch);
  const isResuming = cursor === 0 && !launch.inputs;
  if (isResuming) await run.takeOver(modeOf(launch));
  else if (run.progress.mode.way !== "native" && !run.progress.ended) {
    throw new OpcError("taken-over", `Run ${run.id} is going on elsewhere. \`${BUNDLED_PROGRAM} status\` shows it.`);
  }

  await recordLostCalls(run, lost);
  await workOn(run, (signal) => advance(run, { via: viaCaller(run, NATIVE_HOST), signal }));
  const isRedacted = run.secrets.length > 0;
  const work = (await handOut(run)).map(({ effect, note }) => ({
    ticket: effect.ticket,
    attempt: run.progress.begun.get(effect.ticket)?.times ?? 1,
    note,
    call: isRedacted ? effect : undefined,
  }));
  const answers = run.history
    .slice(cursor)
    .flatMap((entry): News["answers"] => (entry.type === "answered" ? [[entry.ticket, entry.answer]] : []));
  const wakeAt = wakeAtOf(run);
  const sleepMs = wakeAt === undefined ? undefined : Math.max(0, Date.parse(wakeAt) - Date.now());
  return { start: run.start, answers, cursor: run.history.length, work, sleepMs, state: shownState(run) };
}

/** Claude Code cuts a long result short, so what the chat's agent must do comes first. */
function shownState(run: Run): News["state"] {
  const { work: _, run: id, status, waiting, ...rest } = stateOf(run);
  return JSON.parse(JSON.stringify({ run: id, status, next: nextStep(run), waiting, ...rest }));
}

function nextStep(run: Run): string {
  const { id, status, workflow, progress } = run;
  const relaunch = `launch ${HOST_PREFIX}${workflow.name} again with the args { "resume": "${id}" }`;
  const wakeAt = wakeAtOf(run);
  if (wakeAt) {
    return `The run sleeps until ${wakeAt}. Tell the person, and end your turn. After that time, ${relaunch}, or \`${BUNDLED_PROGRAM} resume --due\` takes it on.`;
  }
  if (progress.paused && !isOver(status)) {
    return `A person has paused the run. Tell them so, and stop. When they ask to go on, run \`${BUNDLED_PROGRAM} resume --run ${id}\`, then ${relaunch}.`;
  }
  if (status === "working") return `The run is not finished: ${relaunch}.`;
  if (status !== "waiting") return "Tell the person this status, with the findings and notices as they are.";
  return (
    "Put what the run is waiting for to the person, with its choices. The decision is theirs. " +
    `Record it with \`${BUNDLED_PROGRAM} decide CHOICE --run ${id}\`, then ${relaunch}.` +
    (run.waits.some(({ schema }) => schema)
      ? " Where it has a `schema`, add `-i NAME=VALUE` for each field they give."
      : "")
  );
}
