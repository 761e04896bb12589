/** The runs of the project's fleet. The state remote is read in the background, so a slow one holds up no page. */
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Fleet } from "#fleet/fleet.ts";
import { listRuns, standing } from "#fleet/list.ts";
import { isUnfinished, type RunCard } from "#fleet/state/checkpoint.ts";
import { decideRun, noteRun, pauseRun, type Steered, stopRun } from "#fleet/steer.ts";
import { changeOfView, type RunView, viewRun } from "#fleet/view.ts";
import type { Decision } from "#runtime/runs/decide.ts";
import { AMOUNTS } from "#runtime/runs/limits.ts";
import { runExists } from "#runtime/runs/store.ts";
import type { Wait } from "#runtime/runs/waits.ts";
import { explainError, OpcError } from "#system/errors.ts";
import { changeOf } from "#views/report/changes.ts";
import { effectsOf } from "#views/report/facts.ts";
import { titleOf } from "#views/terminal/wording.ts";
import {
  type Card,
  cardOf,
  type Listed,
  NOTED,
  PAUSED,
  type RunSource,
  type ShownRun,
  type Standing,
} from "./source.ts";

const LIST_MS = 3000;
/** However slow the remote, listing it takes no more than this share of the time. */
const LIST_SHARE = 0.2;
const FIRST_LIST_MS = 2000;
const MOST_SHOWN = 5;
const TONES = {
  queued: "busy",
  working: "busy",
  waiting: "mixed",
  done: "busy",
  failed: "bad",
  stopped: "bad",
} as const;

export class FleetRuns implements RunSource {
  readonly #root: string;
  readonly #find: () => Promise<Fleet | undefined>;
  #stored = new Map<string, RunCard>();
  #problem? = "Its state remote has not answered yet.";
  #listing?: Promise<void>;
  #firstList?: Promise<void>;
  #listAgainAt = 0;
  /** What only a run's journal tells, such as a question's fields or a skipped step. `of` is the version that was read. */
  readonly #cards = new Map<string, { of?: string; card?: Card }>();
  #reading: Promise<unknown> = Promise.resolve();
  /** The latest few runs that were opened. */
  readonly #shown = new Map<string, { of?: string; shown: ShownRun }>();

  /** `find` gives nothing while the project has no fleet. */
  constructor(root: string, find: () => Promise<Fleet | undefined>) {
    this.#root = root;
    this.#find = find;
  }

