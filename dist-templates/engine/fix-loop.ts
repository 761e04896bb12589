import type { FixReply, Resolution } from "#protocol/answers.ts";
import type { Finding, RunFinding } from "#protocol/findings.ts";
import { requestAgent } from "./agents.ts";
import { handleBlocker } from "./blockers.ts";
import { evaluate, inside } from "./context.ts";
import { dropDeferred } from "./deferred.ts";
import { fixBrief } from "./prompts.ts";
import { findingsReason } from "./routes.ts";
import { watchForStall } from "./stall.ts";
import type { Call, Context, Ending, Expression, Wrapper } from "./types.ts";

interface FixOptions extends Call {
  max: number;
  patience: number;
  first?: Expression<Finding[]>;
}

/** Judges and fixes in turn. Only a judging can pass the step; what the fixer says never does. */
export function fixLoop(options: FixOptions): Wrapper {
  return async (at, judge) => {
    const given = options.first ? evaluate(at, options.first) : [];
    const first = given.map((finding): RunFinding => ({ address: at.address, ...finding }));
    if (first.length > 0) at.visit.rounds.push({ verdict: "iterate", findings: first, judges: [] });
    let toFix = first;
    // The fix for `first` comes on top of `max`.
    let fixes = first.length > 0 ? -1 : 0;
    let stalls = watchForStall(options.patience);
    let last: Ending | undefined;
    const meet = (wall: Ending) =>
      handleBlocker({ ...at, assignment: options.prompt && evaluate(at, options.prompt) }, wall);

    for (;;) {
      if (toFix.length > 0) {
        fixes += 1;
        const refusal = await fixOnce(at, options, toFix);
        if (refusal) {
          const ending = { ...refusal, findings: [...refusal.findings, ...toFix], fields: last?.fields };
          const standing = fixes < options.max ? await meet(ending) : ending;
          if (standing) return standing;
          stalls = watchForStall(options.patience);
          continue;
        }
      }

      last = await judge(at);
      if (last.verdict === "pass") {
        dropDeferred(at, first, last.findings);
        return last;
      }
      const stuck = last.verdict === "blocked";
      toFix = stuck ? [] : last.findings.filter(({ severity, deferred }) => severity !== "suggestion" && !deferred);
      const open = findingsReason(last);
      if (!stuck && fixes >= options.max) return { ...last, reason: `${open} No fix is left (max: ${options.max}).` };
      const stall = stuck ? undefined : stalls(toFix);
      if (!stuck && !stall) continue;

      if (stall) at.visit.stalls += 1;
      const standing = await meet(stall ? { ...last, stalled: true, reason: `${open} ${stall}` } : last);
      if (standing) return standing;
      stalls = watchForStall(options.patience);
    }
  };
}

/** Gives the ending of a fixer that is blocked, or nothing. */
async function fixOnce(step: Context, options: FixOptions, findings: RunFinding[]): Promise<Ending | undefined> {
  const at = inside(step, "fix");
  const { role, via, timeoutMs, prompt } = options;
  const outcome = await requestAgent<FixReply>(at, {
    ...fixBrief(at, prompt && evaluate(at, prompt), findings),
    purpose: "fix",
    role,
    via,
    timeoutMs,
    findings: findings.length,
    fields: {
      resolutions: {
        type: "array",
        items: {
          type: "object",
          properties: {
            finding: { type: "integer", description: "The finding's number." },
            status: { type: "string", enum: ["fixed", "already-clean", "blocked"] },
            note: { type: "string", description: "What you changed, or why you did not." },
          },
          required: ["finding", "status", "note"],
          additionalProperties: false,
        },
      },
    },
    objections: ({ resolutions }) => accountingErrors(findings.length, resolutions),
  });
  if ("refusal" in outcome) return outcome.refusal;

  const { resolutions } = outcome.reply;
  const round = step.visit.rounds.at(-1);
  if (round) round.fix = { findings, resolutions };
  const walls = resolutions.filter(({ status }) => status === "blocked");
  if (walls.length === 0) return undefined;
  const reason = walls.map(({ finding, note }) => `${role} cannot fix finding ${finding}: ${note}`).join("\n");
  return { verdict: "blocked", findings: [], reason };
}

function accountingErrors(total: number, resolutions: Resolution[]): string[] {
  const times = new Map<number, number>(Array.from({ length: total }, (_, index) => [index + 1, 0]));
  const errors: string[] = [];
  for (const { finding } of resolutions) {
    const seen = times.get(finding);
    if (seen === undefined) errors.push(`There is no finding ${finding}.`);
    else times.set(finding, seen + 1);
  }
  for (const [finding, seen] of times) {
    if (seen !== 1) errors.push(`Finding ${finding} has ${seen} resolutions, and needs exactly one.`);
  }
  return errors;
}
