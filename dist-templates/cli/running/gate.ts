import type { AcceptedFinding, RunFinding, Verdict } from "#protocol/findings.ts";
import type { HostId } from "#protocol/hosts.ts";
import type { Builds } from "#runtime/builds.ts";
import { currentActor } from "#runtime/runs/actor.ts";
import { advance } from "#runtime/runs/advance.ts";
import type { Agents } from "#runtime/runs/agents.ts";
import { gateVerdict, pruneGateRuns } from "#runtime/runs/gates.ts";
import { openRun } from "#runtime/runs/open.ts";
import type { Run } from "#runtime/runs/run.ts";
import { stateOf } from "#runtime/runs/state.ts";
import { workOn } from "#runtime/runs/work-on.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { requireRoot } from "#system/project.ts";
import { plain } from "#system/terminal.ts";
import { gateSarif } from "#views/sarif.ts";
import { gateSummary } from "#views/terminal/gate.ts";
import { type Progress, withProgress } from "#views/terminal/progress.ts";
import { debtNotice, writeDebt } from "#workspace/debt.ts";
import { repositoryPrefix } from "#workspace/git/git-folder.ts";
import { type Reply, respond } from "../program.ts";
import { refuseSpawnedAgent } from "./current-run.ts";
import { gateRequest, type InputOptions } from "./request.ts";

interface GateOptions extends InputOptions {
  json?: boolean;
  format?: "text" | "sarif";
  host?: HostId;
  waive?: string;
  acceptRisk?: boolean;
  until?: string;
}

export async function gate(builds: Builds, name: string, options: GateOptions): Promise<void> {
  const root = requireRoot();
  if (options.waive !== undefined) return waive(builds, root, name, options.waive, options);
  if (options.until !== undefined) {
    throw new OpcError("usage", "Only a waiver takes --until, which says what closes its debt.", EXIT.usage);
  }
  respond(options, await judgeByGate(builds, root, name, options));
}

type GateReply = Reply & { value: { verdict: Verdict; findings: RunFinding[]; accepted: AcceptedFinding[] } };

export async function judgeByGate(
  builds: Builds,
  root: string,
  name: string,
  options: GateOptions,
): Promise<GateReply> {
  const { host } = options;
  const run = await openRun(root, {
    ...(await gateRequest(builds, root, name, options)),
    mode: { way: "headless", host },
  });
  pruneGateRuns(root);

  // Nobody comes back to a gate's run, so whatever leaves it unfinished also ends it.
  return judge(run, options).finally(() => run.stop());
}

async function judge(run: Run, { host, format }: GateOptions): Promise<GateReply> {
  const agents = (): Promise<Agents> => reviewers(run, host);
  const work = (progress?: Progress): Promise<void> =>
    workOn(run, (signal) => advance(run, { agents, signal, onChange: () => progress?.show() }));
  await (process.stderr.isTTY ? withProgress(run, work) : work());
  const verdict = gateVerdict(run);
  const { findings, accepted, notices, reason, vars } = stateOf(run);
  if (reason) notices.push(reason);
  if (run.waits.some(({ limits }) => limits))
    notices.push("The gate could not finish within the `limits` of opc.yaml.");
  const value = { verdict, findings, accepted, notices, vars, run: run.id };
  const text =
    format === "sarif"
      ? gateSarif(run.workflow.name, value, repositoryPrefix(run.root))
      : gateSummary(run, verdict, value);
  return { value, text, exit: verdict === "pass" ? EXIT.ok : EXIT.failed };
}

/** Where no host can be called, the reviews are `blocked` and say why. */
async function reviewers({ root, workflow, program }: Run, host: HostId | undefined): Promise<Agents> {
  try {
    refuseSpawnedAgent("call reviewers");
    const { headlessAgents } = await import("#hosts/index.ts");
    return (await headlessAgents({ root, workflow, host })).agents;
  } catch (error) {
    if (!(error instanceof OpcError)) throw error;
    const inChat = `In a chat, \`${program} start --gate ${workflow.name}\` has subagents review instead.`;
    return async () => ({
      answer: { unavailable: error.code === "no-host" ? `${error.message}\n${inChat}` : error.message },
    });
  }
}

async function waive(builds: Builds, root: string, name: string, reason: string, options: GateOptions): Promise<void> {
  refuseSpawnedAgent("waive a gate");
  const { workflow } = await builds.gate(root, name, {});
  if (workflow.security && !options.acceptRisk) {
    throw new OpcError("usage", `${name} is a security gate. To waive it, add --accept-risk.`, EXIT.usage);
  }
  if (reason.trim() === "") {
    throw new OpcError("no-reason", "A waiver needs a reason. Say why after --waive.", EXIT.usage);
  }
  const { recordWaiver } = await import("#workspace/evidence/record.ts");
  const { debtOfWaiver } = await import("#runtime/runs/debt.ts");
  const actor = currentActor();
  // The debt comes first, so that no crash leaves a waiver that is not on the record.
  const debt = writeDebt(root, await debtOfWaiver(root, workflow, { actor, reason, until: options.until }));
  const { waiver } = await recordWaiver(root, workflow, { actor, reason });
  const text = `Gate ${name} is waived by ${waiver?.actor} for the files as they are now. It has not passed, and any edit voids the waiver.\n${debtNotice(debt, root)}`;
  respond(options, {
    value: { verdict: "waived", findings: [], notices: [], waiver, debt: debt.id },
    text: plain(text),
  });
}
