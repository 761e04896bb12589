/** What others are shown of a run: the value of `--json`, and the summary that hooks read. */

import { existsSync } from "node:fs";
import { withoutItems } from "#protocol/address.ts";
import { offeredSchema } from "#protocol/answers.ts";
import { subagentName } from "#protocol/bridge.ts";
import { type AcceptedFinding, acceptedWords, type RunFinding } from "#protocol/findings.ts";
import type { Json } from "#protocol/json.ts";
import type { Workflow } from "#protocol/manifest.ts";
import type { Schema } from "#protocol/schema.ts";
import type { DoneBy, Note } from "#protocol/steering.ts";
import { allVisits, openFindings, type Visit } from "#protocol/trace.ts";
import { withIds } from "#scans/finding-ids.ts";
import { hasUntold, readNotified } from "#system/notify.ts";
import type { ProcessMark } from "#system/processes.ts";
import { stepCopiesOf } from "#workspace/copy-folders.ts";
import { branchAt } from "#workspace/git/git-folder.ts";
import type { OwnWorktree } from "../journal/entries.ts";
import { limitNotices } from "./limits.ts";
import type { Progress, Usage } from "./progress.ts";
import type { Run } from "./run.ts";
import { wakeAtOf } from "./sleeps.ts";
import { steeringNotices } from "./steering.ts";
import { isOver, type RunStatus, type RunSummary, SUMMARY_FORMAT } from "./summary.ts";
import { promptFor } from "./tickets.ts";
import type { Wait } from "./waits.ts";

/** How often a supervising agent may decide `retry` in one run. */
const AGENT_RETRIES = 3;

export interface Work {
  ticket: string;
  address: string;
  role: string;
  /** The type of subagent to give it to, which has the model and effort of the role or the step. */
  subagent: string;
  prompt: string;
  schema: Schema;
}

export interface RunState {
  run: string;
  name: string;
  kind: Workflow["kind"];
  status: RunStatus;
  /** Why it was stopped, or how its script broke. */
  reason?: string;
  /** Who paused it, while it is paused. */
  paused?: DoneBy;
  redo?: Progress["redo"];
  /** From `opc note`, if there are any. */
  notes?: Note[];
  /** Some of its agents' answers came from a scenario. */
  scripted: boolean;
  /** What `--var` replaced for this run. */
  vars?: Record<string, string>;
  subject?: string;
  /** Its own git worktree. `folder` is absolute. */
  worktree?: OwnWorktree;
  path: string[];
  findings: RunFinding[];
  /** What scans found, and a person has accepted. */
  accepted: AcceptedFinding[];
  work: Work[];
  /** When it goes on, as an ISO time, if it has nothing to do but sleep. */
  wakeAt?: string;
  waiting: Omit<Wait, "ticket" | "limits">[];
  result?: Json;
  notices: string[];
  used: Usage;
}

export function stateOf(run: Run): RunState {
  const { progress, trace, outcome, workflow } = run;
  const visits = allVisits(trace.visits);
  const stepNotices = visits.flatMap(({ address, notices }) =>
    notices.map((notice) => (notice.includes(`"${address}/`) ? notice : `${address}: ${notice}`)),
  );
  return {
    run: run.id,
    name: workflow.name,
    kind: workflow.kind,
    status: run.status,
    reason: progress.ended?.reason ?? outcome?.reason,
    paused: isOver(run.status) ? undefined : progress.paused,
    redo: progress.redo,
    notes: progress.notes.length > 0 ? [...progress.notes] : undefined,
    scripted: progress.scripted,
    vars: workflow.replacedVars,
    subject: run.opened.subject,
    worktree: run.opened.worktree && { ...run.opened.worktree, folder: run.tree },
    path: visits.map(({ address }) => address),
    findings: findingsOf(run),
    accepted: [...progress.accepted.values()],
    work: run.calls.allowed.map((effect) => {
      const { ticket, address, role, schema } = effect;
      return {
        ticket,
        address,
        role,
        subagent: subagentName(effect),
        prompt: promptFor(run, effect),
        schema: offeredSchema(schema),
      };
    }),
    wakeAt: wakeAtOf(run),
    waiting: run.waits.map(({ ticket: _ticket, limits: _limits, ...shown }) => shown),
    result: outcome?.result,
    notices: [
      ...new Set([
        ...varNotices(workflow),
        ...(workflow.without ?? []).map((name) => `\`--without ${name}\` left that extension out of this run.`),
        ...steeringNotices(run),
        ...stepNotices,
        ...progress.notices,
        ...Array.from(progress.accepted.values(), (finding) => `${finding.location}: ${acceptedWords(finding)}`),
        ...limitNotices(workflow.limits, progress),
        ...worktreeNotices(run),
        ...(workflow.notify ? readNotified(run.folder).notices : []),
        ...leftoverNotices(run, stepNotices),
      ]),
    ],
    used: { ...progress.used },
  };
}

