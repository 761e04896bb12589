/** Output for GitHub Actions. */
import { randomUUID } from "node:crypto";
import { type RunFinding, splitLocation } from "#protocol/findings.ts";
import { plain } from "#system/terminal.ts";

const LEVELS = { critical: "error", warning: "warning", suggestion: "notice" };

/** The summary, then each finding beside the line it is about. `prefix` leads from the repository to the project. */
export function withAnnotations(summary: string, findings: RunFinding[], prefix: string): string {
  // The summary quotes what commands printed, and the runner would obey any line of it that starts with `::`.
  const resume = randomUUID();
  const annotations = new Set(findings.map((finding) => annotation(finding, prefix)));
  return [`::stop-commands::${resume}`, summary, `::${resume}::`, ...annotations].join("\n");
}

function annotation({ severity, address, location, problem, why, fix }: RunFinding, prefix: string): string {
  const { path, line } = splitLocation(location ?? "");
  const properties = Object.entries({
    file: path && prefix + path,
    line: line?.toString(),
    title: `opc ${address}`,
  }).flatMap(([name, value]) => (value ? `${name}=${plain(value).replace(/[%\r\n:,]/g, encodeURIComponent)}` : []));
  const message = [problem, why && `Why: ${why}`, fix && `Fix: ${fix}`].filter(Boolean).join("\n");
  return `::${LEVELS[severity]} ${properties.join(",")}::${plain(message).replace(/[%\r\n]/g, encodeURIComponent)}`;
}
