/** `opc resume --due`: takes each run that needs it as far as it goes without sleeping. */
import type { HostId } from "#protocol/hosts.ts";
import { CLOCK_TOLERANCE_MS } from "#protocol/sleep.ts";
import type { Builds } from "#runtime/builds.ts";
import { isAbandoned } from "#runtime/runs/abandoned.ts";
import { advance } from "#runtime/runs/advance.ts";
import { isDrivenHeadless } from "#runtime/runs/presence.ts";
import { Run } from "#runtime/runs/run.ts";
import { stateOf } from "#runtime/runs/state.ts";
import { runIds } from "#runtime/runs/store.ts";
import { type RunSummary, readSummary } from "#runtime/runs/summary.ts";
import { workOn } from "#runtime/runs/work-on.ts";
import { EXIT, explainError } from "#system/errors.ts";
import { requireRoot } from "#system/project.ts";
import { plain } from "#system/terminal.ts";
import { headline } from "#views/terminal/summary.ts";
import { respond } from "../program.ts";
import { refuseSpawnedAgent } from "./current-run.ts";

/** A script in the Workflow tool wakes by itself, and needs a model's turn to say so. */
const NATIVE_GRACE_MS = 2 * 60_000;

interface DueOptions {
  json?: boolean;
  host?: HostId;
}

/** With no run due it prints nothing, so that cron sends no mail. One run's error does not hold up the others. */
export async function resumeDue({ program }: Builds, options: DueOptions): Promise<void> {
  refuseSpawnedAgent("resume a run");
  const root = requireRoot();
  const runs: object[] = [];
  const lines: string[] = [];
  let hasFailed = false;
  for (const id of runIds(root)) {
    try {
      // Read only now: the run before may have taken hours.
      const summary = readSummary(root, id);
      if (!summary || !(summary.untold || isDue(summary))) continue;
      const run = await Run.load(root, id, { program });
      if (isDrivenHeadless(run)) continue;
      const before = run.history.length;
      if (isDue(summary)) await workOn(run, (signal) => goOn(run, options.host, signal));
      await run.save();
      const state = stateOf(run);
      runs.push(state);
      // A poll that changed nothing is no news.
      if (run.history.length > before) lines.push(...headline(run, state));
    } catch (thrown) {
      const { code, message } = explainError(thrown);
      if (code === "interrupted") throw thrown;
      hasFailed = true;
      runs.push({ run: id, error: { code, message } });
      if (!options.json) process.stderr.write(`error: Run ${id} could not go on. ${plain(message)}\n`);
    }
  }
  respond(options, { value: { runs }, text: lines.join("\n"), exit: hasFailed ? EXIT.failed : EXIT.ok });
}

/** A gate's run is for the command that began it, and a scripted run must not get real agents unasked. */
function isDue(summary: RunSummary): boolean {
  const { status, kind, way, wakeAt, active, process } = summary;
  if (status !== "working" || summary.paused || kind === "gate" || way === "scripted") return false;
  if (wakeAt === undefined) return way === "headless" && (process === undefined || isAbandoned(summary));
  const clockWentBack = Date.parse(active) > Date.now() + CLOCK_TOLERANCE_MS;
  return clockWentBack || Date.parse(wakeAt) + (way === "native" ? NATIVE_GRACE_MS : 0) <= Date.now();
}

/** As `opc resume` does, but a mere poll adds nothing to the journal. */
async function goOn(run: Run, chosen: HostId | undefined, signal: AbortSignal): Promise<void> {
  const { root, workflow, progress } = run;
  const { way, host: lastHost } = progress.mode;
  const host = chosen ?? (way === "headless" ? lastHost : undefined);
  if (way === "headless" && host === lastHost && progress.inFlight.size === 0) run.attend();
  else await run.takeOver({ way: "headless", host });
  const agents = async () => (await (await import("#hosts/index.ts")).headlessAgents({ root, workflow, host })).agents;
  await advance(run, { agents, sleep: false, signal });
}
