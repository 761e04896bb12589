import { type Command, InvalidArgumentError } from "commander";
import type { Builds } from "#runtime/builds.ts";
import { requireRoot } from "#system/project.ts";
import type { AuditOptions } from "#views/audit/index.ts";
import { addCommand, respond } from "./program.ts";

function day(text: string): string {
  // Date rolls 30 February over into March, so the text must survive the round trip.
  if (new Date(text).toJSON()?.slice(0, 10) === text) return text;
  throw new InvalidArgumentError("Give a day as YYYY-MM-DD, such as 2026-01-31.");
}

export function addAuditCommand(program: Command, builds: Builds): void {
  addCommand(program, "audit", "Summarise past runs: completion, rounds, findings, skips, denials, time and cost", [
    "audit",
    "audit --since 2026-01-31",
  ])
    .option("--since <day>", "count only from this day on (YYYY-MM-DD, in UTC)", day)
    .option("--scripted", "also count runs that a scenario answered")
    .option("--findings", "list the latest critical findings and warnings instead")
    .action(async (options: AuditOptions & { json?: boolean; findings?: boolean }) => {
      if (options.findings) {
        const { latestFindings, findingsText } = await import("#views/audit/findings.ts");
        const findings = await latestFindings(requireRoot(), options);
        return respond(options, { value: { findings }, text: findingsText(findings) });
      }
      const [{ auditProject }, { auditText }] = await Promise.all([
        import("#views/audit/index.ts"),
        import("#views/audit/text.ts"),
      ]);
      const value = await auditProject(requireRoot(), options);
      respond(options, { value, text: auditText(value, options.since, builds.program) });
    });
}
