import { join } from "node:path";
import type { JsonObject } from "../../protocol/json.ts";
import { writeWhole } from "../files.ts";
import { currentActor } from "./actor.ts";
import type { Driver } from "./ledger.ts";
import { Run } from "./run.ts";
import { createRunFolder, type Kept, newRunId, prepareRunsFolder, runFolder } from "./store.ts";
import { type RunSummary, SUMMARY_FILE, SUMMARY_FORMAT } from "./summary.ts";
import { holdWorkTree } from "./work-tree.ts";

export interface OpenOptions extends Kept {
  /** From `checkInputs`. */
  inputs: JsonObject;
  driver: Driver;
  /** From `newRunId`, where the id was needed before the run. */
  id?: string;
  /** A git revision to measure the change from. */
  base?: string;
  subject?: string;
  /** How the user starts opc, for messages. */
  program?: string;
}

/** Opens a new run, and performs nothing yet. One that writes is refused while another holds the work tree. */
export async function openRun(root: string, options: OpenOptions): Promise<Run> {
  const { workflow, source, inputs, driver, subject, id = newRunId(), program = "opc" } = options;
  const { name, kind, writes } = workflow;
  const { resolveBase } = await import("../git/base.ts");
  const base = await resolveBase(root, { writes, ref: options.base });
  prepareRunsFolder(root);

  const create = (): void => {
    const facts = { run: id, inputs, base, actor: currentActor(), subject };
    createRunFolder(root, { workflow, source }, facts, { type: "driven", ...driver });
    const now = new Date().toISOString();
    const summary: RunSummary = {
      ...{ format: SUMMARY_FORMAT, run: id, name, kind, status: "working", writes, ...driver, subject },
      ...{ opened: now, active: now, at: [], during: [], waiting: [], agentMayRetry: false },
    };
    writeWhole(join(runFolder(root, id), SUMMARY_FILE), JSON.stringify(summary));
  };
  if (writes) holdWorkTree(root, id, program, create);
  else create();

  const run = await Run.load(root, id, { source, program });
  await run.save();
  return run;
}
