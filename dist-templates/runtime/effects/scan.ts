import type { RuntimeResults, ScanEffect } from "#protocol/effects.ts";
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

  const change = async (): Promise<Change> => {
    const [from, to] = await Promise.all([snapshotSince(effect.since, context), snapshotOf(workspace)]);
    return { workspace, from, to };
  };
  const { root, artifacts, signal } = context;
  const run = await loadScan(name);
  return {
    findings: abridged(await run(options as never, { root, folder: workspace.folder, artifacts, signal, change })),
  };
}
