/** What a pass may say of the files beside the project. No scan reads those, so they are looked at here. */
import { readFileSync } from "node:fs";
import { findCredentials } from "#protocol/credentials.ts";
import { isBinary } from "../git/diff.ts";
import { look } from "../git/disk.ts";
import { type Bytes, fromBytes, onDisk, tryGit } from "../git/run.ts";
import type { Workspace } from "../git/store.ts";
import { LARGE_FILE_BYTES } from "../git/survey.ts";
import { type Beside, fromProject, readBeside } from "./beside.ts";

/** Of the files as they were when a gate began, those that have held still and add no credential. */
export async function coveredBeside(
  workspace: Workspace,
  atStart: Beside | undefined,
): Promise<{ beside?: Beside; notices: string[] }> {
  const now = await readBeside(workspace);
  if (!now) return { notices: [] };
  const covered: [Bytes, string][] = [];
  const notices: string[] = [];
  for (const [name, id] of Object.entries(now.files)) {
    if (atStart && atStart.files[name] !== id) continue;
    if (await addsCredential(workspace, name)) {
      const path = fromProject(workspace.repository, name);
      notices.push(`${path} holds what looks like a credential, so this pass does not cover a commit of it.`);
    } else covered.push([name, id]);
  }
  return { beside: { head: now.head, files: Object.fromEntries(covered) }, notices };
}

async function addsCredential({ repository: { top } }: Workspace, name: Bytes): Promise<boolean> {
  const found = look(top, name);
  if (!found?.isFile() || found.size > LARGE_FILE_BYTES) return false;
  const content = readFileSync(onDisk(top, name));
  const credentials = isBinary(content) ? [] : findCredentials(content.toString());
  if (credentials.length === 0) return false;
  const committed = await tryGit({ cwd: top }, ["cat-file", "blob", `HEAD:${fromBytes(name)}`]);
  return credentials.some(({ match }) => !committed.stdout.includes(match));
}
