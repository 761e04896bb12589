import type { Builds } from "#runtime/builds.ts";
import { Run } from "#runtime/runs/run.ts";
import { stateOf } from "#runtime/runs/state.ts";
import { runIds } from "#runtime/runs/store.ts";
import { explainError } from "#system/errors.ts";
import { requireRoot } from "#system/project.ts";
import { debtSection } from "#views/terminal/debt.ts";
import { type RunRow, runRow, runTable, unreadableRow } from "#views/terminal/list.ts";
import { runSummary } from "#views/terminal/summary.ts";
import { runOfWorktree } from "#workspace/copy-folders.ts";
import { type DebtLedger, readDebt } from "#workspace/debt.ts";
import { respond } from "../program.ts";
import { loadRun, noRunsYet, type RunOptions } from "./current-run.ts";

interface StatusOptions extends RunOptions {
  all?: boolean;
  watch?: boolean;
}

/** A query: it changes nothing, and exits with 0 however the run stands. */
export async function status(builds: Pick<Builds, "program">, options: StatusOptions): Promise<void> {
  const root = requireRoot();
  const ids = runIds(root);
  const answer = (value: object, text: (debt: DebtLedger) => string, tree = root): void => {
    const progress = readDebt(tree);
    const debt = { open: progress.open.length, security: progress.open.filter(({ security }) => security).length };
    respond(options, { value: { ...value, debt }, text: options.json ? "" : text(progress) });
  };
  const withDebt = (text: string) => (debt: DebtLedger) => [text, ...debtSection(debt, builds.program)].join("\n");

  if (ids.length === 0 && options.run === undefined && (options.all || !runOfWorktree(root))) {
    return answer(options.all ? { runs: [] } : { run: null }, withDebt(noRunsYet(builds.program, root)));
  }
  if (options.all) {
    const runs: ListedRun[] = [];
    for (const id of ids) runs.push(await describe(root, id));
    return answer({ runs: runs.map(({ value }) => value) }, withDebt(runTable(runs.map(({ row }) => row))));
  }
  const run = await loadRun(builds, options);
  if (options.watch) await (await import("./watch.ts")).watch(run);
  const state = stateOf(run);
  answer(state, (debt) => runSummary(run, state, debt), run.tree);
}

interface ListedRun {
  value: object;
  row: RunRow;
}

async function describe(root: string, id: string): Promise<ListedRun> {
  try {
    const run = await Run.load(root, id);
    const { workflow, status, progress, opened, at } = run;
    const value = {
      run: id,
      name: workflow.name,
      kind: workflow.kind,
      status,
      scripted: progress.scripted,
      opened: opened.at,
      at,
    };
    return { value, row: runRow(run) };
  } catch (error) {
    const { code, message } = explainError(error);
    return { value: { run: id, error: { code, message } }, row: unreadableRow(id, message) };
  }
}
