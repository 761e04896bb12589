import { type Difference, unstored } from "../git/diff.ts";
import { git } from "../git/run.ts";
import { reading, type Workspace } from "../git/store.ts";
import { generatedAmong } from "./review-diff.ts";

/** A renamed file has its old name and its new one where another has its name. */
const NUMSTAT = /(\d+|-)\t(\d+|-)\t(?:\0[^\0]+\0)?([^\0]+)\0/g;

/** The lines added and removed. A file with none to read (binary, generated, huge or only moved) counts as one. */
export async function countLines(
  workspace: Workspace,
  { from, to }: { from: string; to: string },
  differences: Difference[],
): Promise<number> {
  if (differences.length === 0) return 0;
  const [without, generated] = await Promise.all([
    unstored(workspace, differences),
    generatedAmong(workspace, differences),
  ]);
  const paths = ["--", ".", ...without.map(({ path }) => `:(exclude,literal)${path}`)];
  const command = ["diff-tree", "-r", "-z", "--numstat", "--find-renames", "--no-textconv", from, to, ...paths];
  let lines = without.length;
  for (const [, added, removed, name = ""] of (await git(reading(workspace), command)).matchAll(NUMSTAT)) {
    lines += generated.has(name) ? 1 : Number(added) + Number(removed) || 1;
  }
  return lines;
}
