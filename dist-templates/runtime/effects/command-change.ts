/** Tells a command of the change, and answers one that has `reuse` from an earlier pass. */
import { join } from "node:path";
import type { CommandEffect, CommandResult, Since } from "#protocol/effects.ts";
import { digest } from "#system/digest.ts";
import { OpcError } from "#system/errors.ts";
import { isTouchedSince } from "#system/touched.ts";
import { branchBase } from "#workspace/change/base.ts";
import { commitStillUnder, mayReadChange, namesChange, writeChangedPaths } from "#workspace/change/for-commands.ts";
import { snapshotOf } from "#workspace/git/snapshot.ts";
import { hasRepository } from "#workspace/git/store.ts";
import type { EffectContext } from "./context.ts";
import { runCheckCommand } from "./failed-before.ts";
import { workspaceOf } from "./places.ts";
import { Bases } from "./since.ts";

export async function runOrReuse(effect: CommandEffect, context: EffectContext): Promise<CommandResult> {
  const { command, env, stdin, cwd, tree, format, timeoutMs, since, reuse } = effect;
  if (!since || !(reuse || mayReadChange(command))) return runCheckCommand(effect, context);
  const files = await lookAtFiles(effect, since, context).catch((error: unknown) => {
    // The command may be the one that repairs the repository.
    if (!(error instanceof OpcError) || namesChange(command)) throw error;
  });
  const run = (): Promise<CommandResult> => runCheckCommand(effect, { ...context, changeEnv: files?.changeEnv });
  if (!reuse || !files) return run();

  const inherited = Object.entries(process.env).filter(([name]) => !["_", "SHLVL", "PWD", "OLDPWD"].includes(name));
  const reuseKey = digest(JSON.stringify([command, env, stdin, cwd, tree, format, timeoutMs, files, inherited.sort()]));
  const pass = context.earlierPass?.(reuseKey);
  const stands = pass && ![files.top, context.artifacts].some((folder) => isTouchedSince(folder, pass.quietSince));
  return stands ? { ...pass.result, reused: true } : { ...(await run()), reuseKey };
}

async function lookAtFiles(effect: CommandEffect, since: Since, context: EffectContext) {
  const workspace = await workspaceOf(effect, context);
  const bases = new Bases(workspace, context, effect.tree !== undefined);
  const [from, snapshot, head] = await Promise.all([bases.of(since), snapshotOf(workspace), bases.head()]);
  const fork = since === "branch" ? await branchBase(await bases.project(), context.trunk) : undefined;
  const own = since === "head" ? head : typeof since === "string" ? fork : since.head;
  const commit = own?.commit ?? (context.start?.from === "files" ? context.start.head : context.start)?.commit;
  const changeEnv = {
    OPC_CHANGED: await writeChangedPaths(workspace, from, snapshot, join(context.folder, "changes")),
    OPC_BASE: await commitStillUnder(await bases.project(), commit, head),
  };
  const top = hasRepository(workspace) ? workspace.repository.top : workspace.folder;
  return { changeEnv, snapshot, top, commit: head?.commit, branch: head?.branch };
}
