/** The commit that queued runs begin from, and their flow as it is at that commit. */
import { existsSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Workflow } from "#protocol/manifest.ts";
import type { Builds, Built } from "#runtime/builds.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { findCommit } from "#workspace/git/repository.ts";
import { git, toBytes, tryGit } from "#workspace/git/run.ts";
import { openWorkspace } from "#workspace/git/store.ts";
import { type Fleet, requireOrigin } from "./fleet.ts";
import { findEdits } from "./state/edits.ts";
import { ScratchRepository } from "./state/scratch-repository.ts";
import { originError } from "./worker/mirror.ts";

export interface Pinned extends Built<Workflow> {
  commit: string;
  /** There are edits here, which the runs will not have. */
  leavesEdits: boolean;
}

interface PinRequest {
  flow: string;
  ref?: string;
  vars: Record<string, string>;
  builds: Builds;
}

export async function pin(fleet: Fleet, { flow, ref = "HEAD", vars, builds }: PinRequest): Promise<Pinned> {
  const { root, repository } = fleet;
  const commit = await findCommit(repository, ref);
  if (!commit)
    throw new OpcError(
      "unknown-ref",
      `"${ref}" is not a branch, tag or commit here. Check the name, or fetch it first.`,
      EXIT.usage,
    );
  const scratch = new ScratchRepository({ project: repository, lender: repository.commonDir });
  try {
    await refuseUnpushed(fleet, scratch, commit, ref);
    const { head, names } = await findEdits(await openWorkspace(root));
    const isSame = head === commit && !names.some((name) => name.startsWith(`${toBytes(repository.prefix)}.opc/`));
    const from = isSame ? root : await checkOut(fleet, scratch, commit);
    return { ...(await builds.workflow(from, flow, vars)), commit, leavesEdits: head === commit && names.length > 0 };
  } finally {
    scratch.remove();
  }
}

/** Asks `origin` itself, as what this clone remembers of it may be old or partial. */
async function refuseUnpushed(fleet: Fleet, scratch: ScratchRepository, commit: string, ref: string): Promise<void> {
  const refspecs = ["heads", "tags"].map((kind) => `+refs/${kind}/*:refs/${kind}/*`);
  const { code, stderr } = await tryGit(scratch.git, [
    "fetch",
    "--quiet",
    "--no-tags",
    "--",
    requireOrigin(fleet),
    ...refspecs,
  ]);
  if (code !== 0) throw originError(stderr);
  if ((await git(scratch.git, ["for-each-ref", "--count=1", "--contains", commit])) !== "") return;
  const hint = fleet.dev ? "Put it on a branch" : "Push it";
  const message = `${ref} (${commit.slice(0, 7)}) is on no branch${fleet.dev ? "" : " of `origin`"}, so workers could not fetch it. ${hint}, or name another commit with --ref.\nNothing was queued.`;
  throw new OpcError("unpushed-commit", message, EXIT.usage);
}

async function checkOut({ root, repository }: Fleet, scratch: ScratchRepository, commit: string): Promise<string> {
  const top = join(scratch.folder, "files");
  await git({ cwd: scratch.folder }, [
    "clone",
    "--quiet",
    "--shared",
    "--no-checkout",
    "--",
    repository.commonDir,
    top,
  ]);
  await git({ cwd: top }, ["checkout", "--quiet", "--detach", commit]);
  const folder = resolve(top, repository.prefix);
  if (!existsSync(join(folder, ".opc"))) {
    throw new OpcError(
      "no-project",
      `Commit ${commit.slice(0, 7)} has no .opc/ folder. Commit it, then try again.`,
      EXIT.usage,
    );
  }
  // A pack may be an npm package.
  if (existsSync(join(root, "node_modules")) && !existsSync(join(folder, "node_modules"))) {
    symlinkSync(join(root, "node_modules"), join(folder, "node_modules"), "junction");
  }
  return folder;
}
