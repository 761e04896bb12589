/** Reads HEAD from git's own files, which is far quicker than starting git. */
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { ifPossible } from "#system/errors.ts";
import type { Repository } from "./repository.ts";

interface PlainHead {
  commit: string;
  /** It changes whenever the commit, the branch or the reflog does. */
  stamp: string;
}

const COMMIT = /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/;

/** Nothing where only git can tell: for a packed or unborn branch, a reftable, and a merge in progress. */
export function plainHead({ gitDir, commonDir }: Repository): PlainHead | undefined {
  const read = (file: string): string => ifPossible(() => readFileSync(file, "utf8").trimEnd()) ?? "";
  const head = read(join(gitDir, "HEAD"));
  const commit = head.startsWith("ref: refs/heads/") ? read(join(commonDir, head.slice("ref: ".length))) : head;
  if (!COMMIT.test(commit) || existsSync(join(gitDir, "MERGE_HEAD"))) return undefined;
  const reflog = ifPossible(() => statSync(join(gitDir, "logs/HEAD"), { bigint: true }));
  return { commit, stamp: [gitDir, head, commit, reflog?.ino, reflog?.size, reflog?.ctimeNs].join("\0") };
}
