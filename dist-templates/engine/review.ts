import { FINDING_SCHEMA, type ReviewReply } from "#protocol/answers.ts";
import type { ChangeResult, ModelChoice } from "#protocol/effects.ts";
import type { Finding, RunFinding } from "#protocol/findings.ts";
import type { HostId } from "#protocol/hosts.ts";
import type { Json } from "#protocol/json.ts";
import type { Schema } from "#protocol/schema.ts";
import { requestAgent, roleOf } from "./agents.ts";
import { blocked, evaluate, inside, messageOf, runtime } from "./context.ts";
import { brokenExpectations, type Expectation } from "./expectations.ts";
import { type Brief, OUTPUT_LINE, reviewBrief } from "./prompts.ts";
import { withEarlierFindings } from "./resent-findings.ts";
import { orUnable } from "./run-checks.ts";
import { noteThinReview } from "./thin-review.ts";
import type { CheckOptions, Context, Ending, Expression, Judged, Review } from "./types.ts";

interface ReviewOptions extends CheckOptions {
  /** One reviewer, who answers at the check's own address; or a list, which gains the mandatory roles. */
  role?: string;
  roles?: Expression<string[]>;
  prompt?: Expression<string>;
  via?: HostId[];
  modelChoice?: ModelChoice;
  output?: Schema;
  expect?: Expectation[];
}

export function reviewCheck(options: ReviewOptions): Review {
  const judge = async (at: Context, change: ChangeResult): Promise<Judged> => {
    const brief = reviewBrief(at, options.prompt && evaluate(at, options.prompt), change);
    if (options.role !== undefined) {
      const review = await reviewAs(at, options.role, brief, options);
      return { ...review, ...withOutputs(options, [review]) };
    }

    const roles = [
      ...new Set([...(options.roles ? evaluate(at, options.roles) : []), ...(at.program.mandatory ?? [])]),
    ];
    if (roles.length === 0) throw new Error("The list of reviewers is empty, so nothing was reviewed.");
    const places = roles.map((role) => ({ role, place: inside(at, role) }));
    const reviews: Reviewed[] = await Promise.all(
      places.map(({ role, place }) => orUnable(place, () => reviewAs(place, role, brief, options))),
    );
    const said = reviews.flatMap(({ summary, findings }) => [summary, ...findings.map(({ location }) => location)]);
    if (!reviews.some(({ unable }) => unable)) noteThinReview(at, change, said.join("\n"));
    return {
      findings: reviews.flatMap(({ findings }) => findings),
      unable: reviews.find(({ unable }) => unable)?.unable,
      halts: reviews.find(({ halts }) => halts)?.halts,
      judges: places.map(({ place }) => place.address),
      ...withOutputs(options, reviews),
    };
  };
  return { ...options, kind: "review", judge };
}

interface Reviewed extends Judged {
  output?: Json;
  summary?: string;
}

/** `steps.ID.output` lists every reviewer's answer, or is missing. */
function withOutputs({ output: schema }: ReviewOptions, reviews: Reviewed[]): Pick<Judged, "fields"> {
  const output = reviews.flatMap((review) => (review.output === undefined ? [] : [review.output]));
  return schema && output.length === reviews.length ? { fields: { output } } : {};
}

async function reviewAs(at: Context, role: string, brief: Brief, options: ReviewOptions): Promise<Reviewed> {
  if (roleOf(at, role).access !== "read") throw new Error(`${role} can write, so it cannot review.`);
  const { via, output: schema, expect = [] } = options;
  let findings: RunFinding[] = [];
  let askedToGround = false;
  /** The latest answer that has a summary and meets `expect`. Without one, the review has not been done. */
  let accepted: ReviewReply | undefined;

  /** Adds an answer's findings to those so far, and says what each lacks. */
  const collect = async (reported: Finding[]): Promise<string[]> => {
    const gaps = await groundingGaps(at, reported);
    const latest = reported.map(
      (finding, index): RunFinding => ({
        ...finding,
        address: at.address,
        role,
        ...(gaps[index] && { ungrounded: true }),
      }),
    );
    findings = withEarlierFindings(findings, latest);
    return gaps.flatMap((gap, index) => (gap ? `Finding ${index + 1} ${gap}.` : []));
  };
  const objections = async (reply: ReviewReply): Promise<string[]> => {
    const gaps = await collect(reply.findings);
    const faults = brokenExpectations(at, expect, reply.output);
    if (reply.summary.trim() === "") faults.push('"summary" is blank. Do the review, and say what you looked at.');
    if (faults.length === 0) accepted = reply;
    if (askedToGround) return faults;
    askedToGround = gaps.length > 0;
    return [...faults, ...gaps];
  };

  const outcome = await requestAgent<ReviewReply>(at, {
    ...brief,
    answer: schema ? [...brief.answer, OUTPUT_LINE] : brief.answer,
    purpose: "review",
    role,
    via,
    modelChoice: options.modelChoice,
    fields: { findings: { type: "array", items: FINDING_SCHEMA }, ...(schema && { output: schema }) },
    objections,
    onInvalid: collect,
  }).catch((error): { refusal: Ending } => {
    accepted = undefined;
    return { refusal: blocked(at, messageOf(error)) };
  });
  // A resend that only asked for grounds may go wrong, and the answer before it stands.
  if ("reply" in outcome || (accepted && !outcome.refusal.halts))
    return { findings, output: accepted?.output, summary: accepted?.summary };
  return { findings: [...outcome.refusal.findings, ...findings], unable: true, halts: outcome.refusal.halts };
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
