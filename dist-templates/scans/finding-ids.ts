import { type Finding, splitLocation } from "#protocol/findings.ts";
import { digest } from "#system/digest.ts";

export interface ScanFinding extends Finding {
  /** What was found, where `problem` does not say it all. Accepting a finding covers only the same fingerprint. */
  fingerprint?: string;
}

const ID_LENGTH = 12;

/**
 * Gives each finding an id that is the same on any machine, and stays when lines move. `source` is the scan or the
 * check that reported them.
 */
export function withIds<T extends ScanFinding>(
  source: string,
  findings: readonly T[],
): (Omit<T, "fingerprint"> & { id: string })[] {
  const seen = new Map<string, number>();
  return findings.map(({ fingerprint, ...finding }) => {
    const key = JSON.stringify([
      source,
      splitLocation(finding.location ?? "").path,
      finding.problem.split("\n")[0],
      fingerprint,
    ]);
    // Accepting one of several that are alike must not accept the others.
    const occurrence = seen.get(key) ?? 0;
    seen.set(key, occurrence + 1);
    return { id: digest(`${key}${occurrence}`).slice(0, ID_LENGTH), ...finding };
  });
}
