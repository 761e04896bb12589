import type { RuntimeResults, ScanEffect, Since } from "#protocol/effects.ts";
import { abridged } from "#protocol/printed.ts";
import { isScanName, SCANS } from "#protocol/scans.ts";
import { conform } from "#protocol/schema.ts";
import { loadScan } from "#scans/index.ts";
import type { Change } from "#scans/scan.ts";
import { OpcError } from "#system/errors.ts";
import { snapshotOf } from "#workspace/git/snapshot.ts";
import type { Workspace } from "#workspace/git/store.ts";
import type { EffectContext } from "./context.ts";
import { snapshotSince } from "./places.ts";

const MAX_NOTICES = 20;

export async function scan(
  effect: ScanEffect,
  workspace: Workspace,
  context: EffectContext,
): Promise<RuntimeResults["scan"]> {
  const name = effect.scan;
  if (!isScanName(name)) throw new OpcError("scan", `This version of opc has no scan "${name}". Run \`opc build\`.`);
  const { value: options, problems } = conform(SCANS[name].options, effect.options, "with", "drop");
  if (problems.length > 0)
    throw new OpcError("scan", `The scan "${name}" cannot use its options: ${problems.join(" ")}`);

  const notices = new Set<string>();
  let now: Promise<string> | undefined;
  const changeSince = async (since: Since): Promise<Change> => {
    now ??= snapshotOf(workspace);
    const [from, to] = await Promise.all([snapshotSince(since, context), now]);
    return { workspace, from, to, notice: (text) => notices.add(text) };
  };
  const { root, artifacts, signal } = context;
  const { since, beforeFix } = effect;
  const run = await loadScan(name);
  const findings = await run(options as never, {
    root,
    folder: workspace.folder,
    artifacts,
    signal,
    change: () => changeSince(since),
    fixes: beforeFix === undefined ? undefined : () => changeSince({ snapshot: beforeFix }),
  });
  return { findings: abridged(findings), ...(notices.size > 0 && { notices: [...notices].slice(0, MAX_NOTICES) }) };
}
