/** `opc note` and `opc pause`. Both only record. */
import { MAX_NOTE_LENGTH } from "#protocol/steering.ts";
import type { Builds } from "#runtime/builds.ts";
import { currentActor } from "#runtime/runs/actor.ts";
import type { Run } from "#runtime/runs/run.ts";
import { stateOf } from "#runtime/runs/state.ts";
import { setPaused } from "#runtime/runs/steering.ts";
import { isOver } from "#runtime/runs/summary.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { oneLine } from "#system/terminal.ts";
import { headline, nextStep } from "#views/terminal/summary.ts";
import { respond } from "../program.ts";
import { loadRun, type RunOptions, refuseSpawnedAgent } from "./current-run.ts";

export function checkNote(typed: string): string {
  const text = typed.trim();
  if (text === "") throw new OpcError("usage", "The note is empty. Say what the agents should know.", EXIT.usage);
  if (text.length <= MAX_NOTE_LENGTH) return text;
  const message = `A note holds at most ${MAX_NOTE_LENGTH} characters. Put long text in a file, and name the file.`;
  throw new OpcError("usage", message, EXIT.usage);
}

export async function note(builds: Builds, typed: string, options: RunOptions): Promise<void> {
  refuseSpawnedAgent("leave a note for a run");
  const text = checkNote(typed);
  const run = await loadRun(builds, options);
  const earlier = run.progress.notes.length;
  await run.record(() => [{ type: "noted", text, actor: currentActor() }]);
  if (run.progress.notes.length === earlier) {
    const hint = `To go back with a note: ${run.program} redo ADDRESS --note TEXT --run ${run.id}`;
    throw new OpcError("run-over", `Run ${run.id} is over (${run.status}), so no agent would see the note. ${hint}`);
  }
  const asked = inProgress(run, "agent");
  const lines = [
    `Noted for run ${run.id} (${oneLine(run.workflow.name)}). Every agent that is asked from now on is shown it.`,
    ...(asked ? [`An agent that is already at work does not see it: ${asked}.`] : []),
  ];
  respond(options, { value: stateOf(run), text: lines.join("\n") });
}

export async function pause(builds: Builds, options: RunOptions): Promise<void> {
  refuseSpawnedAgent("pause a run");
  const run = await loadRun(builds, options);
  await setPaused(run, true);
  if (isOver(run.status)) {
    throw new OpcError("run-over", `Run ${run.id} is over (${run.status}), so there is nothing to pause.`);
  }
  const state = stateOf(run);
  const busy = inProgress(run);
  const lines = [...headline(run, state), ...(busy ? [`In progress, and left to finish: ${busy}.`] : [])];
  respond(options, { value: state, text: [...lines, ...nextStep(run, state)].join("\n") });
}

function inProgress({ pending, progress }: Run, only?: "agent"): string {
  const effects = pending.filter(({ ticket, kind }) => progress.inFlight.has(ticket) && kind === (only ?? kind));
  return oneLine([...new Set(effects.map(({ address }) => address))].join(", "), 400);
}
