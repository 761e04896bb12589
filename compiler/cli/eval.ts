/** `opc eval`: do the reviewers give known changes the verdicts that they deserve? */

import type { Reply } from "#cli/program.ts";
import { refuseSpawnedAgent } from "#cli/running/current-run.ts";
import { HOSTS, type HostId } from "#protocol/hosts.ts";
import { count, sum } from "#system/amounts.ts";
import { indentedTable } from "#system/columns.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { catchInterrupts } from "#system/interrupt.ts";
import { plain } from "#system/terminal.ts";
import { type Batch, type CaseResult, lastBatches } from "../evals/batches.ts";
import { driftBetween } from "../evals/drift.ts";
import type { PlannedCase } from "../evals/plan.ts";
import { batchSummary, caseSummary, tallyOf } from "../evals/summary.ts";

export interface EvalOptions {
  json?: boolean;
  host?: HostId;
  dryRun?: boolean;
  report?: boolean;
}

const SHIPPED = "`opc eval code-review` and `opc eval staged` run the library's.";

export async function evaluate(root: string, names: string[], options: EvalOptions): Promise<Reply> {
  if (options.report) {
    if (names.length === 0) return report(root);
    throw new OpcError("usage", "--report shows the whole of the last batch. Leave out the names.", EXIT.usage);
  }
  const cases = (await import("../evals/cases.ts")).loadCases(root, names);
  const [first, ...others] = cases.length > 0 ? await (await import("../evals/plan.ts")).planCases(root, cases) : [];
  if (!first) throw new OpcError("no-cases", `There are no cases in .opc/evals/. Add one; ${SHIPPED}`, EXIT.usage);
  return judge(root, [first, ...others], options);
}

async function judge(root: string, cases: [PlannedCase, ...PlannedCase[]], options: EvalOptions): Promise<Reply> {
  const { runBatch, TRIALS } = await import("../evals/batch.ts");
  const plan = cases.map(({ name, reviewers }) => ({ name, calls: reviewers.length * TRIALS }));
  const calls = sum(plan.map((planned) => planned.calls));
  const cost = `${count(cases.length, "case")}, each judged ${TRIALS} times: ${calls} paid agent calls`;
  if (options.dryRun) {
    const rows = plan.map((planned) => [plain(planned.name), count(planned.calls, "call")]);
    return { value: { calls, cases: plan }, text: `${cost}. None was made.\n${indentedTable(rows)}` };
  }

  refuseSpawnedAgent("call reviewers");
  const { headlessAgents } = await import("#hosts/index.ts");
  // Trials run outside the project, where its hooks play no part.
  const workflow = { ...cases[0].workflow, guarded: false };
  const { host, agents } = await headlessAgents({ root, workflow, host: options.host });
  process.stderr.write(`${cost} on ${HOSTS[host].title}. Ctrl-C ends the batch.\n\n`);

  const { signal } = catchInterrupts();
  const onResult = (result: CaseResult): void =>
    void process[options.json ? "stderr" : "stdout"].write(`${caseSummary(result)}\n`);
  const { batches, notices } = lastBatches(root);
  const batch = await runBatch(root, cases, { agents, signal, onResult });
  const { value, text } = summary(batch, batches[0], notices);
  return { value, text: `\n${text}`, exit: tallyOf(batch).right === cases.length ? EXIT.ok : EXIT.failed };
}

function report(root: string): Reply {
  const { batches, notices } = lastBatches(root);
  const [last, before] = batches;
  if (!last) {
    const advice = `There is no complete batch yet. \`opc eval\` runs the cases in .opc/evals/; ${SHIPPED}`;
    return { value: { batch: null, cases: [], drift: null, notices }, text: plain([...notices, advice].join("\n")) };
  }
  const { value, text } = summary(last, before, notices);
  return { value, text: [`Batch ${last.batch}`, "", ...last.cases.map(caseSummary), "", text].join("\n") };
}

function summary(batch: Batch, before: Batch | undefined, notices: string[]): Reply {
  const drift = before && batch.complete ? driftBetween(before, batch) : undefined;
  return {
    value: { ...batch, ...tallyOf(batch), drift: drift ?? null, notices },
    text: [batchSummary(batch, drift), ...notices.map(plain)].join("\n"),
  };
}
