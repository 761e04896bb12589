import { parse } from "node:path";
import { respond } from "#cli/program.ts";
import { refuseSpawnedAgent } from "#cli/running/current-run.ts";
import { type InputOptions, varsOf } from "#cli/running/request.ts";
import { readBatch, type Task } from "#fleet/batch-file.ts";
import { pin } from "#fleet/pin.ts";
import { queueOptions } from "#fleet/server.ts";
import { submit as queueRuns } from "#fleet/submit.ts";
import { readScenario } from "#hosts/scripted/scenario.ts";
import type { JsonObject } from "#protocol/json.ts";
import type { Workflow } from "#protocol/manifest.ts";
import { checkSubject } from "#runtime/claims/hold.ts";
import { count } from "#system/amounts.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { readInputs, readValues } from "#system/inputs.ts";
import { requireRoot } from "#system/project.ts";
import { plain, shellWord, warn } from "#system/terminal.ts";
import { compilingBuilds } from "../../store/compiling-builds.ts";
import { ensureBuild, peekBuild } from "../../store/ensure.ts";
import { requireFleet } from "./open.ts";

interface SubmitOptions extends InputOptions {
  json?: boolean;
  each?: string;
  subject?: string;
  after?: string[];
  batch?: string;
  ref?: string;
  scenario?: string;
}

export async function submit(flow: string, words: string[], options: SubmitOptions): Promise<void> {
  refuseSpawnedAgent("queue a run");
  const root = requireRoot();
  await ensureBuild(root);
  const fleet = await requireFleet(root);
  // A wrong address is told before anything slow.
  queueOptions(fleet);
  const batch = batchName(options);
  const scenario = options.scenario === undefined ? undefined : await readScenario(options.scenario);
  const pinned = await pin(fleet, {
    flow,
    ref: options.ref,
    vars: varsOf(options),
    builds: compilingBuilds(peekBuild),
  });
  const tasks = await tasksOf(pinned.workflow, words, options, scenario?.inputs);
  const runs = await queueRuns(fleet, { pinned, tasks, batch, scenario });

  if (pinned.leavesEdits) warn("The runs start from your last commit, without the edits here that are not committed.");
  const [first] = runs;
  const from = `${pinned.workflow.name}, from commit ${pinned.commit.slice(0, 7)}`;
  const lines =
    batch === undefined
      ? [`Queued run ${first?.run} of ${from}.`, `Follow it: opc status --watch --run ${first?.run}`]
      : [
          `Queued ${count(runs.length, "run")} of ${from}, as the batch ${batch}.`,
          `See them: opc fleet status --batch ${shellWord(batch)}`,
        ];
  const value = { run: options.each === undefined ? first?.run : undefined, runs, batch, commit: pinned.commit };
  respond(options, { value, text: plain(lines.join("\n")) });
}

function batchName({ each, batch = each && parse(each).name }: SubmitOptions): string | undefined {
  const name = batch?.trim().normalize();
  if (name === undefined || /^\P{Cc}{1,100}$/u.test(name)) return name;
  throw new OpcError("usage", "A batch's name is one line of 1 to 100 characters.", EXIT.usage);
}

async function tasksOf(
  workflow: Workflow,
  words: string[],
  options: SubmitOptions,
  defaults?: JsonObject,
): Promise<Task[]> {
  const { each, subject, input: pairs, inputs: file } = options;
  const after = (options.after ?? []).map(checkSubject);
  const text = words.length > 0 ? words.join(" ") : undefined;
  if (each === undefined) {
    const inputs = await readInputs(workflow, { text, pairs, file, defaults });
    return [{ inputs, subject: subject === undefined ? undefined : checkSubject(subject), after }];
  }
  if (text !== undefined && workflow.textInput === undefined) await readInputs(workflow, { text });
  const typed = text === undefined ? pairs : [`${workflow.textInput}=${text}`, ...(pairs ?? [])];
  return readBatch(each, workflow, {
    inputs: { ...defaults, ...(await readValues(workflow.inputs, { pairs: typed, file })) },
    after,
  });
}
