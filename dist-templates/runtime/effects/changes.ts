/** The effects that look at what changed. */

import { existsSync, readFileSync, statSync } from "node:fs";
import { relative, resolve } from "node:path";
import type { ChangeEffect, ChangeResult, EditsEffect, LocateEffect, RuntimeResults } from "#protocol/effects.ts";
import { splitLocation } from "#protocol/findings.ts";
import { globMatcher } from "#protocol/globs.ts";
import { MAX_LISTED_FILES } from "#protocol/limits.ts";
import { writeWhole } from "#system/files.ts";
import { compare, type Difference, patchOf, unstored } from "#workspace/git/diff.ts";
import { snapshotOf } from "#workspace/git/snapshot.ts";
import type { Workspace } from "#workspace/git/store.ts";
import type { EffectContext } from "./context.ts";
import { fileFor, snapshotSince } from "./places.ts";

export async function describeChange(
  effect: ChangeEffect,
  workspace: Workspace,
  context: EffectContext,
): Promise<ChangeResult> {
  const [from, snapshot] = await Promise.all([snapshotSince(effect.since, context), snapshotOf(workspace)]);
  const differences = await compare(workspace, from, snapshot);
  const result = {
    snapshot,
    files: differences.slice(0, MAX_LISTED_FILES).map(({ path, status }) => ({ path, status })),
    total: differences.length,
    touched: effect.globs.map(globMatcher).map((matches) => differences.some(({ path }) => matches(path))),
  };
  if (!effect.patch || differences.length === 0) return result;

  const without = await unstored(workspace, differences);
  const notes = without.map(
    ({ path, status }) => `Not shown, as opc holds no copy: ${JSON.stringify(path)} (${status})\n`,
  );
  const text = await patchOf(workspace, { from, to: snapshot, without, options: ["--find-renames"] });
  const patch = `${fileFor(effect, context, "changes")}.diff`;
  writeWhole(patch, Buffer.concat([Buffer.from(notes.join("")), text]));
  return { ...result, patch };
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
  const absent = effect.locations.filter((location) => !isPlace(folder, location));
  if (absent.length === 0) return { missing: [] };
  const [from, now] = await Promise.all([snapshotSince(effect.since, context), snapshotOf(workspace)]);
  const deleted = new Set((await compare(workspace, from, now)).flatMap(({ path, after }) => (after ? [] : [path])));
  const wasDeleted = (path: string): boolean => deleted.has(relative(folder, resolve(folder, path)));
  return { missing: absent.filter((location) => !wasDeleted(location) && !wasDeleted(splitLocation(location).path)) };
}

function isPlace(folder: string, location: string): boolean {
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
