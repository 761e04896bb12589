/** The runs in this project's `.opc/runs/`. A list reads only their summaries; a run is replayed when it is shown. */
import { join } from "node:path";
import type { Effect } from "#protocol/effects.ts";
import { type Decision, settle } from "#runtime/runs/decide.ts";
import { isDrivenHeadless } from "#runtime/runs/presence.ts";
import { Run } from "#runtime/runs/run.ts";
import { wakeAtOf } from "#runtime/runs/sleeps.ts";
import { setPaused } from "#runtime/runs/steering.ts";
import { runFolder, runIds } from "#runtime/runs/store.ts";
import { isOver, readSummary } from "#runtime/runs/summary.ts";
import type { Wait } from "#runtime/runs/waits.ts";
import { resumeCommand } from "#runtime/runs/work-on.ts";
import { ifPossible, OpcError } from "#system/errors.ts";
import { Locks } from "#system/locks.ts";
import { isAlive } from "#system/processes.ts";
import { changeOf, type RunChange } from "#views/report/changes.ts";
import { effectsOf } from "#views/report/facts.ts";
import { isUnattended } from "#views/terminal/spans.ts";
import { debtNotice } from "#workspace/debt.ts";
import { canResume, OpcCommands } from "./opc-commands.ts";
import {
  type Card,
  cardOf,
  keyedWaits,
  type Listed,
  NOTED,
  PAUSED,
  type RunSource,
  type ShownRun,
  type Standing,
} from "./source.ts";

const MOST_LOADED = 100;
/** However large the repository, reading an unfinished run's diff takes no more than this share of the time. */
const DIFF_SHARE = 0.1;

interface Loaded {
  run: Run;
  answered: Effect[];
  change?: { value: RunChange; entries: number; until: number };
}

export class ProjectRuns implements RunSource {
  readonly #root: string;
  readonly #commands: OpcCommands;
  /** The one that was used last comes last. */
  readonly #loaded = new Map<string, Loaded>();
  readonly #finished = new Set<string>();

  constructor(root: string) {
    this.#root = root;
    this.#commands = new OpcCommands(root);
  }

  async list(): Promise<Listed[]> {
    return runIds(this.#root).map((id) => {
      const standing = this.#finished.has(id) ? "finished" : this.#standingOf(id);
      return { id, standing };
    });
  }

  async card(id: string): Promise<Card> {
    return this.#cardOf(await this.#run(id));
  }

  async show(id: string): Promise<ShownRun> {
    const loaded = await this.#load(id);
    const { run, answered } = loaded;
    const entries = run.history.length;
    if (loaded.change?.entries !== entries || Date.now() > loaded.change.until) {
      const began = Date.now();
      const value = await changeOf(run, effectsOf(run, answered));
      const until = run.progress.ended ? Infinity : Date.now() + (Date.now() - began) / DIFF_SHARE;
      loaded.change = { value, entries, until };
    }
    return {
      card: this.#cardOf(run),
      details: { run, effects: effectsOf(run, answered), change: loaded.change.value },
    };
  }

  async current(id: string): ReturnType<RunSource["current"]> {
    const run = await this.#run(id);
    return { waits: keyedWaits(run), run };
  }

  async decide(id: string, wait: Wait, decision: Decision): Promise<string> {
    const run = await this.#run(id);
    const debt = await settle(run, wait, decision);
    const next = run.status === "working" ? this.#takeOn(run) : "";
    return [`Recorded at ${wait.address}: ${decision.choice}.`, next, debt && debtNotice(debt, run.tree)]
      .filter(Boolean)
      .join(" ");
  }

  async note(id: string, text: string): Promise<string> {
    await this.#commands.run(["note", "--run", id, "--json", "--", text]);
    return NOTED;
  }

  async pause(id: string): Promise<string> {
    await this.#commands.run(["pause", "--run", id, "--json"]);
    return PAUSED;
  }

  async goOn(id: string): Promise<string> {
    const run = await this.#run(id);
    if (isOver(run.status)) throw new OpcError("run-over", `Run ${id} is over (${run.status}).`);
    if (run.progress.paused) await setPaused(run, false);
    return run.status === "working" ? this.#takeOn(run) : "The pause is over.";
  }

  async stop(id: string, reason?: string): Promise<string> {
    await this.#commands.run(["stop", "--run", id, "--json", ...(reason ? [`--reason=${reason}`] : [])]);
    return "Stopped. The files stay as they are.";
  }

  /** A decision is only recorded, so something must run what follows. */
  #takeOn(run: Run): string {
    if (run.progress.paused) return "The run is still paused.";
    if (canResume(run)) {
      this.#commands.resume(run);
      return "The run goes on.";
    }
    const { way } = run.progress.mode;
    return way === "chat" || way === "native" ? "Tell its chat to go on." : `Go on with: ${resumeCommand(run)}`;
  }

  #cardOf(run: Run): Card {
    const card = cardOf(run);
    if (isOver(run.status)) this.#finished.add(run.id);
    const { mode, inFlight, paused } = run.progress;
    if (mode.way === "chat" && run.status === "working" && inFlight.size === 0 && !paused && !wakeAtOf(run)) {
      return { ...card, words: "is waiting for its chat to go on", tone: "mixed" };
    }
    const isLeft = isUnattended(run) || (wakeAtOf(run) !== undefined && !isDrivenHeadless(run));
    if (!isLeft || card.canGoOn) return card;
    if (this.#commands.isResuming(run.id)) return { ...card, words: "is about to go on", tone: "busy" };
    return { ...card, canGoOn: canResume(run), problem: this.#commands.problemOf(run.id) };
  }

  #standingOf(id: string): Standing {
    const summary = ifPossible(() => readSummary(this.#root, id));
    if (!summary) return "resting";
    const { status, waiting, paused, way, wakeAt, process } = summary;
    if (isOver(status)) {
      this.#finished.add(id);
      return "finished";
    }
    if (waiting.length > 0) return "asking";
    if (paused) return "resting";
    if (way === "chat" || way === "native" || wakeAt || this.#commands.isResuming(id)) return "working";
    const locks = new Locks(join(runFolder(this.#root, id), "locks"));
    return (process && isAlive(process)) || isDrivenHeadless({ locks }) ? "working" : "resting";
  }

  async #run(id: string): Promise<Run> {
    return (await this.#load(id)).run;
  }

  async #load(id: string): Promise<Loaded> {
    const known = this.#loaded.get(id);
    // A run that was archived or damaged since is read anew, which finds it or says what is wrong.
    const isCurrent = await known?.run.refresh().then(
      () => true,
      () => false,
    );
    this.#loaded.delete(id);
    const answered: Effect[] = [];
    const onAnswered = (effect: Effect): void => void answered.push(effect);
    const loaded = known && isCurrent ? known : { answered, run: await Run.load(this.#root, id, { onAnswered }) };
    this.#loaded.set(id, loaded);
    const [oldest = ""] = this.#loaded.keys();
    if (this.#loaded.size > MOST_LOADED) this.#loaded.delete(oldest);
    return loaded;
  }
}
