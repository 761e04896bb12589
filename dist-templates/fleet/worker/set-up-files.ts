/** Tells the files that `vars.setup` made or rewrote from the run's own work. They may hold a token, and no gate judges them. */
import { createHash } from "node:crypto";
import { readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import type { Run } from "#runtime/runs/run.ts";
import { readTextIfPresent, writeWhole } from "#system/files.ts";
import { look } from "#workspace/git/disk.ts";
import { type Bytes, onDisk } from "#workspace/git/run.ts";
import { openWorkspace } from "#workspace/git/store.ts";
import { findEdits } from "../state/edits.ts";
import { submoduleHead } from "../state/submodules.ts";

/** In the run's folder, so that it is in every checkpoint: each path, with its version as the set-up left it. */
const RECORD_FILE = "set-up-files.json";

type Place = Pick<Run, "tree" | "folder">;

/** Notes `names` as the set-up's. By default that is every edit, as in a clone where nothing else has run. */
export async function noteSetUpFiles({ tree, folder }: Place, names?: Iterable<Bytes>): Promise<void> {
  const workspace = await openWorkspace(tree);
  const edits = names ? undefined : await findEdits(workspace);
  const versions: [Bytes, string][] = [];
  for (const name of names ?? [...(edits?.names ?? []), ...(edits?.submodules ?? [])]) {
    versions.push([name, await versionOf(workspace.repository.top, name)]);
  }
  writeWhole(join(folder, RECORD_FILE), JSON.stringify(versions));
}

/** Those that are still as the set-up left them. */
export async function setUpFiles({ tree, folder }: Place): Promise<Set<Bytes>> {
  const versions: [Bytes, string][] = JSON.parse(readTextIfPresent(join(folder, RECORD_FILE)) ?? "[]");
  const { top } = (await openWorkspace(tree)).repository;
  const names = new Set<Bytes>();
  for (const [name, version] of versions) if ((await versionOf(top, name)) === version) names.add(name);
  return names;
}

async function versionOf(top: string, name: Bytes): Promise<string> {
  const found = look(top, name);
  if (found?.isSymbolicLink()) return `link ${readlinkSync(onDisk(top, name), "latin1")}`;
  if (!found?.isFile()) return look(top, `${name}/.git`) ? submoduleHead(top, name) : "absent";
  const hash = createHash("sha256").update(readFileSync(onDisk(top, name)));
  return `${found.mode & 0o100 ? "program" : "file"} ${hash.digest("hex")}`;
}
