/** Builds what the cases name, and finds out whom each will call, before anything is paid for. */

import { neutralResult } from "#hosts/scripted/results.ts";
import type { AgentEffect } from "#protocol/effects.ts";
import type { JsonObject } from "#protocol/json.ts";
import type { Workflow } from "#protocol/manifest.ts";
import { conform } from "#protocol/schema.ts";
import type { Built } from "#runtime/builds.ts";
import { digest } from "#system/digest.ts";
import { listItems } from "../resolve/listing.ts";
import { isBuild, scriptOf } from "../store/build.ts";
import { invalidSources } from "../store/ensure.ts";
import { compileWith, findItem } from "../store/one-run.ts";
import { caseMistake, type EvalCase } from "./cases.ts";
import { judgeOnce } from "./judging.ts";

export interface PlannedCase extends EvalCase, Built<Workflow> {
  /** `prompt` is a hash of what the reviewer is told, less the paths that differ from trial to trial. */
  reviewers: { address: string; prompt: string }[];
}

export async function planCases(root: string, cases: readonly EvalCase[]): Promise<PlannedCase[]> {
  const listed = listItems(root);
  const items = cases.map((evalCase) => {
    const item = findItem(listed, [evalCase.kind], evalCase.subject);
    if (typeof item === "string") throw caseMistake(evalCase, item);
    return item;
  });
  const build = await compileWith(root, [...new Set(items)], {});
  if (!isBuild(build)) throw invalidSources(build);

  return Promise.all(
    cases.map((evalCase) => {
      const { kind, subject } = evalCase;
      const built = scriptOf<Workflow>(build, ({ gates, workflows }) => (kind === "gate" ? gates : workflows), subject);
      return findReviewers(evalCase, built);
    }),
  );
}

/** Plays the case once with reviewers that find nothing. */
async function findReviewers(evalCase: EvalCase, built: Built<Workflow>): Promise<PlannedCase> {
  const { value, problems } = conform(built.workflow.inputs, evalCase.inputs, "inputs");
  if (problems.length > 0) throw caseMistake(evalCase, `The inputs do not fit: ${problems.join(" ")}`);
  const inputs = value as JsonObject;

  const calls: AgentEffect[] = [];
  const round = await judgeOnce(evalCase, built.source, {
    run: { id: "eval", dir: "/artifacts" },
    inputs,
    inspect: async (effect) => neutralResult(effect, Object.keys(evalCase.change)),
    async review(effect) {
      calls.push(effect);
      return { reply: { summary: "", findings: [] } };
    },
  });
  if (!round || calls.length === 0) {
    const { step, subject } = evalCase;
    const cause = round?.findings[0]?.problem ?? "Check that it has a `review`, and that its `if` and `paths` hold.";
    const problem = round
      ? `"${step}" calls no reviewer for this change. ${cause}`
      : `"${subject}" never judges at "${step}". Give the address of a \`review\` or \`gate\` step that these inputs reach.`;
    throw caseMistake(evalCase, problem);
  }
  const reviewers = calls.map(({ address, prompt, schema }) => ({
    address,
    prompt: digest(JSON.stringify([prompt, schema])),
  }));
  return { ...evalCase, ...built, inputs, reviewers };
}
