import { FINDING_SCHEMA, type ReviewReply } from "#protocol/answers.ts";
import type { ChangeResult } from "#protocol/effects.ts";
import type { Finding, RunFinding } from "#protocol/findings.ts";
import type { HostId } from "#protocol/hosts.ts";
import { requestAgent, roleOf } from "./agents.ts";
import { evaluate, inside, runtime } from "./context.ts";
import { type Brief, reviewBrief } from "./prompts.ts";
import { orUnable } from "./run-checks.ts";
import type { CheckOptions, Context, Expression, Judged, Review } from "./types.ts";

interface ReviewOptions extends CheckOptions {
  /** One reviewer, who answers at the check's own address; or a list, which gains the mandatory roles. */
  role?: string;
  roles?: Expression<string[]>;
  prompt?: Expression<string>;
  via?: HostId[];
}

export function reviewCheck(options: ReviewOptions): Review {
  const judge = async (at: Context, change: ChangeResult): Promise<Judged> => {
    const brief = reviewBrief(at, options.prompt && evaluate(at, options.prompt), change);
    if (options.role !== undefined) return reviewAs(at, options.role, brief, options.via);

    const roles = [
      ...new Set([...(options.roles ? evaluate(at, options.roles) : []), ...(at.program.mandatory ?? [])]),
    ];
    if (roles.length === 0) throw new Error("The list of reviewers is empty, so nothing was reviewed.");
    const places = roles.map((role) => ({ role, place: inside(at, role) }));
    const reviews = await Promise.all(
      places.map(({ role, place }) => orUnable(place, () => reviewAs(place, role, brief, options.via))),
    );
    return {
      findings: reviews.flatMap(({ findings }) => findings),
      unable: reviews.find(({ unable }) => unable)?.unable,
      halts: reviews.find(({ halts }) => halts)?.halts,
      judges: places.map(({ place }) => place.address),
    };
  };
  return { ...options, kind: "review", judge };
}

async function reviewAs(at: Context, role: string, brief: Brief, via: HostId[] | undefined): Promise<Judged> {
  if (roleOf(at, role).access !== "read") throw new Error(`${role} can write, so it cannot review.`);
  let latest: RunFinding[] | undefined;
  const outcome = await requestAgent<ReviewReply>(at, {
    ...brief,
    purpose: "review",
    role,
    via,
    fields: { findings: { type: "array", items: FINDING_SCHEMA } },
    async objections({ findings }) {
      const sentBackBefore = latest !== undefined;
      const gaps = await groundingGaps(at, findings);
      latest = findings.map((finding, index) => ({
        ...finding,
        address: at.address,
        role,
        ...(gaps[index] && { ungrounded: true }),
      }));
      return sentBackBefore ? [] : gaps.flatMap((gap, index) => (gap ? `Finding ${index + 1} ${gap}.` : []));
    },
  });
  if ("reply" in outcome) return { findings: latest ?? [] };
  // A resend that goes wrong must not make the first answer's findings vanish.
  const { findings, halts } = outcome.refusal;
  return latest && !halts ? { findings: latest } : { findings, unable: true, halts };
}

/** For each finding, what it lacks to count as grounded, if anything. */
async function groundingGaps(at: Context, findings: Finding[]): Promise<string[]> {
  const locations = findings.flatMap(({ severity, location }) => (severity !== "suggestion" && location) || []);
  const { missing } =
    locations.length > 0 ? await runtime(at, { kind: "locate", locations, since: at.since }) : { missing: locations };
  return findings.map(({ severity, why, fix, location }) => {
    if (severity === "suggestion") return "";
    const gaps = [
      !why?.trim() && 'has no "why"',
      !fix?.trim() && 'has no "fix"',
      location && missing.includes(location) && `names ${location}, which does not exist`,
    ];
    return gaps.filter(Boolean).join(" and ");
  });
}
