import type { FixReply, Resolution } from "#protocol/answers.ts";
import type { RunFinding } from "#protocol/findings.ts";
import { requestAgent, roleName } from "./agents.ts";
import { evaluate, inside } from "./context.ts";
import { fixBrief } from "./prompts.ts";
import type { Context, Ending, RoleCall } from "./types.ts";

/** Asks the fixer to resolve `findings`. Gives an ending only if the fixer is blocked. */
export async function fixOnce(step: Context, options: RoleCall, findings: RunFinding[]): Promise<Ending | undefined> {
  const at = inside(step, "fix");
  const { via, modelChoice, timeoutMs, prompt } = options;
  const role = roleName(at, options.role);
  const outcome = await requestAgent<FixReply>(at, {
    ...fixBrief(at, prompt && evaluate(at, prompt), findings),
    purpose: "fix",
    role,
    via,
    modelChoice,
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
    objections: ({ resolutions }) => resolutionErrors(findings.length, resolutions),
  });
  if ("refusal" in outcome) return outcome.refusal;

  const { resolutions } = outcome.reply;
  const round = step.visit.rounds.at(-1);
  if (round) round.fix = { findings, resolutions };
  const unfixable = resolutions.filter(({ status }) => status === "blocked");
  if (unfixable.length === 0) return undefined;
  const reason = unfixable.map(({ finding, note }) => `${role} cannot fix finding ${finding}: ${note}`).join("\n");
  return { verdict: "blocked", findings: [], reason };
}

/** Each finding needs exactly one resolution, so that none is dropped in silence. */
function resolutionErrors(total: number, resolutions: Resolution[]): string[] {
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
