/** `status`, `report`, `decide`, `note`, `pause`, `resume` and `stop`, for a run that is on the state remote. */
import { setTimeout as sleep } from "node:timers/promises";
import { respond } from "#cli/program.ts";
import { refuseSpawnedAgent } from "#cli/running/current-run.ts";
import { type ReportOptions, writeReport } from "#cli/running/report.ts";
import { checkNote } from "#cli/running/steer.ts";
import { type Fleet, fleetOfRun, withRemote } from "#fleet/fleet.ts";
import { standing } from "#fleet/list.ts";
import { isUnfinished, type RunCard } from "#fleet/state/checkpoint.ts";
import { decideRun, noteRun, pauseRun, type Steered, stopRun } from "#fleet/steer.ts";
import { changeOfView, type RunView, viewRun } from "#fleet/view.ts";
import { pickRun } from "#runtime/runs/pick.ts";
import { stateOf } from "#runtime/runs/state.ts";
import { runExists } from "#runtime/runs/store.ts";
import { OpcError } from "#system/errors.ts";
import { oneLine, plain, warn } from "#system/terminal.ts";
import { runSummary, waitSections } from "#views/terminal/summary.ts";
import type { RunCommand } from "./find-run.ts";
import { fleetSettings, mayHaveFleet } from "./open.ts";

const WATCH_MS = 2000;

interface Options extends ReportOptions {
  watch?: boolean;
  at?: string;
  note?: string;
  reason?: string;
  acceptRisk?: boolean;
  until?: string;
  input?: string[];
  inputs?: string;
}

type Operands = [first: string | string[], second?: string];
type Action = (fleet: Fleet, id: string, options: Options, operands: Operands) => Promise<void>;

/** Gives nothing if the run is here after all, or the project has no fleet. */
export async function fleetAction(
  here: string,
  name: RunCommand,
  id: string,
): Promise<((operands: unknown[], options: Options) => Promise<void>) | undefined> {
  const { root } = pickRun(here, { run: id });
  const fleet = mayHaveFleet(root) && !runExists(root, id) && (await fleetOfRun(root, await fleetSettings(root), id));
  return fleet ? (operands, options) => ACTIONS[name](fleet, id, options, operands as Operands) : undefined;
}

const ACTIONS: Record<RunCommand, Action> = {
  async status(fleet, id, options) {
    if (options.watch) await watch(fleet, id);
    const view = await viewRun(fleet, id);
    respond(options, { value: jsonOf(view), text: options.json ? "" : describe(view) });
  },

  async report(fleet, id, options) {
    const view = await viewRun(fleet, id);
    if (!view.run) throw new OpcError("run-queued", `Run ${id} has not begun, so there is nothing to report.`);
    await writeReport(view.run, view.answered, options, await changeOfView(view));
  },

  async decide(fleet, id, options, [choice, target]) {
    refuseSpawnedAgent("decide for a run");
    const { at, acceptRisk, until, input: pairs, inputs: file, note = options.reason } = options;
    const steered = await decideRun(fleet, id, {
      choice: String(choice),
      target,
      note,
      at,
      acceptRisk,
      until,
      pairs,
      file,
    });
    const debt = steered.message?.debt
      ? [`The skip is recorded as debt ${steered.message.debt.id}, in the run's work.`]
      : [];
    const waits = steered.run && steered.card.waiting.length > 0 ? waitSections(steered.run) : [];
    answer(
      options,
      steered,
      [`Recorded for run ${id} (${steered.card.name}): ${[choice, target].join(" ").trim()}.`, ...debt],
      waits,
    );
  },

  async note(fleet, id, options, [words]) {
    refuseSpawnedAgent("leave a note for a run");
    const steered = await noteRun(fleet, id, checkNote([words].flat().join(" ")));
    answer(options, steered, [
      `Noted for run ${id} (${steered.card.name}). Every agent that is asked from now on is shown it.`,
    ]);
  },

  async pause(fleet, id, options) {
    refuseSpawnedAgent("pause a run");
    const steered = await pauseRun(fleet, id, true);
    answer(options, steered, [
      `Run ${id} (${steered.card.name}) is paused. What is running may finish.`,
      `Go on with: opc resume --run ${id}`,
    ]);
  },

  async resume(fleet, id, options) {
    refuseSpawnedAgent("resume a run");
    const steered = await pauseRun(fleet, id, false);
    answer(options, steered, [
      sentence(steered.card),
      `It belongs to the fleet. To go on with it here: opc pull ${id}`,
    ]);
  },

  async stop(fleet, id, options) {
    refuseSpawnedAgent("stop a run");
    const steered = await stopRun(fleet, id, options.reason);
    const { name, worker, status } = steered.card;
    const rest = worker ? ` The worker ${worker} ends what it has started.` : "";
    const state = status === "stopped" ? "is stopped" : "stops once a worker has run its `finally`";
    answer(options, steered, [`Run ${id} (${name}) ${state}.${rest}`]);
  },
};

function answer(options: Options, steered: Steered, lines: string[], sections: string[] = []): void {
  if (steered.warning) warn(steered.warning);
  respond(options, { value: jsonOf(steered), text: [...lines.map(plain), ...sections].join("\n") });
}

/** As for a run that is here. The fleet's own word counts for what the journal does not know. */
function jsonOf({ card, run }: RunView): object {
  if (!run) return { ...card, fleet: card };
  const state = stateOf(run);
  return { ...state, status: card.status, waiting: isStalled(card, state) ? card.waiting : state.waiting, fleet: card };
}

const isStalled = (card: RunCard, { waiting }: { waiting: unknown[] }): boolean => card.waiting.length > waiting.length;

/** A reason may end the sentence by itself. */
const sentence = (card: RunCard, start = `Run ${card.run} (${card.name})`): string =>
  `${start} is ${oneLine(standing(card), 1000).replace(/(?<![.?!])$/, ".")}`;

function describe({ card, run }: RunView): string {
  const id = card.run;
  const state = run && stateOf(run);
  const halt = isStalled(card, state ?? { waiting: [] })
    ? ["", `Try again: opc decide retry --run ${id}`, `Give up:   opc stop --run ${id}`]
    : [];
  if (!run || !state) return [plain(sentence(card)), ...halt].join("\n");
  const next = !isUnfinished(card)
    ? [
        `See every round, prompt and log: opc report ${id}`,
        `Get its files: ${card.branch ? `git switch ${card.branch}, after a fetch` : `opc pull ${id}`}`,
      ]
    : card.workflow === undefined && card.pulledBy === undefined
      ? [`It was pushed to the state remote. Go on with it here: opc pull ${id}`]
      : card.paused
        ? [`Go on with: opc resume --run ${id}`]
        : [];
  const where = card.workflow === undefined && !card.pulledBy ? [] : [plain(sentence(card, "In the fleet it"))];
  return runSummary(run, state, undefined, ["", ...where, ...next, ...halt]);
}

async function watch(fleet: Fleet, id: string): Promise<void> {
  let said = "";
  for (;;) {
    const [card] = await withRemote(fleet, (remote) => remote.cards(id));
    if (!card || !isUnfinished(card)) return;
    if (said !== sentence(card)) process.stderr.write(plain(`${sentence(card)}\n`));
    said = sentence(card);
    await sleep(WATCH_MS);
  }
}
