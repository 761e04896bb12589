/** Keeps work that is about to be undone. */
import { existsSync, readFileSync } from "node:fs";
import { writeWhole } from "#system/files.ts";
import { type Difference, patchOf, unstored } from "../git/diff.ts";
import { copyFile, look, moveFile } from "../git/disk.ts";
import type { Bytes } from "../git/run.ts";
import type { Workspace } from "../git/store.ts";
import { readExact } from "./exact-file.ts";

interface Undoing {
  from: string;
  to: string;
  /** Every difference between the two. */
  differences: Difference[];
  /** Those that will be undone. */
  undone: Difference[];
}

/**
 * Adds what will be undone to a patch that `git apply` takes. A second attempt finds less to undo, so nothing is ever
 * taken out of the patch. A file that it cannot hold exactly is kept in the folder `PATCH.files`.
 */
export async function keepAsPatch(workspace: Workspace, patch: string, undoing: Undoing): Promise<void> {
  const { from, to, differences } = undoing;
  const undone = new Set(undoing.undone);
  const large = await unstored(workspace, differences);
  const names = new Set(undoing.undone.map(({ name }) => name));
  const text = await patchOf(workspace, { from, to, without: large, options: ["--binary", "--no-renames"] });
  const kept = existsSync(patch) ? sections(readFileSync(patch)) : [];
  const all = new Set([...kept, ...sections(text).filter((section) => names.has(nameIn(section)))]);
  if (all.size > 0 || large.length > 0) writeWhole(patch, Buffer.from([...all].join(""), "latin1"));
  for (const difference of large) if (undone.has(difference)) setAside(workspace, patch, difference.name);
  for (const { name, after } of undone) {
    // The patch has what is left after filters and line-ending rules.
    if (after && readExact(workspace, name)?.id !== after.id) copyAside(workspace, patch, name);
  }
}

export const asideFolder = (patch: string): string => `${patch}.files`;

export function copyAside({ folder }: Workspace, patch: string, name: Bytes): void {
  copyFile(folder, asideFolder(patch), name);
}

export function setAside({ folder }: Workspace, patch: string, name: Bytes): void {
  if (look(folder, name)) moveFile(folder, asideFolder(patch), name);
}

function sections(patch: Buffer): Bytes[] {
  return patch.length === 0 ? [] : patch.toString("latin1").split(/(?<=\n)(?=diff --git )/);
}

const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/** Without renames a header names one file twice, so its second half is that name. */
function nameIn(section: Bytes): Bytes {
  const both = section.slice("diff --git ".length, section.indexOf("\n"));
  const name = both.slice((both.length + 1) / 2);
  if (!name.startsWith('"')) return name.slice("b/".length);
  const unescaped = (_: string, code: string): string =>
    code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code);
  return name.slice('"b/'.length, -1).replace(/\\([0-7]{3}|.)/g, unescaped);
}
