/** Tells the commits of a step's own commands, which `restore` undoes in the files, from those that a person made. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseJson } from "#protocol/json.ts";
import { appendFlushed, readTextIfPresent, writeWhole } from "#system/files.ts";
import type { HeadMove } from "#workspace/checkpoints/commits.ts";
import { tryGit } from "#workspace/git/run.ts";
import type { EffectContext } from "./context.ts";

/** Each line is a checkpoint's id, or a move as JSON. A run has the file once it has a step that may be undone. */
const movesFile = ({ folder }: EffectContext): string => join(folder, "head-moves.txt");

export function recordMovesFrom(context: EffectContext, checkpoint: string): void {
  const file = movesFile(context);
  writeWhole(file, `${readTextIfPresent(file) ?? ""}${checkpoint}\n`);
}

export function movesSince(context: EffectContext, checkpoint: string): HeadMove[] {
  const lines = (readTextIfPresent(movesFile(context)) ?? "").split("\n");
  const moves = lines.slice(lines.lastIndexOf(checkpoint) + 1).filter((line) => line.startsWith("{"));
  return moves.flatMap((line) => (parseJson(line) as HeadMove | undefined) ?? []);
}

export async function recordingMove<T>(context: EffectContext, command: () => Promise<T>): Promise<T> {
  if (!existsSync(movesFile(context))) return command();
  const from = await headOf(context);
  try {
    return await command();
  } finally {
    const to = await headOf(context);
    if (to !== from) appendFlushed(movesFile(context), `${JSON.stringify({ from, to })}\n`);
  }
}

async function headOf({ root }: EffectContext): Promise<string | undefined> {
  const { code, stdout } = await tryGit({ cwd: root }, ["rev-parse", "--verify", "--quiet", "HEAD"]);
  return code === 0 ? stdout.toString().trim() : undefined;
}
