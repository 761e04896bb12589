/** The records of an install, in a host's hook folder. They say which files are opc's to replace and to remove. */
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
  /** The hash of each file as opc wrote it. */
  files: Record<string, string>;
  /** Of the files that a formatter may rewrite, a hash that survives it. A file with neither hash was edited. */
  reformatted?: Record<string, string>;
  /** The folders that opc made. */
  folders: string[];
  settings?: Undo;
}

/** All of a target's records together. */
export interface Installed {
  /** For each file, every hash that shows it to be opc's. */
  hashes: Map<string, string[]>;
  /** The files that git ignores. */
  local: Set<string>;
  folders: string[];
  settings?: Undo;
}

/** In the order in which they are read. A later one knows better. */
export function recordPaths({ hookFolder }: Target): Record<"earlier" | "committed" | "local" | "pending", string> {
  return {
    /** What opc 0.1.0 called the committed record. The next install or build replaces it. */
    earlier: `${hookFolder}/installed.json`,
    /** Of the committed files, so that any clone can refresh and uninstall them. */
    committed: `${hookFolder}/installed`,
    /** Of the files that git ignores, so that editing a flow changes nothing that is committed. */
    local: `${hookFolder}/installed.local`,
    /** Written before anything else and removed last, so that an install that is killed leaves nothing unrecorded. */
    pending: `${hookFolder}/installed.pending`,
  };
}

export function installedTargets(root: string): Target[] {
  return TARGETS.filter((target) => {
    const { committed, earlier } = recordPaths(target);
    return existsSync(join(root, committed)) || existsSync(join(root, earlier));
  });
}

/** Empty for a target that is not installed. */
export function readInstalled(root: string, target: Target): Installed | { problem: string } {
  const installed: Installed = { hashes: new Map(), local: new Set(), folders: [] };
  for (const path of Object.values(recordPaths(target))) {
    const text = readTextIfPresent(join(root, path));
    if (text === undefined) continue;
    const record = parseJson(text);
    if (isRecord(record) && Number(record.format) > INSTALL_FORMAT) {
      return { problem: `${path} was written by a newer opc. Upgrade the opc-flows package, then run \`opc build\`.` };
    }
    if (!isSound(record))
      return { problem: `${path} is damaged. Restore it from git, or delete it and install again.` };
    for (const [file, hash] of Object.entries(record.files)) {
      if (path === recordPaths(target).local) installed.local.add(file);
      const hashes = [...(installed.hashes.get(file) ?? []), hash, record.reformatted?.[file]];
      installed.hashes.set(
        file,
        hashes.filter((known) => known !== undefined),
      );
    }
    installed.folders.push(...record.folders);
    installed.settings = record.settings ?? installed.settings;
  }
  return installed;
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
