/** A run in a few lines: what was done, what was checked, what is open, and the next command. */
import { allVisits, type Visit } from "../../protocol/trace.ts";
import { isDrivenHeadless } from "../runs/advance.ts";
import { AMOUNTS, type LimitName } from "../runs/limits.ts";
import type { Run, Wait } from "../runs/run.ts";
import type { RunState } from "../runs/state.ts";
import type { RunStatus } from "../runs/summary.ts";
import { count, paint, type Style } from "../terminal.ts";
import {
  excerpt,
  findingLines,
  indent,
  label,
  noticeLines,
  oneLine,
  quoted,
  section,
  someOf,
  verdictLabel,
} from "./parts.ts";

const LISTED_STEPS = 25;

const STANDINGS: Record<RunStatus, [string, Style]> = {
  working: ["is under way", "cyan"],
  waiting: ["is waiting for a person", "yellow"],
  done: ["is done", "green"],
  failed: ["has failed", "red"],
  stopped: ["was stopped", "red"],
};

export function headline({ run, name, status, scripted, reason }: RunState): string[] {
  const [words, style] = STANDINGS[status];
  return [
    `Run ${run} (${oneLine(name)}) ${paint(style, words)}.`,
    ...(reason ? excerpt(reason, 10) : []),
    ...(scripted
      ? ["It is scripted: answers came from a scenario, not from agents. Commands and scans were real."]
      : []),
  ];
}

export function account(run: Run, state: RunState): string {
  const used = (Object.keys(AMOUNTS) as LimitName[]).filter((name) => state.used[name] > 0);
  const result = typeof state.result === "string" ? state.result : JSON.stringify(state.result, null, 2);
  return [
    ...headline(state),
    ...section("Steps", stepLines(run)),
    ...section("Result", result ? someOf(excerpt(result, Infinity), 60, (line) => line) : []),
    ...section("Open findings", findingLines(state.findings, 10, 12)),
    ...section("Notices", noticeLines(state.notices)),
    ...(used.length > 0 ? ["", `Used: ${used.map((name) => AMOUNTS[name](state.used[name])).join(", ")}`] : []),
    ...waitSections(run),
    ...nextStep(run, state),
  ].join("\n");
}

function stepLines(run: Run): string[] {
  const latest = [...new Map(allVisits(run.replay.trace.visits).map((visit) => [visit.address, visit])).values()];
  const earlier = latest.length - LISTED_STEPS;
  const open = run.status === "working" ? "working" : run.status === "waiting" ? "waiting" : "cut off";
  const lines = latest.slice(-LISTED_STEPS).map((visit) => {
    const standing = visit.verdict ? verdictLabel(visit.verdict) : label(open, "cyan");
    return `${standing} ${[oneLine(visit.address), aboutVisit(visit)].filter(Boolean).join(": ")}`;
  });
  return earlier > 0 ? [`[${count(earlier, "earlier step")}]`, ...lines] : lines;
}

export function aboutVisit({ address, summary, rounds, skipped }: Visit): string {
  const judges = (rounds.at(-1)?.judges ?? []).flatMap((judge) =>
    judge === address ? [] : judge.replace(`${address}/`, ""),
  );
  const fixes = rounds.filter(({ fix }) => fix).length;
  const checked = [
    judges.length > 0 && `checked by ${judges.join(", ")}`,
    fixes > 0 && `after ${count(fixes, "fix", "fixes")}`,
  ];
  return oneLine([skipped && "skipped by a person", ...checked].filter(Boolean).join(", ") || (summary ?? ""));
}

export function waitTitle({ kind, address }: Wait): string {
  return kind === "ask" ? `Question at ${oneLine(address)}` : `Halted at ${oneLine(address)} (${kind})`;
}

export function waitSections(run: Run): string[] {
  const { waits } = run;
  return someOf(waits, 5, (wait) => {
    const at = waits.length > 1 ? ` --at ${quoted(wait.address)}` : "";
    const commands = wait.choices.map(
      (choice) => `${run.program} decide ${choiceUsage(wait, choice)}${at} --run ${run.id}`,
    );
    return section(waitTitle(wait), [...excerpt(wait.reason, wait.kind === "ask" ? 200 : 12), "", ...commands]);
  });
}

function choiceUsage({ kind, security, targets = [], limits }: Wait, choice: string): string {
  if (kind === "ask") return choice === "reject" ? "reject [--note TEXT]" : quoted(choice);
  if (choice === "skip") return `skip --reason TEXT${security ? " --accept-risk" : ""}`;
  if (choice === "goto")
    return `goto ${targets.length === 1 ? quoted(targets[0] ?? "") : `{${oneLine(targets.join("|"))}}`}`;
  return choice === "retry" && !limits ? "retry [--note TEXT]" : choice;
}

/** The command that takes the run on in the way that it was last driven. */
export function resumeCommand({ program, id, ledger }: Run): string {
  const { way } = ledger.driver;
  if (way === "chat") return `${program} next --run ${id}`;
  return `${program} resume --run ${id}${way === "scripted" ? " --scenario FILE" : ""}`;
}

export function nextStep(run: Run, { status, name }: RunState): string[] {
  if (status !== "working" && status !== "waiting") return [];
  if (status === "working" && isDrivenHeadless(run)) {
    return ["", `Another opc process is running it. To end it: ${run.program} stop --run ${run.id}`];
  }
  const native =
    run.ledger.driver.way === "native" ? [`or, in Claude Code: /opc-${name} { "resume": "${run.id}" }`] : [];
  return [
    "",
    `${status === "waiting" ? "After deciding, go on" : "Go on"} with: ${resumeCommand(run)}`,
    ...indent(native),
  ];
}
