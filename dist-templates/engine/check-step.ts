import { untilUnblocked } from "./blockers.ts";
import { sinceOf } from "./change-files.ts";
import { judgeStep } from "./judging.ts";
import type { Attempt, Check, Context, Ending, Step, StepOptions, Wrapper } from "./types.ts";
import { orBlocked } from "./visit.ts";

interface CheckStepOptions extends StepOptions {
  check: Check;
  warnings?: "iterate" | "defer";
  fix?: Wrapper;
}

export function checkStep(options: CheckStepOptions): Step {
  const { check, warnings, fix = untilUnblocked } = options;
  const judge: Attempt = orBlocked((at) => judgeStep(at, check, warnings));
  const run = (at: Context): Promise<Ending> => {
    if (check.kind === "gate") at.visit.gate = check.gate().identity?.name;
    return fix({ ...at, since: sinceOf(at, options) }, judge);
  };
  // A command that never started has no exit code.
  const blank = { rounds: 0, ...(check.kind === "run" && { code: -1, stdout: "", stderr: "" }) };
  const onlyLooks = check.kind !== "run" || options.fix !== undefined;
  return { ...options, kind: check.kind, blank, run, judgesWith: onlyLooks ? check : undefined };
}
