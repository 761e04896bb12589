import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isBinary } from "./diff.ts";
import { type Bytes, gitFailure, tryGit } from "./run.ts";
import { reading, type Workspace, withScratch } from "./store.ts";

type Sides<T> = [ours: T, base: T, theirs: T];

/** Merges two edits of one file line by line. Nothing when they conflict, or a side is missing or binary. */
export async function mergeText(
  workspace: Workspace,
  contents: Sides<Buffer | undefined>,
): Promise<Buffer | undefined> {
  const [ours, base, theirs] = contents.map((content) =>
    content && !isBinary(content) ? content.toString("latin1") : undefined,
  );
  if (ours === undefined || base === undefined || theirs === undefined) return undefined;
  const merged =
    (await mergeLines(workspace, [ours, base, theirs])) ?? (await mergeConverted(workspace, [ours, base, theirs]));
  return merged === undefined ? undefined : Buffer.from(merged, "latin1");
}

/** One side changed the ending of every line, as a checkout may. That is kept, and conflicts with no edit. */
async function mergeConverted(workspace: Workspace, sides: Sides<Bytes>): Promise<Bytes | undefined> {
  const [ours, base, theirs] = sides.map(lineEndingOf);
  if (!ours || !base || !theirs || (ours === base && theirs === base)) return undefined;
  const ending = ours === base ? theirs : ours;
  return mergeLines(workspace, sides.map((text) => text.replace(/\r?\n/g, ending)) as Sides<Bytes>);
}

/** Nothing when the text mixes them. */
function lineEndingOf(text: Bytes): string | undefined {
  if (!text.includes("\r\n")) return "\n";
  return /(?<!\r)\n/.test(text) ? undefined : "\r\n";
}

function mergeLines(workspace: Workspace, sides: Sides<Bytes>): Promise<Bytes | undefined> {
  return withScratch(workspace, async (scratch) => {
    const files = sides.map((text, index) => {
      const file = join(scratch, String(index));
      writeFileSync(file, text, "latin1");
      return file;
    });
    const args = ["merge-file", "--quiet", ...files];
    const result = await tryGit(reading(workspace), args);
    if (result.code > 127) throw gitFailure(args, result);
    return result.code === 0 ? readFileSync(join(scratch, "0"), "latin1") : undefined;
  });
}
