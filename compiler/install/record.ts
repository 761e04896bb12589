import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { isRecord, parseJson } from "#protocol/json.ts";
import { readTextIfPresent } from "#system/files.ts";
import type { Undo } from "./hook-settings.ts";
import { TARGETS, type Target } from "./targets.ts";

export const INSTALL_FORMAT = 1;

/** What an install did. Paths are from the project root, with `/`. */
export interface InstallRecord {
  format: number;
  /** The hash of each file as opc wrote it. A file with another hash was edited. */
  files: Record<string, string>;
  /** The folders that opc made. */
  folders: string[];
  settings?: Undo;
}

export function installedTargets(root: string): Target[] {
  return TARGETS.filter((target) => existsSync(join(root, target.record)));
}

/** A target that is not installed has an empty record. */
export function readRecord(root: string, target: Target): InstallRecord | { problem: string } {
  const text = readTextIfPresent(join(root, target.record));
  if (text === undefined) return { format: INSTALL_FORMAT, files: {}, folders: [] };
  const record = parseJson(text);
  if (isRecord(record) && Number(record.format) > INSTALL_FORMAT) {
    return { problem: `${target.record} was written by a newer opc. Upgrade the opc-flows package.` };
  }
  if (isSound(record)) return record;
  return { problem: `${target.record} is damaged. Restore it from git, or delete it and install again.` };
}

/** Uninstalling deletes what a record names, so it may name nothing outside the project. */
function isSound(record: unknown): record is InstallRecord {
  if (!isRecord(record) || !isRecord(record.files) || !Array.isArray(record.folders)) return false;
  const { settings = { empty: {}, added: [] } } = record;
  if (!isRecord(settings) || !isRecord(settings.empty) || !Array.isArray(settings.added)) return false;
  const inside = (path: unknown): boolean =>
    typeof path === "string" && !isAbsolute(path) && !path.split(/[\\/]/).includes("..");
  return [...Object.keys(record.files), ...record.folders].every(inside);
}
