import type { Builds } from "#runtime/builds.ts";
import { ARCHIVE_AFTER_HOURS, ARCHIVE_MANIFEST, findArchivable, moveToArchive } from "#runtime/runs/archive.ts";
import { ARCHIVE_FOLDER } from "#runtime/runs/store.ts";
import { count } from "#system/amounts.ts";
import { requireRoot } from "#system/project.ts";
import { oneLine } from "#system/terminal.ts";
import { indent, section, someOf } from "#views/terminal/parts.ts";
import { respond } from "../program.ts";
import { refuseSpawnedAgent } from "../running/current-run.ts";

const LISTED_RUNS = 50;

export async function archive({ program }: Builds, options: { json?: boolean; apply?: boolean }): Promise<void> {
  const { apply: applied = false } = options;
  if (applied) refuseSpawnedAgent("archive runs");
  const root = requireRoot();
  const { runs: found, damaged } = await findArchivable(root);
  const runs = applied && found.length > 0 ? moveToArchive(root, found) : found;

  const age = `more than ${ARCHIVE_AFTER_HOURS} hours ago`;
  const rows = indent(
    someOf(runs, LISTED_RUNS, ({ run, status, name }) => `${run}  ${status.padEnd(7)}  ${oneLine(name)}`),
  );
  const amount = count(runs.length, "run");
  const account = applied
    ? [`Moved ${amount} to ${ARCHIVE_FOLDER}/, and listed each in ${ARCHIVE_MANIFEST}:`, ...rows]
    : [`${amount} finished ${age}:`, ...rows, "", `Nothing was moved. To do that: ${program} archive --apply`];
  const lines = [
    ...(runs.length > 0 ? account : [`There is nothing to archive: no run here finished ${age}.`]),
    ...section(
      "Left in place",
      damaged.map(({ run, error }) => `${run}  ${oneLine(error.message, 400)}`),
    ),
  ];
  respond(options, { value: { applied, runs, damaged }, text: lines.join("\n") });
}
