/** What a run has used, against its limits. */

import { AMOUNTS, type LimitName } from "#runtime/runs/limits.ts";
import type { Usage } from "#runtime/runs/progress.ts";
import type { Run } from "#runtime/runs/run.ts";
import { withCommas } from "#system/amounts.ts";

export interface Measure {
  name: LimitName;
  title: string;
  /** "4", "1m 20s", "$0.42" or "not reported". */
  amount: string;
  limit?: string;
  /** How much of the limit is used, from 0. */
  share?: number;
}

const TITLES: Record<LimitName, string> = { agents: "Agent calls", timeMs: "Time", cost: "Cost", tokens: "Tokens" };

/** What has been used, against the limits as they now stand. A measure with no limit and no use is left out. */
export function measuresOf({ workflow, progress }: Run, used: Usage): Measure[] {
  return (Object.keys(TITLES) as LimitName[]).flatMap((name) => {
    const given = workflow.limits[name];
    if (given === undefined && used[name] === 0) return [];
    const limit = given === undefined ? undefined : given + (progress.granted[name] ?? 0);
    const show = name === "agents" || name === "tokens" ? withCommas : AMOUNTS[name];
    const partial = (name === "cost" || name === "tokens") && progress.unreported.has(name);
    if (partial && used[name] === 0) return { name, title: TITLES[name], amount: "not reported" };
    const amount = `${partial ? "at least " : ""}${show(used[name])}`;
    return { name, title: TITLES[name], amount, ...(limit && { limit: show(limit), share: used[name] / limit }) };
  });
}

export function measureWords({ title, amount, limit }: Measure): string {
  return `${title} ${amount}${limit ? ` of ${limit}` : ""}`;
}
