import type { Run } from "#runtime/runs/run.ts";
import { progressLines } from "./lines.ts";
import { LiveView } from "./live.ts";

export interface Progress {
  /** Call it at first, and whenever the run has moved. */
  show(): void;
  /** Gives the terminal back with the steps left on it, for a question or an error. `show` takes it again. */
  leave(): void;
  /** Gives the terminal back with nothing left on it, for the closing summary. */
  erase(): void;
}

/** Shows on stderr how a run is getting on: a live picture at a terminal, and plain lines anywhere else. */
function progressOf(run: Run): Progress {
  const { stdout, stderr, env } = process;
  // With stdout in a pipe, whatever reads it may be writing to the same terminal.
  if (stderr.isTTY && stdout.isTTY && env.TERM !== "dumb" && !env.CI) return new LiveView(run, stderr);
  return { show: progressLines(run), leave: () => {}, erase: () => {} };
}

/** Shows progress while `work` lasts. */
export async function withProgress(run: Run, work: (progress: Progress) => Promise<void>): Promise<void> {
  const progress = progressOf(run);
  try {
    await work(progress);
    progress.show();
    progress.erase();
  } catch (error) {
    progress.leave();
    throw error;
  }
}
