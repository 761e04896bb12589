/** Which of an old run's answers a redo may keep. */
import { isWithin } from "./address.ts";
import type { Answer, Effect } from "./effects.ts";
import type { Visit } from "./trace.ts";

/** One effect of the old run. */
export interface PastEffect {
  effect: Effect;
  /** The innermost visit that it was asked in. */
  visit?: Visit;
  answer?: Answer;
  /** Positions in the journal. What never began, or has no answer, is at `Infinity`. */
  began: number;
  answered: number;
  /** The snapshot of the files when it began, if one was taken. */
  files?: string;
  /** It is a reader's step, and an expression grades what that saw. */
  graded?: boolean;
}

export interface PastRun {
  /** In the order of their answers. */
  effects: PastEffect[];
  /** The step to redo, and the position of the last answer before its first visit. */
  address: string;
  reached: number;
  /** The snapshot of the files when the run began, if one was taken. */
  files?: string;
}

/** These judge nothing, so their answers hold whatever the files are. */
const NO_CHECK = ["agent", "set", "goto", "wait"];
const GRADES = ["assert", "findings"];
const CHECKS_FILES = ["gate", "scan"];

/** A writer or a `run` step is about to work on the project's own files. The journal notes how they are first. */
export function mayEditFiles(effect: Effect): boolean {
  if (effect.tree !== undefined) return false;
  if (effect.kind === "agent") return effect.access === "write";
  return effect.kind === "command" ? !effect.repeatable : effect.kind === "merge" || effect.kind === "restore";
}

/**
 * The answers up to the position `cut`, less those of a step that was only half done there: its copy or checkpoint is
 * gone, and what it had seen of the files is stale.
 */
export function keptUpTo({ effects, address }: PastRun, cut: number): PastEffect[] {
  const kept = new Set(effects.filter((past) => past.answered <= cut && !isWithin(past.effect.address, address)));
  const units = unitsOf(effects);
  for (let size = Infinity; kept.size < size; ) {
    size = kept.size;
    for (const unit of units.filter((candidate) => !isWhole(candidate, kept)))
      for (const past of unit) kept.delete(past);
  }
  return [...kept];
}

/** What must be kept whole or not at all: each visit with no steps inside it, and each isolated step or item. */
function unitsOf(effects: readonly PastEffect[]): PastEffect[][] {
  const visits = new Map<Visit, PastEffect[]>();
  const isolated: PastEffect[][] = [];
  const latest = new Map<string, PastEffect[]>();
  for (const past of effects) {
    const { effect, visit } = past;
    if (effect.kind === "worktree" || (effect.kind === "snapshot" && effect.checkpointFor === "restore")) {
      const unit: PastEffect[] = [];
      latest.set(effect.address, unit);
      isolated.push(unit);
    }
    for (const { index } of `${effect.address}/`.matchAll(/[/[]/g))
      latest.get(effect.address.slice(0, index))?.push(past);
    if (visit?.branches.length === 0) visits.set(visit, [...(visits.get(visit) ?? []), past]);
  }
  return [...visits.values(), ...isolated];
}

/** A halt or a question that is still open is simply put again. */
function isWhole(unit: readonly PastEffect[], kept: ReadonlySet<PastEffect>): boolean {
  if (!unit.every((past) => kept.has(past) || past.effect.kind === "person")) return false;
  const [first] = unit;
  if (first?.effect.kind !== "worktree" || (first.answer && "error" in first.answer)) return true;
  const { address } = first.effect;
  const closes = ({ effect, answer = {} }: PastEffect): boolean =>
    effect.address === address &&
    (effect.kind === "discard" || ("conflicts" in answer ? answer.conflicts.length === 0 : isSkip(answer)));
  return unit.some((past) => kept.has(past) && closes(past));
}

const isSkip = (answer: object): boolean => "choice" in answer && answer.choice === "skip";

/** A snapshot of the files with the work of `kept` and no later work, if the old run took one. */
export function filesAfter(run: PastRun, kept: readonly PastEffect[]): string | undefined {
  const isKept = new Set(kept);
  let from = -1;
  let to = Infinity;
  for (const past of run.effects.filter(({ effect }) => mayEditFiles(effect))) {
    if (isKept.has(past)) from = Math.max(from, past.answered);
    else to = Math.min(to, past.began);
  }
  const taken = run.effects.flatMap(({ effect, answer, files, began, answered }) => {
    if (files !== undefined) return { position: began, snapshot: files };
    const isOfProject = effect.tree === undefined && answer && "snapshot" in answer;
    return isOfProject ? { position: answered, snapshot: answer.snapshot } : [];
  });
  const fitting = [...(run.files === undefined ? [] : [{ position: 0, snapshot: run.files }]), ...taken]
    .filter(({ position }) => position > from && position <= to)
    .sort((one, other) => one.position - other.position);
  const last = kept.at(-1)?.answered ?? 0;
  return (fitting.find(({ position }) => position > last) ?? fitting.at(-1))?.snapshot;
}

/** Whether it was asked for a check, a `run` step or a question. */
export function judges({ visit, graded = false }: PastEffect): boolean {
  return graded || (visit?.branches.length === 0 && !NO_CHECK.includes(visit.kind));
}

/** The readers' visits that an `assert` or `findings` follows, with no writer or other check between. */
export function gradedVisits(visits: readonly Visit[], effects: readonly PastEffect[]): Set<Visit> {
  const writers = new Set(effects.filter(isWriterStep).map(({ visit }) => visit));
  const graded = new Set<Visit>();
  let isGraded = false;
  for (const visit of visits.filter(({ branches }) => branches.length === 0).reverse()) {
    if (writers.has(visit) || !NO_CHECK.includes(visit.kind)) isGraded = GRADES.includes(visit.kind);
    else if (isGraded && visit.kind === "agent") graded.add(visit);
  }
  return graded;
}

const isWriterStep = ({ effect }: PastEffect): boolean =>
  effect.kind === "agent" && effect.purpose === "step" && effect.access === "write";

/**
 * For when the files are no longer `files`, as they were after `kept`: the first answer of the earliest check that must
 * judge them again. A check is spared only where the flow itself lets a writer change the files after it.
 */
export function firstStale(
  run: PastRun,
  kept: readonly PastEffect[],
  files: string | undefined,
): PastEffect | undefined {
  const lastEdit = kept.findLastIndex((past) => isWriterStep(past) && (files === undefined || past.files !== files));
  const isKept = new Set(kept);
  const acts = ({ effect }: PastEffect): boolean => ["agent", "command", "scan"].includes(effect.kind);
  const later = run.effects.filter((past) => !isKept.has(past) && acts(past));
  const writer = later.findIndex((past) => isWriterStep(past) || past.visit?.kind === "run");
  const isWriterAhead = later[writer] !== undefined && isWriterStep(later[writer]);
  const afterWriter = later.slice(writer + 1).filter(judges);
  const checksFiles = ({ visit }: PastEffect): boolean => CHECKS_FILES.includes(visit?.kind ?? "");
  const isJudgedLater = (past: PastEffect): boolean =>
    afterWriter.some(({ visit }) => visit?.kind === past.visit?.kind || visit?.kind === "gate");

  const isSpared = (past: PastEffect): boolean => {
    if (!isWriterAhead) return false;
    if (checksFiles(past)) return writer === 0 && isJudgedLater(past);
    // Before any work, a review or a question is about the plan, and a command prepares.
    return !kept.some(isWriterStep) || isJudgedLater(past);
  };
  return kept.slice(lastEdit + 1).find((past) => judges(past) && !isSpared(past));
}
