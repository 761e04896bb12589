import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isRegular, type StoredFile } from "../git/diff.ts";
import { look } from "../git/disk.ts";
import { ask, type Bytes, git, onDisk, terminated, toBytes } from "../git/run.ts";
import { setEntries } from "../git/snapshot.ts";
import { reading, type Workspace } from "../git/store.ts";

/**
 * Writes stored files below `scratch`, through the user's filters, and gives the folder that holds them. Where git
 * keeps no record (line endings under `core.autocrlf`, permissions), each follows the file that it will replace.
 */
export async function checkOut(workspace: Workspace, files: StoredFile[], scratch: string): Promise<string> {
  const { folder, repository } = workspace;
  const ready = join(scratch, "files", repository.prefix);
  if (files.length === 0) return ready;
  const env = { ...reading(workspace).env, GIT_WORK_TREE: repository.top, GIT_INDEX_FILE: join(scratch, "index") };
  const options = { cwd: folder, env };
  const prefix = toBytes(repository.prefix);
  await setEntries(
    options,
    files.map(({ name, version }) => `${version.mode} ${version.id}\t${prefix}${name}`),
  );

  const setting = (await ask(options, ["config", "--type=bool-or-str", "core.autocrlf"])) ?? "false";
  const groups = new Map<string, Bytes[]>();
  for (const { name } of files) {
    const followed = setting !== "false" && look(folder, name)?.isFile();
    const conversion = followed ? (readFileSync(onDisk(folder, name)).includes("\r\n") ? "true" : "input") : setting;
    const group = groups.get(conversion) ?? [];
    group.push(name);
    groups.set(conversion, group);
  }
  for (const [conversion, names] of groups) {
    const command = ["checkout-index", "-z", `--prefix=${join(scratch, "files")}/`, "--stdin"];
    await git(options, ["-c", `core.autocrlf=${conversion}`, ...command], terminated(names));
  }
  for (const { name, version } of files) {
    const present = look(folder, name);
    if (!isRegular(version) || !present?.isFile()) continue;
    const mode = present.mode & 0o666;
    chmodSync(onDisk(ready, name), version.mode === "100755" ? mode | ((mode & 0o444) >> 2) : mode);
  }
  return ready;
}
