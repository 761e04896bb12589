/** A run in a few lines: what was done, what was checked, what is open, and the next command. */

import { fieldWords, formFields } from "#protocol/form-fields.ts";
import { isDrivenHeadless } from "#runtime/runs/presence.ts";
import type { Run } from "#runtime/runs/run.ts";
import type { RunState } from "#runtime/runs/state.ts";
import { isOver } from "#runtime/runs/summary.ts";
import { resumeCommand } from "#runtime/runs/work-on.ts";
import { excerpt, LINE_LENGTH, oneLine, paint, type Style } from "#system/terminal.ts";
import { type DebtLedger, readDebt } from "#workspace/debt.ts";
import { choiceCommands } from "./choices.ts";
import { debtSection } from "./debt.ts";
import { measuresOf } from "./measures.ts";
import { findingLines, indent, noticeLines, section, someOf, usageLines, wrap } from "./parts.ts";
import { spansSoFar, usedSoFar } from "./spans.ts";
import { stepLines } from "./tree.ts";
import { valueText } from "./values.ts";
import { caveatsOf, checkSummaries, noChecks, statusWording, type Tone, titleOf, waitTitle } from "./wording.ts";

const STEP_LINES = 40;
const PIPE_WIDTH = 160;
const TONE_STYLES: Record<Tone, Style> = { good: "green", mixed: "yellow", bad: "red", busy: "cyan" };

function statusLines(run: Run, state: RunState): string[] {
  const { words, tone } = statusWording(run, state);
  const subject = `Run ${run.id} (${oneLine(titleOf(state))})`;
  const painted = `${paint(TONE_STYLES[tone], oneLine(words, 400))}.`;
  const fits = wrap([`${subject} ${words}.`]).length === 1;
  return fits ? [`${subject} ${painted}`] : [subject, painted];
}

export function headline(run: Run, state: RunState): string[] {
  return [
    ...statusLines(run, state),
    ...wrap([...(state.reason ? excerpt(state.reason, 10) : []), ...caveatsOf(state)]),
  ];
}

export function runSummary(
  run: Run,
  state: RunState,
  debt: DebtLedger = readDebt(run.tree),
  next = nextStep(run, state),
): string {
  const width = process.stdout.isTTY ? (process.stdout.columns || 80) - 1 : PIPE_WIDTH;
  const spans = spansSoFar(run);
  const over = isOver(state.status);
  const checks = someOf(checkSummaries(run), 12, ({ words }) => wrap([oneLine(words, 400)], 2));
  const open = findingLines(state.findings, 10, 12);
  const result = state.result === undefined ? "" : valueText(state.result);
  const head = headline(run, state);
  const body = [
    ...section(over ? "What was done" : "Steps", stepLines(run, spans, { width: width - 2, height: STEP_LINES })),
    ...section("What was checked", checks.length === 0 && over ? [noChecks(state.status)] : checks),
    ...section("What is open", open.length === 0 && state.status === "done" ? ["No findings."] : open),
    ...section("Result", result ? someOf(excerpt(result, Infinity), 60, (line) => wrap([line], 2)) : []),
    ...section("Notices", noticeLines(state.notices)),
    ...debtSection(debt, run.program),
  ];
  const foot = [...usageLines(measuresOf(run, usedSoFar(run, spans)), width), ...waitSections(run), ...next];
  // What stays on the screen must say how the run stands.
  const scrollsAway = process.stdout.isTTY && head.length + body.length + foot.length + 2 > process.stdout.rows;
  return [...head, ...body, "", ...(scrollsAway ? statusLines(run, state) : []), ...foot].join("\n");
}

export function waitSections(run: Run): string[] {
  return someOf(run.waits, 5, (wait) => {
    const reason = wrap(excerpt(wait.reason, wait.kind === "ask" ? 200 : 12), 2);
    const fields = formFields(wait.schema).map((field) => `- ${oneLine(fieldWords(field), LINE_LENGTH)}`);
    const commands = choiceCommands(run, wait, run.program).flatMap(({ does, command }) => [
      ...wrap([oneLine(does, LINE_LENGTH)], 2),
      ...indent([command]),
    ]);
    return section(waitTitle(wait), [...reason, ...wrap(fields, 2), "", ...commands]);
  });
}

export function nextStep(run: Run, { status, name, wakeAt, paused }: RunState): string[] {
  if (isOver(status)) return ["", `See every round, prompt and log: ${run.program} report ${run.id}`];
  if (paused) return ["", `Go on with: ${resumeCommand(run)}`];
  if (status === "working" && isDrivenHeadless(run)) {
    const commands = [
      `Follow it: ${run.program} status --watch --run ${run.id}`,
      `End it:    ${run.program} stop --run ${run.id}`,
    ];
    return ["", "Another opc process is running it.", ...indent(commands)];
  }
  if (wakeAt && run.progress.mode.way !== "scripted") {
    const stay = `${resumeCommand(run)}${run.progress.mode.way === "chat" ? " --wait" : ""}`;
    const commands = [`Stay for it:        ${stay}`, `Later, or by cron:  ${run.program} resume --due`];
    return ["", "It needs no process while it sleeps, but a command must take it on.", ...indent(commands)];
  }
  const native =
    run.progress.mode.way === "native" ? [`or, in Claude Code: /opc-${name} { "resume": "${run.id}" }`] : [];
  return [
    "",
    `${status === "waiting" ? "After deciding, go on" : "Go on"} with: ${resumeCommand(run)}`,
    ...indent(native),
  ];
}
