/** `change` in expressions. They cannot wait for an answer, so it is fetched before they are worked out. */
import type { Since } from "#protocol/effects.ts";
import { runtime } from "./context.ts";
import type { Context, StepOptions } from "./types.ts";

/** What a step measures the change from. */
export function sinceOf(at: Context, { since }: Pick<StepOptions, "since">): Since {
  return since === "flow" ? at.frame.since : (since ?? at.since);
}

/** Brings `change` up to date, in a step that reads it. Says whether its files are now others. */
export async function refreshChange(at: Context, since = at.since): Promise<boolean> {
  if (!at.change) return false;
  const { paths, lines } = await runtime(at, { kind: "change", since, globs: [], patch: false, listPaths: true });
  const differs = JSON.stringify(paths) !== JSON.stringify(at.change.paths);
  Object.assign(at.change, { paths, lines });
  return differs;
}
