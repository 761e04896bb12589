/**
 * Tells which failures of a check were there before the run. The command is tried on the earlier files only once it
 * has failed, and once in a run, so a run whose checks pass pays nothing. The answer never changes a verdict.
 */
import { statSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { CommandEffect, CommandResult, FailedBefore } from "#protocol/effects.ts";
import { parseJson } from "#protocol/json.ts";
import { digest } from "#system/digest.ts";
import { errnoOf, OpcError } from "#system/errors.ts";
import { namesIn, readText, readTextIfPresent, writeWhole } from "#system/files.ts";
import { failuresIn } from "#workspace/change/failures.ts";
import { withTrialCopy } from "#workspace/change/trial-copy.ts";
import { findEvidence } from "#workspace/evidence/index.ts";
import { snapshotOf } from "#workspace/git/snapshot.ts";
import type { Workspace } from "#workspace/git/store.ts";
import { runCommand } from "./command.ts";
import type { EffectContext } from "./context.ts";
import { workspaceOf } from "./places.ts";
import { Bases } from "./since.ts";

const MAX_LOG_BYTES = 8 * 1024 * 1024;
const MAX_NAMED = 10;
/** A copy shares the installed packages, which such a command would point at the copy. */
const INSTALLS = /\b(install|sync|develop|npm ci)\b/;
const TEST_RUNNER =
  /^(npm|pnpm|yarn|bun|deno|go|cargo|make|just|dotnet|mix|swift|mvn|gradle|\.\/gradlew) (run )?test( |$)|^node --test|^(\S+ ((run|exec|-m) )?)?(\S*\/)?(pytest|unittest|vitest|jest|mocha|rspec|phpunit)( |$)/;

export async function runCheckCommand(effect: CommandEffect, context: EffectContext): Promise<CommandResult> {
  const result = await runCommand(effect, context);
  const applies = effect.compare && context.start?.from === "files" && isSafeToTry(effect);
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

/** A gate's commands only check. A `run` step may deploy or push, so it must be nothing but a call of a test runner. */
function isSafeToTry({ command, repeatable }: CommandEffect): boolean {
  if (INSTALLS.test(command)) return false;
  return repeatable || (TEST_RUNNER.test(command.trim()) && !/[;&|\n`]|\$\(/.test(command.trim()));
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
  const failures = failuresOf(result, workspace.folder);
  let before = new Set(failures.keys());
  if (base !== now) {
    if (effect.gates?.some((gate) => findEvidence(context.root, gate, base)?.run)) return undefined;
    before = new Set(await failuresOn(base, effect, project, context));
  }
  const old = [...failures].filter(([key]) => before.has(key)).map(([, line]) => line);
  if (old.length === 0) return undefined;

  // More failed there than here. Either the run fixed some, or a copy lacks what the command needs.
  if (before.size > old.length && (await failuresOn(now, effect, project, context)).some((key) => !failures.has(key))) {
    return undefined;
  }
  const added = [...failures].filter(([key]) => !before.has(key)).map(([, line]) => line);
  return { old: shortened(old.filter(Boolean)), added: shortened(added) };
}

/** The keys of what fails in a copy of these files. */
async function failuresOn(
  snapshot: string,
  effect: CommandEffect,
  project: Workspace,
  context: EffectContext,
): Promise<string[]> {
  const name = digest(JSON.stringify([snapshot, effect.command, effect.env, effect.stdin, effect.cwd])).slice(0, 16);
  const file = join(context.folder, "trials", `${name}.json`);
  const known = parseJson(readTextIfPresent(file) ?? "");
  if (Array.isArray(known)) return known.map(String);

  const keys = await withTrialCopy(project, snapshot, async (tree) => {
    // An editable Python install leads to the project's own sources, unless the copy's come first.
    const PYTHONPATH = [join(tree, "src"), tree, process.env.PYTHONPATH].filter(Boolean).join(delimiter);
    const trial = {
      ...effect,
      tree,
      ticket: `${effect.ticket}=trial`,
      env: { PYTHONPATH, UV_NO_SYNC: "1", ...effect.env },
    };
    const result = await runCommand(trial, { ...context, artifacts: join(context.folder, "trials", "artifacts") });
    return isPlainFailure(result) ? [...failuresOf(result, tree).keys()] : [];
  });
  writeWhole(file, JSON.stringify(keys));
  return keys;
}

/** From the whole log where that is not huge, as the result holds only its end. */
function failuresOf({ code, log, stdout, stderr }: CommandResult, folder: string): Map<string, string> {
  const files = log === undefined ? [] : statSync(log).isFile() ? [log] : namesIn(log).map((name) => join(log, name));
  const isWhole = files.length > 0 && files.every((file) => statSync(file).size <= MAX_LOG_BYTES);
  const output = isWhole ? files.map(readText).join("\n") : `${stdout}\n${stderr}`;
  return new Map([...failuresIn(`${output}\nexit ${code}`, [folder])].map(([key, line]) => [digest(key), line]));
}

function shortened(lines: string[]): string[] {
  return lines.length > MAX_NAMED ? [...lines.slice(0, MAX_NAMED), `and ${lines.length - MAX_NAMED} more`] : lines;
}
