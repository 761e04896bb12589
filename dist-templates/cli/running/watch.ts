import { setTimeout as sleep } from "node:timers/promises";
import type { Run } from "#runtime/runs/run.ts";
import { isOver } from "#runtime/runs/summary.ts";
import { plain } from "#system/terminal.ts";
import { withProgress } from "#views/terminal/progress.ts";

const POLL_MS = 250;

/** Follows a run's journal until the run is over or Ctrl-C is pressed. It writes nothing to the run. */
export async function watch(run: Run): Promise<void> {
  if (isOver(run.status)) return;
  let watching = true;
  const stop = (): void => {
    watching = false;
  };
  process.once("SIGINT", stop).once("SIGTERM", stop);
  process.stderr.on("error", stop);
  process.stderr.write(plain(`Watching ${run.workflow.name}, run ${run.id}. Ctrl-C ends only the watching.\n`));
  await withProgress(run, async (progress) => {
    while (watching && !isOver(run.status)) {
      progress.show();
      await sleep(POLL_MS);
      await run.refresh();
    }
  });
  process.stderr.write("\n");
}
