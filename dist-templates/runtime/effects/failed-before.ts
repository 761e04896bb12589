/**
 * Tells which failures of a check were there before the run. The command is tried on the earlier files only once it
 * has failed, and once in a run, so a run whose checks pass pays nothing. The answer never changes a verdict.
 */
import { statSync } from "node:fs";
import { join } from "node:path";
import type { CommandEffect, CommandResult, FailedBefore } from "#protocol/effects.ts";
import { parseJson } from "#protocol/json.ts";
import { digest } from "#system/digest.ts";
import { errnoOf, OpcError } from "#system/errors.ts";
import { namesIn, readText, readTextIfPresent, writeWhole } from "#system/files.ts";
import { failuresIn, isCredible, symptomsOf, type TrialSymptoms } from "#workspace/change/failures.ts";
import { isSafeToTry, withTrialCopy } from "#workspace/change/trial-copy.ts";
import { findEvidence } from "#workspace/evidence/index.ts";
import { snapshotOf } from "#workspace/git/snapshot.ts";
import type { Workspace } from "#workspace/git/store.ts";
import { runCommand } from "./command.ts";
import type { EffectContext } from "./context.ts";
import { workspaceOf } from "./places.ts";
import { Bases } from "./since.ts";

const MAX_LOG_BYTES = 8 * 1024 * 1024;
const MAX_NAMED = 10;

export async function runCheckCommand(effect: CommandEffect, context: EffectContext): Promise<CommandResult> {
  const result = await runCommand(effect, context);
  const applies =
    effect.compare && context.start?.from === "files" && isSafeToTry(effect.command, Boolean(effect.repeatable));
  if (!applies || !isPlainFailure(result)) return result;
  try {
    const failedBefore = await compareWithBase(effect, result, context);
    return failedBefore ? { ...result, failedBefore } : result;
  } catch (error) {
    context.signal.throwIfAborted();
    // The failure stands as it is where no copy can be made.
    if (error instanceof OpcError || errnoOf(error) !== undefined) return result;
    throw error;
  }
}

function isPlainFailure({ code, timedOut }: CommandResult): boolean {
  return code > 0 && code < 126 && !timedOut;
}

async function compareWithBase(
  effect: CommandEffect,
  result: CommandResult,
  context: EffectContext,
): Promise<FailedBefore | undefined> {
  const workspace = await workspaceOf(effect, context);
  const bases = new Bases(workspace, context, effect.tree !== undefined);
  const [base, now, project] = await Promise.all([bases.of("run"), snapshotOf(workspace), bases.project()]);
  const output = outputOf(result);
  const really = symptomsOf(output, workspace.folder);
  let before = new Set(really.failures);
  if (base !== now) {
    if (effect.gates?.some((gate) => findEvidence(context.root, gate, base)?.run)) return undefined;
    // A command that names the project by its path would work on the project's own files from a copy too.
    if (effect.command.includes(project.repository.top)) return undefined;
    const earlier = await tryOn(base, effect, project, context);
    if (!earlier.failures.some((key) => before.has(key))) return undefined;
    if (!(await isCredible(earlier, really, () => tryOn(now, effect, project, context)))) return undefined;
    before = new Set(earlier.failures);
  }
  const failures = [...failuresIn(output, [workspace.folder])];
  const old = failures.filter(([key]) => before.has(digest(key))).map(([, line]) => line);
  const added = failures.filter(([key]) => !before.has(digest(key))).map(([, line]) => line);
  return { old: shortened(old.filter(Boolean)), added: shortened(added) };
}

/** How the command fails in a copy of these files. */
async function tryOn(
  snapshot: string,
  effect: CommandEffect,
  project: Workspace,
  context: EffectContext,
): Promise<TrialSymptoms> {
  const name = digest(JSON.stringify([snapshot, effect.command, effect.env, effect.stdin, effect.cwd])).slice(0, 16);
  const file = join(context.folder, "trials", `${name}.json`);
  const known = parseJson(readTextIfPresent(file) ?? "") as TrialSymptoms | undefined;
  if (known?.failures) return known;

  const trial = { began: (context.start?.head?.time ?? 0) * 1000, signal: context.signal, env: effect.env };
  const symptoms = await withTrialCopy(project, snapshot, trial, async ({ tree, env, isComplete }) => {
    const there = { ...context, artifacts: join(context.folder, "trials", "artifacts") };
    const result = await runCommand({ ...effect, tree, env, ticket: `${effect.ticket}=trial` }, there);
    const shown = symptomsOf(outputOf(result), tree);
    return { ...shown, failures: isPlainFailure(result) ? shown.failures : [], isComplete };
  });
  writeWhole(file, JSON.stringify(symptoms));
  return symptoms;
}

/** From the whole log where that is not huge, as the result holds only its end. */
function outputOf({ code, log, stdout, stderr }: CommandResult): string {
  const files = log === undefined ? [] : statSync(log).isFile() ? [log] : namesIn(log).map((name) => join(log, name));
  const isWhole = files.length > 0 && files.every((file) => statSync(file).size <= MAX_LOG_BYTES);
  return `${isWhole ? files.map(readText).join("\n") : `${stdout}\n${stderr}`}\nexit ${code}`;
}

function shortened(lines: string[]): string[] {
  return lines.length > MAX_NAMED ? [...lines.slice(0, MAX_NAMED), `and ${lines.length - MAX_NAMED} more`] : lines;
}
