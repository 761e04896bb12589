/** `opc decide` and `opc stop`. Both only record. */

import type { Builds } from "#runtime/builds.ts";
import { decide as recordDecision } from "#runtime/runs/decide.ts";
import { stateOf } from "#runtime/runs/state.ts";
import { isOver } from "#runtime/runs/summary.ts";
import { runOver } from "#runtime/runs/tickets.ts";
import { EXIT } from "#system/errors.ts";
import { plain } from "#system/terminal.ts";
import { noticeLines, section } from "#views/terminal/parts.ts";
import { headline, nextStep, waitSections } from "#views/terminal/summary.ts";
import { debtNotice } from "#workspace/debt.ts";
import { respond } from "../program.ts";
import { loadRun, type RunOptions, refuseSpawnedAgent, respondWithRun } from "./current-run.ts";

interface DecideOptions extends RunOptions {
  at?: string;
  note?: string;
  reason?: string;
  acceptRisk?: boolean;
  until?: string;
  input?: string[];
  inputs?: string;
}

export async function decide(
  builds: Builds,
  choice: string,
  target: string | undefined,
  options: DecideOptions,
): Promise<void> {
  refuseSpawnedAgent("decide for a run");
  const run = await loadRun(builds, options);
  const { at, acceptRisk, until, input: pairs, inputs: file, note = options.reason } = options;
  const debt = await recordDecision(run, { choice, target, note, at, acceptRisk, until, pairs, file });
  if (debt) process.stderr.write(`${debtNotice(debt, run.tree)}\n`);
  if (isOver(run.status)) return respondWithRun(run, options, EXIT.ok);
  const state = stateOf(run);
  const lines = [
    plain(`Recorded for run ${run.id} (${run.workflow.name}): ${[choice, target].join(" ").trim()}.`),
    ...waitSections(run),
    ...nextStep(run, state),
  ];
  respond(options, { value: state, text: lines.join("\n") });
}

export async function stop(builds: Builds, options: RunOptions & { reason?: string }): Promise<void> {
  refuseSpawnedAgent("stop a run");
  const run = await loadRun(builds, options);
  await run.stop(options.reason);
  if (run.status !== "stopped") throw runOver(run);
  const state = stateOf(run);
  const lines = [
    ...headline(run, state),
    "The files stay as they are.",
    ...section("Notices", noticeLines(state.notices)),
  ];
  respond(options, { value: state, text: lines.join("\n") });
}
