import type { RuntimeResults, ScanEffect } from "#protocol/effects.ts";
import type { Finding } from "#protocol/findings.ts";
import { abridged } from "#protocol/printed.ts";
import { isAcceptable, isScanName, SCANS } from "#protocol/scans.ts";
import { conform } from "#protocol/schema.ts";
import { withIds } from "#scans/finding-ids.ts";
import { loadScan } from "#scans/index.ts";
import type { Change } from "#scans/scan.ts";
import { OpcError } from "#system/errors.ts";
import { sortOutAccepted } from "#workspace/accepted.ts";
import { snapshotOf } from "#workspace/git/snapshot.ts";
import type { Workspace } from "#workspace/git/store.ts";
import type { EffectContext } from "./context.ts";
import { Bases } from "./since.ts";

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
  const bases = new Bases(workspace, context, effect.tree !== undefined);
  const changeFrom = async (base: Promise<string>): Promise<Change> => {
    now ??= snapshotOf(workspace);
    const [from, to] = await Promise.all([base, now]);
    return { workspace, from, to, notice: (text) => notices.add(text) };
  };
  const { root, artifacts, signal } = context;
  const { since, gates, beforeFix } = effect;
  const run = await loadScan(name);
  const judge = (base: () => Promise<string>): Promise<Finding[]> =>
    run(options as never, {
      root,
      folder: workspace.folder,
      artifacts,
      signal,
      change: () => changeFrom(base()),
      work: () => changeFrom(bases.ofOwnWork(since)),
      fixes: beforeFix === undefined ? undefined : () => changeFrom(bases.of(beforeFix)),
    });

  let base: Promise<string> | undefined;
  const findings = await judge(() => (base ??= bases.afterPasses(since, gates)));
  // A test that the branch added is new to the trunk, so only a comparison with HEAD shows that it was weakened.
  const isBranch = since === "branch" || (since === "run" && (context.start?.from ?? "files") !== "files");
  if (name === "weakened-tests" && isBranch && !(await bases.head())?.merging) {
    const head = await bases.of("head");
    const known = new Set(findings.map(({ location }) => location));
    const more = head === (await base) || head === (await now) ? [] : await judge(async () => head);
    findings.push(...more.filter(({ location }) => !known.has(location)));
  }
  const identified = withIds(name, findings).map((finding) =>
    isAcceptable(name, finding) ? { ...finding, acceptable: true as const } : finding,
  );
  const { open, accepted } = sortOutAccepted(root, identified, context.acceptedIds ?? new Set());
  return {
    findings: abridged(open),
    ...(accepted.length > 0 && { accepted }),
    ...(notices.size > 0 && { notices: [...notices].slice(0, MAX_NOTICES) }),
    ...(bases.notices.size > 0 && { runNotices: [...bases.notices] }),
  };
}