  async list(): Promise<Listed[]> {
    if (Date.now() >= this.#listAgainAt) this.#listing ??= this.#readList();
    this.#firstList ??= Promise.race([this.#listing, sleep(FIRST_LIST_MS, undefined, { ref: false })]);
    await this.#firstList;
    if (this.#problem) throw new OpcError("fleet", this.#problem);
    const elsewhere = [...this.#stored.values()].filter(({ run }) => !runExists(this.#root, run));
    return elsewhere.map((stored) => ({ id: stored.run, standing: standingOf(stored) }));
  }

  async card(id: string): Promise<Card> {
    const stored = this.#stored.get(id) ?? (await this.#view(id)).card;
    const known = this.#cards.get(id);
    if (known && known.of === stored.updated) return known.card ?? fleetCard({ card: stored });
    // A run at work changes too often to be read for a line in a list.
    if (standingOf(stored) !== "working") {
      this.#cards.set(id, { of: stored.updated });
      this.#reading = this.#reading
        .then(() => this.#view(id))
        .catch((error) => {
          const card = { ...fleetCard({ card: stored }), problem: explainError(error).message };
          this.#cards.set(id, { of: stored.updated, card });
          setTimeout(() => this.#cards.delete(id), LIST_MS / LIST_SHARE).unref();
        });
    }
    return fleetCard({ card: stored });
  }

  async show(id: string): Promise<ShownRun> {
    const known = this.#shown.get(id);
    const folder = known?.shown.details?.run.folder;
    if (known && known.of === this.#stored.get(id)?.updated && (!folder || existsSync(folder))) return known.shown;
    const view = await this.#view(id);
    const { run, answered } = view;
    const shown: ShownRun = { card: fleetCard(view) };
    if (run) {
      const effects = effectsOf(run, answered);
      shown.details = { run, effects, change: (await changeOfView(view)) ?? (await changeOf(run, effects)) };
    }
    this.#shown.delete(id);
    this.#shown.set(id, { of: view.card.updated, shown });
    for (const old of [...this.#shown.keys()].slice(0, -MOST_SHOWN)) this.#shown.delete(old);
    return shown;
  }

  async current(id: string): ReturnType<RunSource["current"]> {
    const view = await this.#view(id);
    return { waits: fleetCard(view).waits, run: view.run };
  }

  async decide(id: string, { address, ticket }: Wait, decision: Decision): Promise<string> {
    const steered = await decideRun(await this.#fleet(), id, { ...decision, at: address }, { ticket });
    return this.#told(steered, `Recorded at ${address}: ${decision.choice}.`);
  }

  async note(id: string, text: string): Promise<string> {
    return this.#told(await noteRun(await this.#fleet(), id, text), NOTED);
  }

  async pause(id: string): Promise<string> {
    return this.#told(await pauseRun(await this.#fleet(), id, true), PAUSED);
  }

  async goOn(id: string): Promise<string> {
    return this.#told(await pauseRun(await this.#fleet(), id, false), "The pause is over.");
  }

  async stop(id: string, reason?: string): Promise<string> {
    const steered = await stopRun(await this.#fleet(), id, reason);
    return this.#told(steered, steered.card.status === "stopped" ? "Stopped." : "It stops once its `finally` has run.");
  }

  #told(steered: Steered, words: string): string {
    this.#take(steered);
    return [words, steered.warning].filter(Boolean).join("\n");
  }

  async #fleet(): Promise<Fleet> {
    const fleet = await this.#find();
    if (fleet) return fleet;
    throw new OpcError("no-fleet", "This project has no fleet.");
  }

  async #view(id: string): Promise<RunView> {
    const view = await viewRun(await this.#fleet(), id);
    this.#take(view);
    return view;
  }

  #take(view: RunView): void {
    this.#stored.set(view.card.run, view.card);
    this.#cards.set(view.card.run, { of: view.card.updated, card: fleetCard(view) });
  }

  async #readList(): Promise<void> {
    const began = Date.now();
    const before = new Map(this.#stored);
    try {
      const fleet = await this.#find();
      const listed = new Map((fleet ? await listRuns(fleet) : []).map((stored) => [stored.run, stored]));
      // What was decided or read meanwhile is newer than the list.
      for (const [id, stored] of this.#stored) if (stored !== before.get(id)) listed.set(id, stored);
      [this.#stored, this.#problem] = [listed, undefined];
    } catch (error) {
      this.#problem = explainError(error).message;
    }
    this.#listAgainAt = Date.now() + Math.max(LIST_MS, (Date.now() - began) / LIST_SHARE);
    this.#listing = undefined;
  }
}

/** A run that was only pushed, or that a clone has pulled, is not the fleet's to steer. */
const isSteerable = ({ workflow, pulledBy }: RunCard): boolean => workflow !== undefined && pulledBy === undefined;

function standingOf(stored: RunCard): Standing {
  if (!isUnfinished(stored)) return "finished";
  if (!isSteerable(stored)) return "working";
  return stored.waiting.length > 0 ? "asking" : stored.paused ? "resting" : "working";
}

/** The fleet's own word counts for what the journal does not know: its queue, its workers and the delivery. */
function fleetCard({ card: stored, run }: Pick<RunView, "card" | "run">): Card {
  const { status, updated, opened, cost, waiting, batch, scripted, subject, paused } = stored;
  const own = run && cardOf(run);
  const canSteer = isSteerable(stored) && isUnfinished(stored);
  // The fleet itself halts a run whose attempts get nowhere.
  const isStalled =
    stored.reason !== undefined && waiting.some(({ kind, reason }) => kind === "stalled" && reason === stored.reason);
  const waits = isStalled
    ? waiting.map((wait) => ({ ...wait, findings: [], key: `stalled-${updated}` }))
    : (own?.waits ?? []);
  const agrees = own && run.status === status && status !== "working" && stored.pulledBy === undefined;
  const words = waits.length > 0 && canSteer ? "is waiting for a person" : `is ${standing(stored)}`;
  return {
    id: stored.run,
    title: titleOf(stored),
    ...(agrees ? { words: own.words, tone: own.tone } : { words, tone: TONES[status] }),
    task: own?.task ?? subject,
    at: [],
    active: updated ?? opened,
    measures: own?.measures ?? (cost ? [{ name: "cost", title: "Cost", amount: AMOUNTS.cost(cost) }] : []),
    waits: canSteer ? waits : [],
    tags: ["fleet", batch, stored.branch, scripted && "scripted"].flatMap((tag) => tag || []),
    canSteer,
    canGoOn: canSteer && paused === true,
  };
}
