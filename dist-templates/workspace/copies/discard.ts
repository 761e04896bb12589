import { existsSync } from "node:fs";
import { join } from "node:path";
import { asideFolder, copyAside, keepAsPatch } from "../checkpoints/patch.ts";
import { compare } from "../git/diff.ts";
import { copyFile } from "../git/disk.ts";
import { whyLeftOut } from "../git/stray-files.ts";
import { openCopy, removeCopy } from "./step-copy.ts";
import { editsBesideProject, type Start, workIn } from "./work.ts";

/** Removes a step's copy, and keeps its work in `patch` and beside it. Safe to repeat. */
export async function discardCopy(root: string, copy: string, start: Start, patch: string): Promise<void> {
  if (existsSync(copy)) {
    const source = await openCopy(root, copy);
    const { snapshot, edits, ignored } = await workIn(source, start);
    const differences = await compare(source, start.snapshot, snapshot);
    const inPatch = new Set(differences.filter(({ after }) => after).map(({ name }) => name));
    const hidden = edits.filter(({ name, before, after }) => after && after.id !== before?.id && !inPatch.has(name));
    for (const name of [...hidden.map((edit) => edit.name), ...ignored.added, ...ignored.changed]) {
      if (whyLeftOut(source.folder, name) === undefined) copyAside(source, patch, name);
    }
    for (const name of await editsBesideProject(source)) {
      copyFile(source.repository.top, join(asideFolder(patch), "outside the project"), name);
    }
    await keepAsPatch(source, patch, { from: start.snapshot, to: snapshot, differences, undone: differences });
  }
  removeCopy(root, copy);
}
