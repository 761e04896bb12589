import type { RunbookPatterns } from "#protocol/manifest.ts";
import { listItems } from "../resolve/listing.ts";
import { isBuild } from "./build.ts";
import { invalidSources } from "./ensure.ts";
import { compileWith, findItem } from "./one-run.ts";

/** Those whose name nothing else has. */
export async function personalRunbooks(root: string): Promise<RunbookPatterns[]> {
  const items = listItems(root);
  const own = items.filter(
    (item) =>
      item.kind === "runbook" && item.origin === "personal" && findItem(items, ["flow", "runbook"], item.name) === item,
  );
  if (own.length === 0) return [];
  const build = await compileWith(root, own, {});
  if (!isBuild(build)) throw invalidSources(build);
  return build.manifest.runbooks.filter(({ name }) => own.some((item) => item.name === name));
}
