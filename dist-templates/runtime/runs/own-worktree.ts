/** `--worktree`: a linked git worktree on a new branch. It outlives its run, and the person merges it. */
import { join } from "node:path";
import { SETUP_TIMEOUT_MS } from "#protocol/limits.ts";
import { redact, secretValues } from "#protocol/redact.ts";
import { duration } from "#system/amounts.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { interruptibly } from "#system/interrupt.ts";
import { runProcess } from "#system/run-process.ts";
import { inShell } from "#system/shell.ts";
import { excerpt, plain } from "#system/terminal.ts";
import { commandEnvironment } from "#workspace/command-environment.ts";
import { locationNotices, reserveFolder } from "#workspace/copies/location.ts";
import { addWorktree, removeWorktree } from "#workspace/copies/own-worktree.ts";
import { snapshotOfHead } from "#workspace/git/base.ts";
import { findCommit } from "#workspace/git/repository.ts";
import { snapshotOf } from "#workspace/git/snapshot.ts";
import { hasRepository, openWorkspace, type Workspace, withScratch } from "#workspace/git/store.ts";
import type { OwnWorktree } from "../journal/entries.ts";
import { runExists } from "./store.ts";

/** Makes the worktree and sets it up for `open`. If no run comes of it, nothing of it is left. */
export async function withOwnWorktree(
  root: string,
  run: string,
  setup: string | undefined,
  open: (worktree: OwnWorktree) => Promise<void>,
): Promise<void> {
  const project = await openWorkspace(root);
  if (!hasRepository(project) || !(await findCommit(project.repository, "HEAD"))) {
    const message = "--worktree starts from HEAD, and there is no commit here. Commit the project to git first.";
    throw new OpcError("no-commit", message, EXIT.usage);
  }
  const top = reserveFolder(root, project.repository.top, run);
  const branch = `opc/${run}`;
  for (const notice of locationNotices(top)) process.stderr.write(plain(`${notice}\n`));
  try {
    const folder = await interruptibly(async (signal) => {
      const tree = await addWorktree(project, top, branch);
      if ((await snapshotOf(project)) !== (await snapshotOfHead(project))) {
        process.stderr.write("The worktree starts from HEAD, without the edits here that are not committed.\n");
      }
      if (setup !== undefined) await setUp(project, tree, setup, signal);
      signal.throwIfAborted();
      return tree;
    });
    await open({ folder, branch });
  } catch (error) {
    if (!runExists(root, run)) await removeWorktree(root, top, branch);
    throw error;
  }
}

function setUp(project: Workspace, tree: string, command: string, signal: AbortSignal): Promise<void> {
  process.stderr.write(plain(`Setting up the worktree: ${command}\n`));
  return withScratch(project, async (scratch) => {
    const { code, timedOut, stdout, stderr } = await runProcess({
      ...(await inShell(command)),
      cwd: tree,
      env: commandEnvironment(tree),
      log: join(scratch, "setup"),
      timeoutMs: SETUP_TIMEOUT_MS,
      signal,
    });
    if (code === 0) return;
    const ending = timedOut ? `took more than ${duration(SETUP_TIMEOUT_MS)}` : `exited with ${code}`;
    const message = [
      `vars.setup ${ending} in the new worktree, so no run began. It must work in a fresh checkout of HEAD.`,
      ...excerpt(redact(stdout + stderr, secretValues(process.env)), 20),
    ];
    throw new OpcError("setup-failed", message.join("\n").trim());
  });
}
