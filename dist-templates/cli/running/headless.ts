/** `opc run` and `opc resume`: the runtime calls the agents itself. */

import { relative } from "node:path";
import { readScenario, type Scenario } from "#hosts/scripted/scenario.ts";
import { type ScriptedAnswers, scriptedAnswers } from "#hosts/scripted/scripted.ts";
import type { Effect, PersonEffect } from "#protocol/effects.ts";
import type { HostId } from "#protocol/hosts.ts";
import type { Workflow } from "#protocol/manifest.ts";
import type { Sleep } from "#protocol/sleep.ts";
import type { Builds } from "#runtime/builds.ts";
import { currentChat } from "#runtime/runs/actor.ts";
import { advance } from "#runtime/runs/advance.ts";
import type { Agents } from "#runtime/runs/agents.ts";
import { settle } from "#runtime/runs/decide.ts";
import { openRun } from "#runtime/runs/open.ts";
import { isDrivenHeadless } from "#runtime/runs/presence.ts";
import type { RunMode } from "#runtime/runs/progress.ts";
import type { Run } from "#runtime/runs/run.ts";
import { sleepsOf } from "#runtime/runs/sleeps.ts";
import { setPaused } from "#runtime/runs/steering.ts";
import { isOver } from "#runtime/runs/summary.ts";
import { workOn } from "#runtime/runs/work-on.ts";
import { requireRoot } from "#system/project.ts";
import { plain } from "#system/terminal.ts";
import { type Progress, withProgress } from "#views/terminal/progress.ts";
import { modeWords } from "#views/terminal/wording.ts";
import { debtNotice } from "#workspace/debt.ts";
import { loadRun, type RunOptions, refuseSpawnedAgent, respondWithRun } from "./current-run.ts";
import { flowRequest, type RequestOptions } from "./request.ts";

const QUESTION_POLL_MS = 500;

interface HeadlessOptions extends RunOptions {
  host?: HostId;
  scenario?: string;
  now?: boolean;
}

/** Who answers for the agents and, in a scenario, for the people. */
interface Responders {
  mode: RunMode;
  agents(): Promise<Agents>;
  decide?: ScriptedAnswers["decide"];
}

export async function run(
  builds: Builds,
  name: string | undefined,
  text: string[],
  options: HeadlessOptions & RequestOptions,
): Promise<void> {
  refuseSpawnedAgent("start a run");
  const root = requireRoot();
  const scenario = options.scenario === undefined ? undefined : await readScenario(options.scenario);
  const request = await flowRequest(builds, root, [name, ...text], options, scenario?.inputs);
  const { workflow } = request;
  const responders = scenario
    ? scriptedResponders(scenario, relative(root, options.scenario ?? ""), [])
    : await hostResponders(root, workflow, options.host, workflow.calls.most > 0);
  await drive(await openRun(root, { ...request, mode: responders.mode }), responders, options);
}

export async function resume(builds: Builds, options: HeadlessOptions): Promise<void> {
  refuseSpawnedAgent("resume a run");
  const scenario = options.scenario === undefined ? undefined : await readScenario(options.scenario);
  const answered: Effect[] = [];
  const run = await loadRun(builds, { ...options, onAnswered: scenario && ((effect) => answered.push(effect)) });
  if (isOver(run.status)) {
    await run.save();
    return respondWithRun(run, options);
  }
  const { way, host: lastHost } = run.progress.mode;
  // A pause does not change who drives the run.
  if (run.progress.paused && (way === "chat" || way === "native") && !options.host && !scenario) {
    await setPaused(run, false);
    return way === "chat" ? (await import("./chat.ts")).goOn(run, options) : respondWithRun(run, options);
  }
  const host = options.host ?? (way === "headless" ? lastHost : undefined);
  const responders = scenario
    ? scriptedResponders(scenario, relative(run.root, options.scenario ?? ""), answered)
    : await hostResponders(run.root, run.workflow, host, options.host !== undefined);
  if (run.progress.paused) await setPaused(run, false);
  // Joining a process that drives the run in the same way is no change of mode.
  const joins = way === responders.mode.way && lastHost === responders.mode.host && isDrivenHeadless(run);
  if (!joins) await run.takeOver(responders.mode);
  if (options.now) await endOutages(run);
  await drive(run, responders, options);
}

