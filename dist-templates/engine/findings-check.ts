import { FINDING_SCHEMA } from "#protocol/answers.ts";
import type { Finding } from "#protocol/findings.ts";
import { conformed, evaluate } from "./context.ts";
import type { CheckOptions, Context, Expression, Judged, Probe } from "./types.ts";

/** `findings: EXPRESSION`. Only a finding's own fields are taken, so one that was deferred elsewhere counts here. */
export function findingsCheck(options: CheckOptions & { findings: Expression<Finding[]> }): Probe {
  const judge = async (at: Context): Promise<Judged> => {
    const given = evaluate(at, options.findings);
    const findings = conformed({ type: "array", items: FINDING_SCHEMA }, given, "findings") as unknown as Finding[];
    return { findings: findings.map((finding) => ({ ...finding, address: at.address })) };
  };
  return { ...options, kind: "findings", judge };
}
