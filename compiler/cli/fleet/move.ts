/** `opc push` and `opc pull`. */
import { respond } from "#cli/program.ts";
import { noRunsYet, type RunOptions, refuseSpawnedAgent } from "#cli/running/current-run.ts";
import { pullRun, pushRun } from "#fleet/move.ts";
import { withQueue } from "#fleet/server.ts";
import { setUp } from "#fleet/set-up.ts";
import { isUnfinished } from "#fleet/state/checkpoint.ts";
import { currentChat } from "#runtime/runs/actor.ts";
import { pickRun } from "#runtime/runs/pick.ts";
import { stateOf } from "#runtime/runs/state.ts";
import { EXIT, explainError, OpcError } from "#system/errors.ts";
import { interruptibly } from "#system/interrupt.ts";
import { requireRoot } from "#system/project.ts";
import { plain, warn } from "#system/terminal.ts";
import { runSummary } from "#views/terminal/summary.ts";
import { listOf } from "#workspace/git/run.ts";
import { requireFleet } from "./open.ts";

export async function push(options: RunOptions): Promise<void> {
  refuseSpawnedAgent("push a run");
  const { root, id, passedOver } = pickRun(requireRoot(), { ...options, chat: currentChat()?.chat });
  const fleet = await requireFleet(root, id);
  if (id === undefined) throw new OpcError("no-run", noRunsYet("opc", root));
  if (passedOver.length > 0) {
    throw new OpcError(
      "usage",
      "Several runs are unfinished. Pick one from `opc status --all` with --run.",
      EXIT.usage,
    );
  }
  const card = await pushRun(fleet, id);
  const { workflow, name } = card;
  const lines = [`Pushed run ${id} (${name}) to the state remote.`];
  if (workflow !== undefined) {
    lines.push("The fleet goes on with it.");
    await withQueue(fleet, (queue) => queue.wake(workflow, id)).catch(() =>
      lines.push("It may take ten minutes to notice."),
    );
  } else if (isUnfinished(card)) {
    lines.push(
      "It no longer goes on here; the files stay as they are.",
      "",
      `Take it up, in any clone: opc pull ${id}`,
    );
  } else lines.push("", `Get it, with its files, in any clone: opc pull ${id}`);
  respond(options, { value: card, text: plain(lines.join("\n")) });
}

export async function pull(id: string, options: RunOptions): Promise<void> {
  refuseSpawnedAgent("pull a run");
  const { run, folders, strays } = await pullRun(await requireFleet(requireRoot(), id), id);
  process.stderr.write(
    plain(`Pulled run ${id}, with its files${run.tree === run.root ? "" : `, into ${run.tree}`}.\n`),
  );
  if (strays.length > 0 && folders.length > 0) {
    warn(`These files were here already, and now count as part of the run's change: ${listOf(strays)}.`);
  }
  const { setup: command } = run.workflow;
  if (command !== undefined && folders.length > 0) {
    process.stderr.write(plain(`Setting up: ${command}\n`));
    await interruptibly((signal) => setUp(folders, { command, logs: `${run.folder}/logs`, signal })).catch((error) =>
      warn(`${explainError(error).message}\nThe run is here. Finish the set-up by hand before you go on with it.`),
    );
  }
  const state = stateOf(run);
  respond(options, { value: state, text: options.json ? "" : runSummary(run, state) });
}
