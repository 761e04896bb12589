import type { ChangeResult } from "#protocol/effects.ts";
import { notify } from "./context.ts";
import type { Context } from "./types.ts";

/** A change of fewer files is taken in at a glance, and nobody lists more than the most. */
const COVERAGE = { fewestFiles: 4, share: 0.3, mostNamed: 10 };

/** Says so when the reviewers' answers together name few of the changed files. The verdict is left alone. */
export function noteThinReview(at: Context, { files, total }: ChangeResult, said: string): void {
  const named = files.filter(({ path }) => said.includes(path.slice(path.lastIndexOf("/") + 1))).length;
  if (total < COVERAGE.fewestFiles || named >= Math.min(total * COVERAGE.share, COVERAGE.mostNamed)) return;
  notify(at, `The review may be thin: it names ${named} of the ${total} changed files.`);
}
