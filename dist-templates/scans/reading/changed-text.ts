/** The text files of a change, with renames followed. */
import { isUtf8 } from "node:buffer";
import { closeSync, openSync, readFileSync, readSync } from "node:fs";
import { sum } from "#system/amounts.ts";
import { OpcError } from "#system/errors.ts";
import { compare, type Difference, isBinary, isRegular, patchOf, readContents, unstored } from "#workspace/git/diff.ts";
import { look } from "#workspace/git/disk.ts";
import { onDisk } from "#workspace/git/run.ts";
import { LARGE_FILE_BYTES } from "#workspace/git/survey.ts";
import type { Change } from "../scan.ts";
import { languageOf } from "./code.ts";

export interface ChangedText {
  /** For a deleted file, where it was. */
  path: string;
  oldPath: string;
  /** Each is empty where there is no such text file. */
  before: string;
  after: string;
  /** Whether the change wrote this line of `after`. Lines count from 1. */
  isAdded(line: number): boolean;
}

const MAX_TEXT_MEGABYTES = 100;
const MAX_KEPT_BYTES = 4 * 1024 * 1024;

interface Diff {
  key: string;
  differences: Difference[];
  lines?: LineChanges;
  /** By id. Only what a small change has read is kept. */
  contents: Map<string, Buffer>;
}

/** The scans of a gate all read one change, and snapshots never change, so git is asked once. */
let latest: Diff | undefined;

async function diffOf({ workspace, from, to }: Change): Promise<Diff> {
  const key = `${workspace.folder}\0${from}\0${to}`;
  const diff =
    latest?.key === key ? latest : { key, differences: await compare(workspace, from, to), contents: new Map() };
  latest = diff;
  return diff;
}

async function contentsOf({ workspace }: Change, diff: Diff, ids: string[]): Promise<Map<string, Buffer>> {
  const kept = diff.contents;
  const unread = ids.filter((id) => !kept.has(id));
  const contents = new Map([...kept, ...(await readContents(workspace, unread))]);
  if (sum([...contents.values()].map(({ length }) => length)) <= MAX_KEPT_BYTES) diff.contents = contents;
  return contents;
}

export async function changedText(change: Change, wanted: (path: string) => boolean): Promise<ChangedText[]> {
  const { workspace } = change;
  const diff = await diffOf(change);
  const { differences } = diff;
  const unread = (path: string): void => {
    if (languageOf(path)) change.notice(`${path} is not UTF-8 text, so the scans could not read it.`);
  };
  const files = differences.filter((file) => {
    if (!wanted(file.path)) return false;
    const skipped = isLargeBinary(workspace.folder, file);
    if (skipped) unread(file.path);
    return !skipped;
  });
  if (files.length === 0) return [];
  const [changes, contents] = await Promise.all([
    diff.lines ?? lineChanges(change, differences),
    contentsOf(
      change,
      diff,
      files.flatMap(({ before, after }) => [before, after].filter(isRegular).map(({ id }) => id)),
    ),
  ]);

  diff.lines = changes;
  const { renamed, added } = changes;

  const byName = new Map(files.map((file) => [file.name, file]));
  const moved = new Set(files.flatMap(({ name }) => renamed.get(name) ?? []));
  return files
    .filter(({ name }) => !moved.has(name))
    .map((file) => {
      const old = byName.get(renamed.get(file.name) ?? file.name) ?? file;
      const before = old.before && contents.get(old.before.id);
      // A large untracked file is only on disk.
      const after = isRegular(file.after)
        ? (contents.get(file.after.id) ?? readFileSync(onDisk(workspace.folder, file.name)))
        : undefined;
      const lines = old.before?.id === file.after?.id ? new Set() : added.get(`${old.before?.id}..${file.after?.id}`);
      const oldText = (before && textOf(old.path, before)) ?? "";
      const text = after ? textOf(file.path, after) : "";
      if (text === undefined) unread(file.path);
      const isAdded = lines ? (line: number): boolean => lines.has(line) : unseenLines(oldText, text ?? "");
      return { path: file.path, oldPath: old.path, before: oldText, after: text ?? "", isAdded };
    });
}

/** Nothing for a binary file. Git takes one NUL byte as the sign of one, but compilers read on, and so do the scans. */
function textOf(path: string, content: Buffer): string | undefined {
  const isText = !isBinary(content) || isUtf8(content) || isSourceWithFewNuls(path, content);
  return isText ? new TextDecoder().decode(content).replaceAll("\0", " ") : undefined;
}

function isSourceWithFewNuls(path: string, content: Buffer): boolean {
  const start = content.subarray(0, 8000);
  return languageOf(path) !== undefined && start.filter((byte) => byte === 0).length * 10 < start.length;
}

/** Stands in for a diff where git gives none: for a new file, and for one that it takes as binary. */
function unseenLines(before: string, after: string): (line: number) => boolean {
  if (before === "") return () => true;
  const known = new Set(before.split(/\r?\n/));
  const lines = after.split(/\r?\n/);
  return (line) => !known.has(lines[line - 1] ?? "");
}

/** Sniffs the first bytes, so that a large binary file is not read. Text that is too large is refused, never passed over. */
function isLargeBinary(folder: string, { name, path, after }: Difference): boolean {
  const size = isRegular(after) ? (look(folder, name)?.size ?? 0) : 0;
  if (size <= LARGE_FILE_BYTES) return false;
  const start = Buffer.alloc(8000);
  const descriptor = openSync(onDisk(folder, name), "r");
  readSync(descriptor, start);
  closeSync(descriptor);
  if (isBinary(start) && !isSourceWithFewNuls(path, start)) return true;
  if (size <= MAX_TEXT_MEGABYTES * 1024 * 1024) return false;
  const hint = "Have git ignore it, or list it under the scan's `ignore`.";
  throw new OpcError("scan", `${path} is over ${MAX_TEXT_MEGABYTES} MB of text, too much to scan. ${hint}`);
}

interface LineChanges {
  /** Old names by new. */
  renamed: Map<string, string>;
  /** Line numbers by `BEFORE..AFTER` content ids, which spares us the quoting of names in a patch. */
  added: Map<string, Set<number>>;
}

async function lineChanges({ workspace, from, to }: Change, differences: Difference[]): Promise<LineChanges> {
  const options = ["--raw", "-z", "--find-renames", "--diff-filter=MR", "--unified=0", "--full-index"];
  const patch = await patchOf(workspace, { from, to, without: await unstored(workspace, differences), options });
  const output = patch.toString("latin1");
  const split = output.indexOf("\0\0") + 1;
  const renames = output.slice(0, split).matchAll(/:\d+ \d+ \w+ \w+ (?:R\d+\0([^\0]+)|\w)\0([^\0]+)\0/g);
  const renamed = new Map([...renames].flatMap(([, old, name = ""]) => (old ? [[name, old] as const] : [])));

  const added = new Map<string, Set<number>>();
  let pair = "";
  for (const [, ids, start, length = 1] of output
    .slice(split)
    .matchAll(/\n(?:index (\w+\.\.\w+)|@@ \S+ \+(\d+)(?:,(\d+))? @@)/g)) {
    if (ids) pair = ids;
    else {
      const lines = added.get(pair) ?? new Set();
      for (let line = Number(start); line < Number(start) + Number(length); line++) lines.add(line);
      added.set(pair, lines);
    }
  }
  return { renamed, added };
}
