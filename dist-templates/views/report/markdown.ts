/** The report as a summary for a pull request. Its lists are bounded, so that it fits in a comment. */
import { type RunFinding, worstFirst } from "#protocol/findings.ts";
import { allVisits, lastOf, type Visit } from "#protocol/trace.ts";
import { excerpt, oneLine } from "#system/terminal.ts";
import { debtTitle } from "#workspace/debt.ts";
import { measureWords } from "../terminal/measures.ts";
import { indent } from "../terminal/parts.ts";
import { MARKS } from "../terminal/tree.ts";
import { valuesInLine, valueText } from "../terminal/values.ts";
import {
  adviceWords,
  caveatsOf,
  checkOutcome,
  checkSummaries,
  modeWords,
  noChecks,
  statusWording,
  titleOf,
  waitTitle,
} from "../terminal/wording.ts";
import { lineCounts } from "./changes.ts";
import { type ReportFacts, splitAtCode, standingFindings, summariesOf, taskOf } from "./facts.ts";
import { type FindingStatuses, findingStatuses } from "./finding-status.ts";
import { nextCommands } from "./next-commands.ts";
import { shareable } from "./shareable.ts";

const LISTED = 20;
const OUTPUT_LINES = 10;
const RESULT_LINES = 20;
/** GitHub refuses a comment of more than 65,536 characters. No section may take more than this. */
const SECTION_LENGTH = 4000;

/**
 * Outside text as one line that stays text. A zero-width space breaks what GitHub would act on even when it is escaped:
 * a mention, an address, or "fixes #12", which closes an issue.
 */
function text(words: string, length = 300): string {
  return splitAtCode(oneLine(shareable(words), length))
    .map((part, index) => (index % 2 === 1 ? `\`${code(part)}\`` : escaped(part)))
    .join("");
}