function varNotices({ replacedVars = {} }: Workflow): string[] {
  return Object.entries(replacedVars).map(
    ([name, value]) =>
      `\`--var ${name}=${value}\` replaced vars.${name} for this run, so its passes leave no evidence.`,
  );
}

/** What is still open. A scan's finding keeps the id that the scan gave it. */
export function findingsOf({ trace }: Run): RunFinding[] {
  return openFindings(trace).flatMap((finding) => withIds(withoutItems(finding.address), [finding]));
}

function worktreeNotices({ opened: { worktree }, tree }: Run): string[] {
  if (!worktree || !existsSync(tree)) return [];
  const branch = branchAt(tree) ?? worktree.branch;
  // A flow that moved to a branch of its own has its own way to hand the work in.
  const advice = branch === worktree.branch ? ". To keep it, commit it there and merge" : ", on";
  return [`The work is in the git worktree ${worktree.folder}${advice} the branch ${branch}.`];
}

/** A run that was stopped in the middle of an isolated step never got to say where that work is. */
function leftoverNotices({ status, tree, id }: Run, told: string[]): string[] {
  return (isOver(status) ? stepCopiesOf(tree, id) : [])
    .filter((folder) => !told.some((notice) => notice.includes(folder)))
    .map((folder) => `Work that was not merged is in ${folder}. Take what you need, and remove that folder.`);
}

/** What `notify` is to hear of, by names that stay the same: the end, or each question and halt. */
export function eventsToTell({ progress, waits, workflow }: Run): string[] {
  if (!workflow.notify) return [];
  return progress.ended ? ["end"] : waits.map(({ ticket }) => ticket ?? `limit ${JSON.stringify(progress.granted)}`);
}

function agentMayRetry({ waits, progress }: Run): boolean {
  const routine = ({ kind, security, choices }: Wait): boolean =>
    kind !== "ask" && kind !== "limit" && !security && choices.includes("retry");
  return waits.length > 0 && waits.every(routine) && progress.retriesInChat < AGENT_RETRIES;
}

export function summaryOf(run: Run, process: ProcessMark | undefined): RunSummary {
  const { name, kind, writes } = run.workflow;
  const { at } = run;
  const current =
    at.length === 0 ? [] : currentVisits(run.trace.visits, new Set(run.waits.map(({ address }) => address)));
  return {
    format: SUMMARY_FORMAT,
    run: run.id,
    name,
    kind,
    status: run.status,
    writes,
    ...run.progress.mode,
    subject: run.opened.subject,
    ownWorktree: run.opened.worktree && true,
    process: run.status === "working" ? process : undefined,
    opened: run.opened.at,
    active: new Date().toISOString(),
    wakeAt: wakeAtOf(run),
    paused: run.progress.paused && !isOver(run.status) ? true : undefined,
    at,
    during: [...new Set(current.map(({ flow, step }) => `${flow}/${step}`))],
    waiting: run.waits.map(({ kind, address, reason, choices }) => ({ kind, address, reason, choices })),
    agentMayRetry: agentMayRetry(run),
    untold: hasUntold(run.folder, eventsToTell(run)) || undefined,
  };
}

/** Only the last visit of a list can be in progress. One that has halted has its verdict, but the run is still there. */
function currentVisits(visits: readonly Visit[], halted: ReadonlySet<string>): Visit[] {
  const last = visits.at(-1);
  if (!last || (last.verdict && !halted.has(last.address))) return [];
  return [last, ...last.branches.flatMap((branch) => currentVisits(branch, halted))];
}
