/** A run's change for people to read: bounded, redacted, and kept with the run, as its snapshots are freed later. */
import { statSync } from "node:fs";
import { join } from "node:path";
import type { ChangedFile } from "#protocol/effects.ts";
import { parseJson } from "#protocol/json.ts";
import { redact, secretValues } from "#protocol/redact.ts";
import { readTextIfPresent, writeWhole } from "#system/files.ts";
import { compare, patchOf, unstored } from "../git/diff.ts";
import { openWorkspace } from "../git/store.ts";
import { generatedAmong } from "./review-diff.ts";

export interface Snapshots {
  from: string;
  to: string;
}

export interface FileDiff extends ChangedFile {
  added?: number;
  removed?: number;
  /** From its first `@@`, or what git says in place of that. Absent if it is too long, or opc holds no copy. */
  text?: string;
}

export interface RunDiff {
  /** The first `MOST_FILES` of `total`, lock files and generated files last. */
  files: FileDiff[];
  total: number;
}

interface RunPlace {
  tree: string;
  folder: string;
  secrets: string[];
}

const MOST_FILES = 300;
const LONGEST_DIFF = 100_000;
const ALL_DIFFS = 1_000_000;

const fileOf = ({ folder }: RunPlace, { from, to }: Snapshots): string =>
  join(folder, "changes", `${from.slice(0, 12)}-${to.slice(0, 12)}.json`);

export async function keepRunDiff(run: RunPlace, snapshots: Snapshots): Promise<void> {
  if (snapshots.from !== snapshots.to)
    writeWhole(fileOf(run, snapshots), JSON.stringify(await runDiff(run, snapshots)));
}

export async function runDiff(run: RunPlace, { from, to }: Snapshots): Promise<RunDiff> {
  if (from === to) return { files: [], total: 0 };
  const kept = parseJson(readTextIfPresent(fileOf(run, { from, to })) ?? "") as RunDiff | undefined;
  if (Array.isArray(kept?.files)) return kept;

  // Opening the store would make a worktree that is gone anew.
  statSync(run.tree);
  const workspace = await openWorkspace(run.tree);
  const all = await compare(workspace, from, to);
  const generated = await generatedAmong(workspace, all);
  const listed = all.toSorted((a, b) => +generated.has(a.name) - +generated.has(b.name)).slice(0, MOST_FILES);
  const missing = new Set(await unstored(workspace, listed));
  const only = listed.filter((file) => !missing.has(file));
  const request = { from, to, without: [], only, options: ["--no-renames"] };
  const sections = sectionsByName(only.length > 0 ? (await patchOf(workspace, request)).toString("latin1") : "");

  const secrets = [...run.secrets, ...secretValues(process.env)];
  let room = ALL_DIFFS;
  const files = listed.map(({ name, path, status }): FileDiff => {
    const body = sections.get(name);
    if (body === undefined) return { path, status };
    const lines = (sign: RegExp): number => body.match(sign)?.length ?? 0;
    const file = { path, status, added: lines(/\n\+/g), removed: lines(/\n-/g) };
    if (body.length > Math.min(room, LONGEST_DIFF)) return file;
    room -= body.length;
    return { ...file, text: redact(Buffer.from(body, "latin1").toString(), secrets) };
  });
  return { files, total: all.length };
}

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/** Without renames, a heading names its file twice. A file that became a link has two sections. */
function sectionsByName(patch: string): Map<string, string> {
  const sections = new Map<string, string>();
  for (const section of patch.split(/(?<=\n)(?=diff --git )/)) {
    const [heading = "", quote, written = ""] = /^diff --git ("?)a\/([^\n]*)\1 \1b\/\2\1\n/.exec(section) ?? [];
    const name = quote
      ? written.replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
          code.length > 1 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
        )
      : written;
    const start = section.indexOf("\n@@") + 1;
    const body = start > 0 ? section.slice(start) : section.slice(heading.length).replace(/^index .*\n/m, "");
    sections.set(name, (sections.get(name) ?? "") + body);
  }
  return sections;
}
