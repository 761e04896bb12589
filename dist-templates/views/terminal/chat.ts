/** What a chat's agent is told to do next. It is kept short, because hosts cut long output. */
import { relative } from "node:path";
import type { Run } from "#runtime/runs/run.ts";
import type { RunState, Work } from "#runtime/runs/state.ts";
import type { WorkFiles } from "#runtime/runs/work-files.ts";
import { count } from "#system/amounts.ts";
import { oneLine, plain, shellWord } from "#system/terminal.ts";
import { indent, noticeLines, section } from "./parts.ts";
import { headline, waitSections } from "./summary.ts";

const LISTED_TICKETS = 12;

type HandedWork = Work & WorkFiles & { repeated: boolean };

export function workOrder(run: Run, state: RunState, work: readonly HandedWork[]): string {
  const tickets = work
    .slice(0, LISTED_TICKETS)
    .flatMap(({ ticket, subagent, promptFile, answerFile, repeated }) => [
      "",
      `Ticket ${ticket}, for subagent ${oneLine(subagent)}${repeated ? " (listed before: skip it if a subagent has it now)" : ""}`,
      ...indent([
        `Prompt: ${plain(promptFile)}`,
        `Then:   ${run.program} submit ${ticket} ${shellWord(relative(process.cwd(), answerFile))} --run ${run.id}`,
      ]),
    ]);
  const later = work.length - LISTED_TICKETS;
  return [
    ...headline(run, state),
    "Give each ticket to a fresh subagent: tell it to read the prompt file and do what it says. Do not answer one yourself.",
    "If it replies with the JSON instead of writing the answer file, save that reply there unchanged.",
    ...tickets,
    ...(later > 0 ? ["", `${count(later, "more ticket")} will be listed as these are submitted.`] : []),
    ...section("Notices", noticeLines(state.notices.slice(-3))),
    ...waitSections(run),
  ].join("\n");
}
