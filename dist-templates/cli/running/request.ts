/** From a command line to a built workflow and its checked inputs. Nothing of a run is written here. */

import type { JsonObject } from "#protocol/json.ts";
import type { Workflow } from "#protocol/manifest.ts";
import type { GivenAnswer } from "#protocol/steering.ts";
import type { Builds, Built } from "#runtime/builds.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { readInputs, splitPair } from "#system/inputs.ts";
import { plain } from "#system/terminal.ts";
import { matchingRunbooks } from "./match.ts";
import { withoutExtensions } from "./without.ts";

export interface InputOptions {
  input?: string[];
  inputs?: string;
  var?: string[];
  base?: string;
}

export interface RequestOptions extends InputOptions {
  match?: string;
  subject?: string;
  worktree?: boolean;
  without?: string[];
  given?: string[];
}

type Request = Built<Workflow> &
  Pick<RequestOptions, "base" | "subject" | "worktree"> & {
    inputs: JsonObject;
    given?: GivenAnswer[];
    program: string;
  };

export function varsOf(options: InputOptions): Record<string, string> {
  return Object.fromEntries((options.var ?? []).map((pair) => splitPair(pair, "--var")));
}

export async function flowRequest(
  builds: Builds,
  root: string,
  [name, ...words]: (string | undefined)[],
  options: RequestOptions,
  defaults?: JsonObject,
): Promise<Request> {
  const { match, base, subject, worktree } = options;
  if (match !== undefined && name !== undefined) {
    throw new OpcError(
      "usage",
      "Give a name or --match, not both. Put the whole request in quotes after --match.",
      EXIT.usage,
    );
  }
  const built = await builds.workflow(root, name ?? (await matchedName(builds, root, match)), varsOf(options));
  const workflow = withoutExtensions(built.workflow, options.without);
  const typed = words.length > 0 ? words.join(" ") : undefined;
  // A request that picked a flow with nowhere to put it has still done its job.
  const text = typed ?? (built.workflow.textInput === undefined ? undefined : match);
  const inputs = await readInputs(built.workflow, { text, pairs: options.input, file: options.inputs, defaults });
  const given = options.given && (await (await import("./given.ts")).readGiven(built.workflow, options.given));
  return { ...built, workflow, inputs, given, base, subject, worktree, program: builds.program };
}

export async function gateRequest(builds: Builds, root: string, name: string, options: InputOptions): Promise<Request> {
  const built = await builds.gate(root, name, varsOf(options));
  const inputs = await readInputs(built.workflow, { pairs: options.input, file: options.inputs });
  return { ...built, inputs, base: options.base, program: builds.program };
}

async function matchedName(builds: Builds, root: string, request: string | undefined): Promise<string> {
  const { fallback, workflows } = await builds.manifest(root);
  const known = `Built here: ${Object.keys(workflows).join(", ") || "nothing yet"}.`;
  if (request === undefined)
    throw new OpcError("usage", `Name a flow or runbook, or give --match TEXT. ${known}`, EXIT.usage);
  const [best] = await matchingRunbooks(builds, root, request);
  const name = best?.runbook ?? fallback;
  if (name === undefined) {
    const message = `No runbook matches that request, and opc.yaml names no \`fallback\`. Name a flow instead. ${known}`;
    throw new OpcError("no-match", message, EXIT.usage);
  }
  process.stderr.write(
    plain(
      best
        ? `Runbook ${name} fits best (score ${best.score}).\n`
        : `No runbook matches, so ${name} runs as the fallback.\n`,
    ),
  );
  return name;
}