/** For a person who knows better than the reset that a host named, such as after buying more quota. */
function endOutages(run: Run): Promise<void> {
  const until = new Date().toISOString();
  const outages = (): Sleep[] => sleepsOf(run).filter(({ cause }) => cause === "outage");
  return run.record(() => outages().map(({ ticket, reason = "" }) => ({ type: "put-off", ticket, until, reason })));
}

function scriptedResponders(scenario: Scenario, file: string, answered: readonly Effect[]): Responders {
  const { agents, decide } = scriptedAnswers(scenario, answered);
  return { mode: { way: "scripted", scenario: file }, agents: async () => agents, decide };
}

/** Unless it is wanted `now`, a host is looked for only when an agent is due: what is left may need none. */
async function hostResponders(
  root: string,
  workflow: Workflow,
  host: HostId | undefined,
  now: boolean,
): Promise<Responders> {
  const find = async () => (await import("#hosts/index.ts")).headlessAgents({ root, workflow, host });
  const found = now ? await find() : undefined;
  return {
    mode: { way: "headless", host: found?.host ?? host },
    agents: async () => (found ?? (await find())).agents,
  };
}

async function drive(run: Run, { mode, agents, decide }: Responders, options: RunOptions): Promise<void> {
  process.stderr.write(plain(`${`Running ${run.workflow.name} as ${run.id} ${modeWords(mode)}`.trimEnd()}\n`));
  const atTerminal = process.stdin.isTTY && process.stderr.isTTY && !options.json && !currentChat();
  const consulted = new Set<string>();

  await withProgress(run, (progress) =>
    workOn(run, async (signal) => {
      do await advance(run, { agents, signal, onChange: () => progress.show() });
      while (
        !run.progress.paused &&
        (run.status === "working" ||
          (decide && (await decideByScenario(run, decide, consulted))) ||
          (atTerminal && (await decideInPlace(run, progress, signal))))
      );
    }),
  );
  process.stderr.write("\n");
  respondWithRun(run, options);
}

/** Whether the scenario decided anything. It is consulted once for each ticket, as that uses up an answer. */
async function decideByScenario(run: Run, decide: ScriptedAnswers["decide"], consulted: Set<string>): Promise<boolean> {
  for (const wait of run.waits) {
    const effect = run.pending.find((pending): pending is PersonEffect => pending.ticket === wait.ticket);
    if (!effect || consulted.has(effect.ticket)) continue;
    consulted.add(effect.ticket);
    const answer = decide(effect);
    if (!answer) continue;
    await settle(
      run,
      wait,
      { note: answer.choice === "skip" ? "The scenario says so." : undefined, ...answer, acceptRisk: true },
      "scenario",
    );
    return true;
  }
  return false;
}

/** Whether the run can go on: the person decided, or somebody did from another terminal meanwhile. */
async function decideInPlace(run: Run, progress: Progress, signal: AbortSignal): Promise<boolean> {
  const [wait] = run.waits;
  if (!wait) return false;
  progress.leave();
  const { askInPlace } = await import("#views/terminal/question.ts");
  const moot = new AbortController();
  const known = run.history.length;
  const hasMoved = (): boolean => run.history.length > known;
  const watcher = setInterval(() => {
    run.refresh().then(
      () => (hasMoved() || signal.aborted) && moot.abort(),
      () => moot.abort(),
    );
  }, QUESTION_POLL_MS);
  const decision = await askInPlace(wait, moot.signal).finally(() => clearInterval(watcher));
  await run.refresh();
  if (hasMoved()) return true;
  const debt = decision && (await settle(run, wait, decision));
  if (debt) process.stderr.write(`${debtNotice(debt, run.tree)}\n`);
  return decision !== undefined;
}
