import { EXIT, explainError } from "../../errors.ts";
import { requireRoot } from "../../project.ts";
import { Run } from "../../runs/run.ts";
import { runIds } from "../../runs/store.ts";
import { type ListedRun, runTable } from "../../views/list.ts";
import type { Builds } from "../builds.ts";
import { respond } from "../program.ts";
import { loadRun, noRunsYet, type RunOptions, report } from "./session.ts";

/** A query: it changes nothing, and exits with 0 however the run stands. */
export async function status(builds: Builds, options: RunOptions & { all?: boolean }): Promise<void> {
  const root = requireRoot();
  const ids = runIds(root);
  if (ids.length === 0 && options.run === undefined) {
    return respond(options, { value: options.all ? { runs: [] } : { run: null }, text: noRunsYet(builds.program) });
  }
  if (!options.all) return report(await loadRun(builds, options), options, EXIT.ok);

  const runs: ListedRun[] = [];
  for (const id of ids) runs.push(await describe(root, id));
  respond(options, { value: { runs }, text: runTable(runs) });
}

async function describe(root: string, id: string): Promise<ListedRun> {
  try {
    const { workflow, status, ledger, opened, pending } = await Run.load(root, id);
    const at = [...new Set(pending.map(({ address }) => address))];
    return {
      run: id,
      name: workflow.name,
      kind: workflow.kind,
      status,
      scripted: ledger.scripted,
      opened: opened.at,
      at,
    };
  } catch (error) {
    const { code, message } = explainError(error);
    return { run: id, error: { code, message } };
  }
}
