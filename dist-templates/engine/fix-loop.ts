/** Judges and fixes in turn. Only the checks can pass the step; what the fixer says never does. */
import type { Since } from "#protocol/effects.ts";
import type { Finding, RunFinding } from "#protocol/findings.ts";
import { handleBlocker } from "./blockers.ts";
import { evaluate, runtime } from "./context.ts";
import { dropDeferred } from "./deferred.ts";
import { fixOnce } from "./fixer.ts";
import { findingsReason } from "./routes.ts";
import { type StallWatch, watchForStall } from "./stall.ts";
import type { Attempt, Context, Ending, Expression, RoleCall, Wrapper } from "./types.ts";

interface FixOptions extends RoleCall {
  max: number;
  patience: number;
  /** Findings to fix before the checks first run. */
  first?: Expression<Finding[]>;
}

interface FixLoop {
  at: Context;
  options: FixOptions;
  judge: Attempt;
  /** What the fixer is given next. */
  toFix: RunFinding[];
  fixesLeft: number;
  stallReason: StallWatch;
  /** The result of the latest round of checks. */
  judged?: Ending;
  /** The files before the first fix. */
  beforeFix?: Since;
}

/** What the loop does next. When it is `stuck`, a strategist may find a new approach, and it goes on with `resume`. */
type FixState =
  | { name: "fix" | "judge" }
  | { name: "stuck"; ending: Ending; resume: "fix" | "judge" }
  | { name: "over"; ending: Ending };

export function fixLoop(options: FixOptions): Wrapper {
  return async (at, judge) => {
    const given = options.first ? evaluate(at, options.first) : [];
    const first = given.map((finding): RunFinding => ({ address: at.address, ...finding }));
    const stallReason = watchForStall(options.patience);
    const loop: FixLoop = { at, options, judge, toFix: first, fixesLeft: options.max, stallReason };

    let state: FixState = { name: "judge" };
    if (first.length > 0) {
      at.visit.rounds.push({ verdict: "iterate", findings: first, judges: [] });
      // The fix for `first` comes on top of `max`.
      loop.fixesLeft += 1;
      state = { name: "fix" };
    }
    while (state.name !== "over") {
      if (state.name === "stuck") state = await askForApproach(loop, state.ending, state.resume);
      else state = state.name === "fix" ? await fixRound(loop) : await judgeRound(loop);
    }
    if (state.ending.verdict === "pass") dropDeferred(at, first, state.ending.findings);
    return state.ending;
  };
}

async function fixRound(loop: FixLoop): Promise<FixState> {
  if (loop.toFix.length === 0) return { name: "judge" };
  loop.fixesLeft -= 1;
  // Scans judge what a fixer did to tests and settings more strictly than the rest of the change.
  loop.beforeFix ??= loop.at.beforeFix ?? (await runtime(loop.at, { kind: "snapshot", asBase: true }));
  const refusal = await fixOnce(loop.at, loop.options, loop.toFix);
  if (!refusal) return { name: "judge" };
  const ending = { ...refusal, findings: [...refusal.findings, ...loop.toFix], fields: loop.judged?.fields };
  return { name: "stuck", ending, resume: "fix" };
}

async function judgeRound(loop: FixLoop): Promise<FixState> {
  const judged = await loop.judge(loop.beforeFix ? { ...loop.at, beforeFix: loop.beforeFix } : loop.at);
  loop.judged = judged;
  if (judged.verdict === "pass") return { name: "over", ending: judged };
  // A check that could not run gives a fixer nothing to fix.
  if (judged.verdict === "blocked") return { name: "stuck", ending: judged, resume: "judge" };

  const open = findingsReason(judged);
  loop.toFix = judged.findings.filter((finding) => finding.severity !== "suggestion" && !finding.deferred);
  if (loop.fixesLeft <= 0) {
    const reason = `${open} No fix is left (max: ${loop.options.max}).`;
    return { name: "stuck", ending: { ...judged, reason }, resume: "fix" };
  }
  const stall = loop.stallReason(loop.toFix, judged.failures);
  if (!stall) return { name: "fix" };
  loop.at.visit.stalls += 1;
  return { name: "stuck", ending: { ...judged, stalled: true, reason: `${open} ${stall}` }, resume: "fix" };
}

async function askForApproach(loop: FixLoop, ending: Ending, resume: "fix" | "judge"): Promise<FixState> {
  const { at, options } = loop;
  const assignment = options.prompt && evaluate(at, options.prompt);
  const finalResult = await handleBlocker({ ...at, assignment }, ending);
  if (finalResult) return { name: "over", ending: finalResult };
  // A new approach starts with a clean history.
  loop.stallReason = watchForStall(options.patience);
  // It also gets a fix to try it with, when `max` is used up.
  if (resume === "fix") loop.fixesLeft = Math.max(loop.fixesLeft, 1);
  return { name: resume };
}
