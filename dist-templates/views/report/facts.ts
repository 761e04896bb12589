/** What a report tells of a run, whatever its format. */

import { existsSync } from "node:fs";
import type { Effect } from "#protocol/effects.ts";
import type { RunFinding } from "#protocol/findings.ts";
import type { JsonObject } from "#protocol/json.ts";
import { allVisits, type Visit } from "#protocol/trace.ts";
import { AMOUNTS } from "#runtime/runs/limits.ts";
import type { Run } from "#runtime/runs/run.ts";
import { type RunState, stateOf } from "#runtime/runs/state.ts";
import { type Debt, readDebt } from "#workspace/debt.ts";
import { type Measure, measuresOf } from "../terminal/measures.ts";
import { spansSoFar, type TimeSpan, usedSoFar } from "../terminal/spans.ts";
import { undoneVisits } from "../terminal/undone.ts";
import type { RunChange } from "./changes.ts";

export interface ReportFacts {
  run: Run;
  state: RunState;
  /** Every effect that the script asked for, by ticket. */
  effects: ReadonlyMap<string, Effect>;
  spans: TimeSpan[];
  measures: Measure[];
  change: RunChange;
  /** The visits whose work `isolate` took back. */
  undone: ReadonlySet<Visit>;
  decisions: DecisionMade[];
  /** What this run left in the debt ledger. */
  debt: Debt[];
  /** Open entries from elsewhere, and those that cannot be read. */
  otherDebt: number;
}

export interface DecisionMade {
  at: string;
  by: string;
  choice: string;
  address?: string;
  /** The question, or why the run had halted. */
  about?: string;
  note?: string;
  /** What was filled in, at a question with `output`. */
  output?: JsonObject;
}

/** `answered` is what `onAnswered` has been told since the run was loaded. */
export function effectsOf(run: Run, answered: readonly Effect[]): ReportFacts["effects"] {
  return new Map([...answered, ...run.unanswered].map((effect) => [effect.ticket, effect]));
}

export function factsOf(run: Run, effects: ReportFacts["effects"], change: RunChange): ReportFacts {
  const spans = spansSoFar(run);
  // A skip is recorded in the run's own worktree, and reaches the project when that is merged.
  const { open, closed, damaged } = readDebt(existsSync(run.tree) ? run.tree : run.root);
  return {
    run,
    state: stateOf(run),
    effects,
    spans,
    measures: measuresOf(run, usedSoFar(run, spans)),
    change,
    undone: undoneVisits(run.trace.visits),
    decisions: decisionsOf(run, effects),
    debt: [...open, ...closed].filter((debt) => debt.run === run.id),
    otherDebt: open.filter((debt) => debt.run !== run.id).length + damaged.length,
  };
}

function decisionsOf({ history, workflow, opened }: Run, effects: ReportFacts["effects"]): DecisionMade[] {
  return history.flatMap((entry): DecisionMade[] => {
    const at = (entry.type === "answered" && entry.carried?.at) || entry.at;
    if (entry.type === "redone") {
      const note = `Run ${entry.from}${entry.restored ? ", with the files put back" : ""}`;
      return [{ at, by: entry.actor, choice: "redo", address: entry.address, note }];
    }
    if (entry.type === "noted") return [{ at, by: entry.actor, choice: "note", note: entry.text }];
    if (entry.type === "paused") return [{ at, by: entry.actor, choice: "pause" }];
    if (entry.type === "resumed") return [{ at, by: entry.actor, choice: "resume" }];
    if (entry.type === "answered" && entry.given !== undefined && "reply" in entry.answer) {
      const { file, by = opened.actor } = opened.given?.find(({ address }) => address === entry.given) ?? {};
      return [{ at, by, choice: "given", address: entry.given, note: file }];
    }
    if (entry.type === "granted") {
      const about = `The run had reached its limit of ${AMOUNTS[entry.limit](workflow.limits[entry.limit] ?? 0)}.`;
      return [{ at, by: entry.actor, choice: "retry", about }];
    }
    if (entry.type === "ended" && entry.status === "stopped") {
      return [{ at, by: entry.actor ?? "unknown", choice: "stop", note: entry.reason }];
    }
    if (entry.type !== "answered" || !("choice" in entry.answer)) return [];
    const effect = effects.get(entry.ticket);
    const { choice, target, note, output } = entry.answer;
    const by = `${entry.by?.actor ?? "unknown"}${entry.by?.inChat ? ", in a chat" : ""}`;
    const about = effect?.kind === "person" ? effect.reason : undefined;
    return [{ at, by, choice: target ? `${choice} ${target}` : choice, address: effect?.address, about, note, output }];
  });
}

/** The request that the run was given, where its flow takes one as text. */
export function taskOf({ workflow, opened }: Run): string | undefined {
  const given = opened.inputs[workflow.textInput ?? ""];
  return typeof given === "string" && given.trim() !== "" ? given : undefined;
}

/** What is open, with the latest findings of a check that is still being fixed. */
export function standingFindings({ run, state }: ReportFacts): RunFinding[] {
  const unsettled = allVisits(run.trace.visits).flatMap(
    ({ verdict, rounds }) => (!verdict && rounds.at(-1)?.findings) || [],
  );
  return [...state.findings, ...unsettled.filter(({ deferred }) => !deferred)];
}

/** What each agent step said of its work. */
export function summariesOf({ run, undone }: ReportFacts): { address: string; summary: string; isUndone: boolean }[] {
  return allVisits(run.trace.visits).flatMap((visit) => {
    const { kind, address, summary } = visit;
    return kind === "agent" && summary ? { address, summary, isUndone: undone.has(visit) } : [];
  });
}

/** Text in turn with what it has in backticks: the parts at odd positions are code. */
export function splitAtCode(words: string): string[] {
  return words.split(/(?<![^\s(])`([^`\n]+)`(?!`)/);
}

/** "2026-01-31 14:25 UTC". */
export function moment(iso: string): string {
  return `${iso.slice(0, 16).replace("T", " ")} UTC`;
}
