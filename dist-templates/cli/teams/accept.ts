import { join, relative } from "node:path";
import type { Command } from "commander";
import type { Builds } from "#runtime/builds.ts";
import { requireRoot } from "#system/project.ts";
import { LINE_LENGTH, oneLine } from "#system/terminal.ts";
import { addCommand, respond } from "../program.ts";

export function addAcceptCommand(program: Command, builds: Builds): void {
  addCommand(program, "accept <id...>", "Accept findings of a scan, such as a test that was rightly deleted", [
    'accept 3f9a1c20d4e7 --reason "The feature is gone"',
  ])
    .requiredOption("--reason <text>", "why it is right, for whoever reviews the commit")
    .action((ids, options) => acceptFindings(builds, ids, options));
}

async function acceptFindings(
  { program }: Builds,
  ids: string[],
  options: { json?: boolean; reason: string },
): Promise<void> {
  const { refuseSpawnedAgent } = await import("../running/current-run.ts");
  const { accept } = await import("./accept-findings.ts");
  const { acceptedFile } = await import("#workspace/accepted.ts");
  const { runOfWorktree } = await import("#workspace/copy-folders.ts");
  refuseSpawnedAgent("accept a finding");
  const here = requireRoot();
  const acceptances = await accept(runOfWorktree(here)?.root ?? here, ids, options.reason, program);

  const accepted = acceptances.map(({ finding, tree }) => ({
    ...finding,
    file: relative(process.cwd(), join(tree, acceptedFile(finding.id))),
  }));
  const waiting = new Set(acceptances.flatMap(({ waiting }) => waiting.map((run) => run.id)));
  const lines = [
    ...accepted.flatMap(({ id, location, problem, file }) => [
      `Accepted ${id}: ${location}: ${problem}`,
      `Commit ${file} with the work. Delete that file to take it back.`,
    ]),
    ...[...waiting].map((run) => `To judge run ${run} again: ${program} decide retry --run ${run}`),
  ];
  respond(options, { value: { accepted }, text: lines.map((line) => oneLine(line, LINE_LENGTH)).join("\n") });
}
