/** The effects that look at what changed. */

import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type {
  ChangeEffect,
  ChangeResult,
  EditsEffect,
  LocateEffect,
  RuntimeResults,
  SnapshotEffect,
} from "#protocol/effects.ts";
import { splitLocation } from "#protocol/findings.ts";
import { globMatcher } from "#protocol/globs.ts";
import { MAX_CHANGE_FILES, MAX_LISTED_FILES } from "#protocol/limits.ts";
import { slashed } from "#system/slashed.ts";
import { readHead } from "#workspace/change/head.ts";
import { countLines } from "#workspace/change/line-count.ts";
import { generatedAmong, writeReviewDiff } from "#workspace/change/review-diff.ts";
import { compare, type Difference } from "#workspace/git/diff.ts";
import { snapshotOf } from "#workspace/git/snapshot.ts";
import type { Workspace } from "#workspace/git/store.ts";
import type { EffectContext } from "./context.ts";
import { noteFilesBeside } from "./evidence.ts";
import { fileFor } from "./places.ts";
import { Bases } from "./since.ts";

export async function describeChange(
  effect: ChangeEffect,
  workspace: Workspace,
  context: EffectContext,
): Promise<ChangeResult> {
  const bases = new Bases(workspace, context, effect.tree !== undefined);
  const [from, snapshot] = await Promise.all([bases.of(effect.since), snapshotOf(workspace)]);
  const differences = await compare(workspace, from, snapshot);
  const listed = differences.length > MAX_LISTED_FILES ? await generatedLast(workspace, differences) : differences;
  const result = {
    snapshot,
    files: listed.slice(0, MAX_LISTED_FILES).map(({ path, status }) => ({ path, status })),
    total: differences.length,
    touched: effect.globs.map(globMatcher).map((matches) => differences.some(({ path }) => matches(path))),
    ...(bases.notices.size > 0 && { runNotices: [...bases.notices] }),
  };
  if (effect.listPaths) {
    const paths = differences.length <= MAX_CHANGE_FILES ? differences.map(({ path }) => path) : undefined;
    return { ...result, files: [], paths, lines: await countLines(workspace, { from, to: snapshot }, differences) };
  }
  if (!effect.patch) await noteFilesBeside(workspace, snapshot, context);
  if (!effect.patch || differences.length === 0) return result;

  // Where all of it has passed, someone has asked for a second look.
  const afterPasses = await bases.afterPasses(effect.since, effect.gates);
  const shownFrom = afterPasses === snapshot ? from : afterPasses;
  const notes = shownFrom === from ? [] : [PASSED_BEFORE];
  const stem = fileFor(effect, context, "changes");
  return { ...result, patch: await writeReviewDiff(workspace, { from: shownFrom, to: snapshot, stem, notes }) };
}

const PASSED_BEFORE = "Earlier commits of this branch have passed this review. Below is only what has changed since.";

async function generatedLast(workspace: Workspace, differences: Difference[]): Promise<Difference[]> {
  const generated = await generatedAmong(workspace, differences);
  return differences.toSorted((a, b) => Number(generated.has(a.name)) - Number(generated.has(b.name)));
}

/** A snapshot of the project that may become a base also says where HEAD stood, so that it can follow HEAD. */
export async function describeFiles(effect: SnapshotEffect, workspace: Workspace): Promise<RuntimeResults["snapshot"]> {
  const wantsHead = effect.asBase && effect.tree === undefined;
  const [snapshot, head] = await Promise.all([snapshotOf(workspace), wantsHead ? readHead(workspace) : undefined]);
  return head ? { snapshot, head } : { snapshot };
}

export async function describeEdits(effect: EditsEffect, workspace: Workspace): Promise<RuntimeResults["edits"]> {
  const snapshot = await snapshotOf(workspace);
  const differences = await compare(workspace, effect.snapshot, snapshot);
  const list = (wanted: (difference: Difference) => boolean): string[] =>
    differences
      .filter(wanted)
      .slice(0, MAX_LISTED_FILES)
      .map(({ path }) => path);
  return {
    snapshot,
    changed: list(({ status }) => status !== "added"),
    added: list(({ status }) => status === "added"),
  };
}

export async function locate(
  effect: LocateEffect,
  workspace: Workspace,
  context: EffectContext,
): Promise<RuntimeResults["locate"]> {
  const { folder } = workspace;
  const absent = effect.locations.filter((location) => !locationExists(folder, location));
  if (absent.length === 0) return { missing: [] };
  const bases = new Bases(workspace, context, effect.tree !== undefined);
  const [from, now] = await Promise.all([bases.of(effect.since), snapshotOf(workspace)]);
  const deleted = new Set((await compare(workspace, from, now)).flatMap(({ path, after }) => (after ? [] : [path])));
  const wasDeleted = (path: string): boolean => deleted.has(slashed(folder, resolve(folder, path)));
  return { missing: absent.filter((location) => !wasDeleted(location) && !wasDeleted(splitLocation(location).path)) };
}

function locationExists(folder: string, location: string): boolean {
  if (location.trim() === "") return false;
  if (existsSync(resolve(folder, location))) return true;
  const { path, line = 0 } = splitLocation(location);
  const file = resolve(folder, path);
  if (line === 0 || !existsSync(file) || !statSync(file).isFile()) return false;
  const content = readFileSync(file);
  let start = 0;
  for (let passed = 1; passed < line; passed++) {
    start = content.indexOf("\n", start) + 1;
    if (start === 0 || start === content.length) return false;
  }
  return true;
}
