/** A run's folder: making it whole, and reading back what it was started with. */

import { randomInt } from "node:crypto";
import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { jsonFile } from "#protocol/json.ts";
import type { Workflow } from "#protocol/manifest.ts";
import { digest } from "#system/digest.ts";
import { OpcError } from "#system/errors.ts";
import { appendFlushed, flushFolder, namesIn, readTextIfPresent } from "#system/files.ts";
import { RUN_ID_PATTERN, RUNS_FOLDER } from "#system/project.ts";
import { type EntryBody, JOURNAL_FORMAT, type Opened } from "../journal/entries.ts";
import { damagedRun, JOURNAL_FILE, journalLines } from "../journal/journal.ts";

export const ARTIFACTS_FOLDER = "artifacts";
export const ARCHIVE_FOLDER = `${RUNS_FOLDER}/.archive`;
export const SCRIPT_FILE = "script.js";
export const SETTINGS_FILE = "workflow.json";
const RUN_ID = new RegExp(`^${RUN_ID_PATTERN}$`);

/** `20260131-142501-k3x9a`: the time in UTC, then its milliseconds and three random characters. */
export function newRunId(now = new Date()): string {
  const time = now.toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");
  const digits = (value: number, width: number): string => value.toString(36).padStart(width, "0");
  return `${time}-${digits(now.getUTCMilliseconds(), 2)}${digits(randomInt(36 ** 3), 3)}`;
}

export function runFolder(root: string, id: string): string {
  if (!RUN_ID.test(id)) throw new OpcError("unknown-run", `"${id}" is not a run id.`);
  return join(root, RUNS_FOLDER, id);
}

/** Where a run is, among the others or in the archive. */
export function findRunFolder(root: string, id: string): string | undefined {
  return RUN_ID.test(id) ? [runFolder(root, id), join(root, ARCHIVE_FOLDER, id)].find(existsSync) : undefined;
}

export function runExists(root: string, id: string): boolean {
  return findRunFolder(root, id) !== undefined;
}

/** Oldest first. */
export function runIds(root: string): string[] {
  return namesIn(join(root, RUNS_FOLDER)).filter((name) => RUN_ID.test(name));
}

export interface KeptScript {
  workflow: Workflow;
  source: string;
}

export type Opening = Pick<
  Opened,
  "run" | "inputs" | "base" | "start" | "notices" | "accepted" | "actor" | "subject" | "worktree" | "given"
>;

/** The folder is filled under another name, so a crash leaves either a whole run or none. `first` may add files. */
export function createRunFolder(
  root: string,
  { workflow, source }: KeptScript,
  facts: Opening,
  first: (draft: string) => EntryBody[],
): void {
  const settings = jsonFile(workflow);
  const hashes = { script: digest(source), settings: digest(settings) };
  const opened: Opened = { type: "opened", format: JOURNAL_FORMAT, name: workflow.name, ...facts, ...hashes };
  const draft = join(root, RUNS_FOLDER, `.new-${newRunId()}`);
  try {
    mkdirSync(join(draft, ARTIFACTS_FOLDER), { recursive: true });
    appendFlushed(join(draft, SCRIPT_FILE), source);
    appendFlushed(join(draft, SETTINGS_FILE), settings);
    appendFlushed(join(draft, JOURNAL_FILE), journalLines(runFolder(root, facts.run), [opened, ...first(draft)]));
    flushFolder(draft);
    renameSync(draft, runFolder(root, facts.run));
    flushFolder(join(root, RUNS_FOLDER));
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

export function readKept(folder: string, opened: Opened): KeptScript {
  const read = (name: string, hash: string): string => {
    const text = readTextIfPresent(join(folder, name));
    if (text !== undefined && digest(text) === hash) return text;
    throw damagedRun(opened.run, `${name} ${text === undefined ? "is missing" : "was changed after the run began"}`);
  };
  return {
    source: read(SCRIPT_FILE, opened.script),
    workflow: JSON.parse(read(SETTINGS_FILE, opened.settings)) as Workflow,
  };
}
