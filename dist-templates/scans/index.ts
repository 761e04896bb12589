import type { ScanName } from "#protocol/scans.ts";
import type { Scan } from "./scan.ts";

const MODULES: Record<ScanName, () => Promise<{ scan: Scan<never> }>> = {
  secrets: () => import("./secrets.ts"),
  "weakened-tests": () => import("./weakened-tests.ts"),
  "silenced-checks": () => import("./silenced-checks.ts"),
  stubs: () => import("./stubs.ts"),
  conflicts: () => import("./conflicts.ts"),
  dependencies: () => import("./dependencies.ts"),
  scope: () => import("./scope.ts"),
  pattern: () => import("./pattern.ts"),
  search: () => import("./search.ts"),
  package: () => import("./package.ts"),
  drift: () => import("./drift.ts"),
  document: () => import("./document.ts"),
  criteria: () => import("./criteria.ts"),
  artifacts: () => import("./artifacts.ts"),
  branch: () => import("./branch.ts"),
  debt: () => import("./debt.ts"),
};

export async function loadScan(name: ScanName): Promise<Scan<never>> {
  return (await MODULES[name]()).scan;
}