/** Code is never acted on in a comment, but it is once the summary becomes a commit message. */
function code(words: string): string {
  return words.replace(/[@#](?=\w)|:(?=\/\/)|\bGH(?=-\d)/gi, "$&\u200b");
}

function escaped(words: string): string {
  return words
    .replace(/[\\`*_[\]<>|~&$]|^[-+=#]|(?<=^\d+)[.)]/g, "\\$&")
    .replace(/[@#]|:(?=\/\/|[a-z_][\w+-]*:)|\bwww(?=\.)|\bGH(?=-\d)/gi, "$&&#8203;");
}

function list(title: string, items: readonly string[], none?: string, total = items.length): string[] {
  if (items.length === 0) return none ? [`### ${title}`, none] : [];
  let room = SECTION_LENGTH;
  const shown = items.slice(0, LISTED).filter(({ length }) => {
    room -= length;
    return room >= 0;
  });
  const rest = total > shown.length ? [`and ${total - shown.length} more`] : [];
  return [`### ${title}`, [...shown, ...rest].map((item) => `- ${item}`).join("\n")];
}

export function reportMarkdown(facts: ReportFacts): string {
  const { run, state, measures, decisions, debt, change } = facts;
  const task = taskOf(run);
  const visits = allVisits(run.trace.visits);
  const last = new Set(lastOf(visits));
  const statuses = findingStatuses(facts);
  const done = summariesOf(facts).map(
    ({ address, summary, isUndone }) => `**${text(address)}**${isUndone ? " _(undone)_" : ""}: ${text(summary)}`,
  );
  const changed =
    change.files?.map((file) => `${text(file.path)} (${[file.status, lineCounts(file)].filter(Boolean).join(", ")})`) ??
    [];
  const advice = visits.flatMap(({ address, advice = [] }) =>
    advice.map((one) => `**${text(address)}**: ${text(adviceWords(one), 600)}`),
  );
  const retried = visits.filter((visit) => (visit.verdict ?? "pass") !== "pass" && !last.has(visit));
  const next = nextCommands(run).map(({ does, command }) =>
    [text(does), ...indent(fenced([shareable(command)]))].join("\n"),
  );
  const waits = run.waits.map((wait) => `${text(waitTitle(wait))}: ${text(wait.reason)}`);
  const checks = checkSummaries(run).map(({ mark, words }) => `${MARKS[mark][0]} ${text(words)}`);
  const decided = decisions.map(({ choice, address, by, note, output }) =>
    [
      `**${text(choice)}**`,
      address && ` at ${text(address)}`,
      `, by ${text(by)}`,
      output && ` (${text(valuesInLine(output))})`,
      note && `: ${text(note)}`,
    ].join(""),
  );
  const owed = debt.map(
    (entry) =>
      `${entry.closed ? "Closed" : "**Open**"}${entry.security ? ", security" : ""}: ${text(`${debtTitle(entry)}. ${entry.accepted.reason}`)}`,
  );
  const blocks = [
    `## ${text(titleOf(state))} ${text(statusWording(run, state).words)}`,
    task && `> ${text(task, 600)}`,
    state.reason && text(state.reason, 600),
    ...caveatsOf(state).map((caveat) => `**${text(caveat)}**`),
    ...list("Waiting", waits),
    ...list("Next", next),
    ...list("What was done", done),
    ...list("What changed", changed, undefined, change.total),
    changed.length > 0 && text(change.about),
    ...list("What was checked", checks, noChecks(state.status)),
    ...list(
      "What did not pass on an earlier visit",
      retried.map(
        (visit) =>
          `${text([`${visit.address} ${checkOutcome(visit)}`, visit.findings[0]?.problem.split("\n", 1)].filter(Boolean).join(": "))}${facts.undone.has(visit) ? " _(undone)_" : ""}`,
      ),
    ),
    ...list("What is open", worstFirst(standingFindings(facts)).map(findingWithOutput), "No findings."),
    ...(state.result === undefined
      ? []
      : ["### Result", fenced(excerpt(shareable(valueText(state.result)), RESULT_LINES)).join("\n")]),
    ...list(
      "What went to a fixer",
      visits.flatMap((visit) => fixLines(visit, statuses)),
    ),
    ...list("What the strategist said", advice),
    ...list("Decisions", decided),
    ...list("Debt", owed),
    ...list(
      "Notices",
      state.notices.map((notice) => text(notice)),
    ),
    "---",
    [`opc run ${run.id} ${modeWords(run.progress.mode)}`.trim(), ...measures.map(measureWords)]
      .join(" · ")
      .replaceAll("$", "\\$"),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function findingLine({ severity, role, address, location, problem, deferred }: RunFinding): string {
  const source = [role ?? address, location, deferred && "deferred"].filter(Boolean).join(", ");
  return `**${severity}** (${text(source)}): ${text(problem.trim().split("\n", 1).join(""))}`;
}

/** What follows the first line is a command's output, whose news is at the end. */
function findingWithOutput(finding: RunFinding): string {
  const output = excerpt(shareable(finding.problem), OUTPUT_LINES).slice(1);
  return [findingLine(finding), ...(output.length > 0 ? indent(fenced(output)) : [])].join("\n");
}

/** The fence is longer than any run of backticks inside, so no line can close it. */
function fenced(lines: readonly string[]): string[] {
  const runs = lines.flatMap((line) => line.match(/`+/g) ?? []);
  const fence = "`".repeat(Math.max(2, ...runs.map(({ length }) => length)) + 1);
  return [`${fence}text`, ...lines.map(code), fence];
}

function fixLines(visit: Visit, statuses: FindingStatuses): string[] {
  return visit.rounds.flatMap(({ fix }, index) =>
    [...statuses(visit, index)].flatMap(([finding, { label, fixerNote }]) =>
      fixerNote && fix?.findings.includes(finding)
        ? `${findingLine(finding)} _(${text(label)})_\n  - ${text(fixerNote)}`
        : [],
    ),
  );
}
