import { isDeepStrictEqual } from "node:util";
import { standsFor } from "#hosts/scripted/answer-book.ts";
import type { Expectations } from "#hosts/scripted/scenario.ts";
import { withoutItems } from "#protocol/address.ts";
import type { Json } from "#protocol/json.ts";
import type { Outline } from "#protocol/manifest.ts";
import { didYouMean } from "#protocol/suggest.ts";
import { allVisits, openFindings } from "#protocol/trace.ts";
import type { Played } from "./play.ts";

export interface Mismatch {
  /** The keys that lead to what was written in the scenario. */
  at: (string | number)[];
  message: string;
  expected?: Json;
  actual?: Json;
}

function pathOf({ trace }: Played): string[] {
  return allVisits(trace.visits).map(({ address }) => address);
}

/** Unless a scenario says how its run ends, or where it waits, the run must be done. */
export function mismatches(played: Played, expect: Expectations = {}): Mismatch[] {
  const waits = Object.keys(expect.waiting ?? {}).length > 0;
  const stated = { ...expect, status: expect.status ?? (waits ? "waiting" : "done") };
  return [...ending(played, stated), ...calls(played, stated), ...texts(played, stated), ...unasked(played)];
}

function* differ(at: string[], message: string, expected: Json | undefined, actual: Json): Iterable<Mismatch> {
  if (expected === undefined || isDeepStrictEqual(expected, actual)) return;
  yield { at: ["expect", ...at], message, expected, actual };
}

function* ending(played: Played, { status, path, result, waiting }: Expectations): Iterable<Mismatch> {
  const waits = played.waiting.map(({ address, reason }) => ` It waits at "${address}": ${reason}`).join("");
  yield* differ(["status"], `The run ended another way.${waits}`, status, played.status);
  yield* differ(["path"], "The run took another path.", path, pathOf(played));
  // A real run's result is stored as JSON, which drops undefined values, so do the same here.
  yield* differ(["result"], "The result differs.", result, JSON.parse(JSON.stringify(played.result ?? null)));

  const kinds = Object.fromEntries(played.waiting.map(({ address, kind }) => [address, kind]));
  const actual = typeof waiting === "string" ? Object.keys(kinds).join(", ") || null : kinds;
  yield* differ(["waiting"], "The run does not wait as expected.", waiting, actual);
}

function* calls(played: Played, expect: Expectations): Iterable<Mismatch> {
  for (const [written, expected] of Object.entries(expect.calls ?? {})) {
    // A group, a sub-flow or a gate is never asked itself, so "never" has to hold for all that is inside it.
    const depth = expected === 0 ? written.split("/").length : undefined;
    const actual = played.calls.filter(({ address }) => {
      const reached = address.split("/", depth).join("/");
      // A step's checkpoint is asked before the step, so it does not count as a call of it.
      return standsFor(written, reached) && address !== `${reached}/checkpoint`;
    }).length;
    yield* differ(["calls", written], `"${written}" was called another number of times.`, expected, actual);
    const message = expected === 0 && unknownStep(played.outline, written);
    if (message) yield { at: ["expect", "calls", written], message };
  }
}

/** What is asked beside the steps of a list: an approval, a worktree's set-up, a strategist, an extension's context. */
const BESIDE_STEPS = /^(checkpoint|setup|strategist|uses\/[^/]+|[^/]+\/context)$/;

/** Says so if an address names a step that is not there. What is inside a check is not in the outline. */
function unknownStep({ main, flows }: Outline, address: string): string | undefined {
  const ids = withoutItems(address).split("/");
  let steps = flows[main];
  for (const [depth, id] of ids.entries()) {
    if (!steps || (depth > 0 && BESIDE_STEPS.test(ids.slice(depth).join("/")))) break;
    const known = steps.map((step) => step.id);
    const step = steps[known.indexOf(id)];
    if (!step)
      return `There is no step "${id}" to be called. ${didYouMean(id, known) ?? `The steps there are: ${known.join(", ")}.`}`;
    steps = step.steps ?? flows[step.calls ?? ""];
  }
  return undefined;
}

function* texts(played: Played, expect: Expectations): Iterable<Mismatch> {
  function* missing(at: string[], message: string, wanted: string | string[], actual: string[]): Iterable<Mismatch> {
    for (const expected of [wanted].flat().map(String)) {
      if (!actual.some((text) => text.includes(expected))) yield { at: ["expect", ...at], message, expected, actual };
    }
  }
  for (const [written, wanted] of Object.entries(expect.prompts ?? {})) {
    const prompts = played.calls.flatMap(({ address, prompt }) =>
      prompt && standsFor(written, address) ? [prompt] : [],
    );
    yield* missing(["prompts", written], `No prompt at "${written}" contains this text.`, wanted, prompts);
  }
  const problems = openFindings(played.trace).map(({ problem }) => problem);
  yield* missing(["findings"], "No open finding contains this text.", expect.findings ?? [], problems);
}

function* unasked({ unused, calls }: Played): Iterable<Mismatch> {
  const asked = new Set(calls.map(({ address }) => address));
  for (const { section, address } of unused) {
    const hint = didYouMean(address, asked) ?? `The run asked at: ${[...asked].join(", ") || "no address"}.`;
    const message =
      section === "halts" ? `The run never halted at "${address}".` : `"${address}" was never asked. ${hint}`;
    yield { at: [section, address], message };
  }
}
