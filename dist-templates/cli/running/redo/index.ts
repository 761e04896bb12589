/** `opc redo`. Like `decide` it only records: `resume`, or `next` in a chat, goes on with the new run. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { redact } from "#protocol/redact.ts";
import type { Builds } from "#runtime/builds.ts";
import { refuseIfClaimed } from "#runtime/claims/hold.ts";
import type { Run } from "#runtime/runs/run.ts";
import { stateOf } from "#runtime/runs/state.ts";
import { newRunId } from "#runtime/runs/store.ts";
import { isOver } from "#runtime/runs/summary.ts";
import { holdWriteLock } from "#runtime/runs/write-lock.ts";
import { EXIT, OpcError } from "#system/errors.ts";
import { oneLine, plain } from "#system/terminal.ts";
import { indent, noticeLines, section } from "#views/terminal/parts.ts";
import { nextStep, waitSections } from "#views/terminal/summary.ts";
import { stepCopiesOf } from "#workspace/copy-folders.ts";
import { openWorkspace } from "#workspace/git/store.ts";
import { rewind } from "#workspace/rewind.ts";
import { respond } from "../../program.ts";
import { loadRun, type RunOptions, refuseSpawnedAgent } from "../current-run.ts";
import { checkNote } from "../steer.ts";
import { openRedone } from "./carry.ts";
import { cleanupFailures } from "./cleanups.ts";
import { planRedo, type RedoPlan } from "./plan.ts";

const STOP_PATIENCE_MS = 60_000;

interface RedoOptions extends RunOptions {
  note?: string;
  restore?: boolean;
  yes?: boolean;
}

export async function redo(builds: Builds, address: string, options: RedoOptions): Promise<void> {
  refuseSpawnedAgent("redo a run");
  const note = options.note === undefined ? undefined : checkNote(options.note);
  const old = await loadRun(builds, options);
  const id = newRunId();
  refuseUnlessRedoable(old);
  const workspace = await openWorkspace(old.tree);
  const confirmedPlan = async (): Promise<RedoPlan> => {
    const plan = await planRedo(old, workspace, address, options.restore === true);
    if ((plan.again.length > 0 || plan.cleanup) && !options.yes) throw unconfirmed(old, plan);
    checkRoom(old, id, options.restore === true);
    return plan;
  };

  // Whatever can refuse does so before anything is stopped or undone.
  let plan = await confirmedPlan();
  const notices = unreachableAgents(old);
  const wasOver = isOver(old.status);
  if (!wasOver) {
    await stopAndWait(old, `It is redone from ${address}, as run ${id}.`);
    plan = await confirmedPlan();
    notices.push(...cleanupFailures(old));
  }

  // Before the new run exists: after a crash between the two, none holds old passes beside other files.
  const patch = join(old.folder, "patches", `redo-${id}.patch`);
  const undone = plan.restoreTo === undefined ? [] : await rewind(workspace, plan.restoreTo, patch);
  if (undone.length > 0) notices.push(`The files were put back. What that undid is kept in ${undone.join(" and ")}`);
  for (const copy of stepCopiesOf(old.tree, old.id)) notices.push(`Work that was not merged stays in ${copy}`);

  const redone = { address, restored: options.restore, notices: [...plan.notices, ...notices] };
  const run = await openRedone(old, id, plan.kept, redone, note).catch((error) => {
    if (undone.length > 0) process.stderr.write(plain(`What --restore undid is kept in ${undone.join(" and ")}\n`));
    throw error;
  });
  const state = stateOf(run);
  const lines = [
    plain(`Run ${id} (${run.workflow.name}) redoes run ${old.id}${wasOver ? "" : ", which was stopped"}.`),
    `It ${run.at.length > 0 ? `goes on at ${oneLine(run.at.join(", "), 400)}` : "has nothing left to do"}.${options.restore ? "" : " The files stay as they are."}`,
    ...section("Will run again", againLines(old, plan)),
    ...section("Notices", noticeLines(redone.notices)),
    ...waitSections(run),
    ...nextStep(run, state),
  ];
  const again = plan.again.map((step) => step.address);
  respond(options, { value: { ...state, again, patch: undone[0] }, text: lines.join("\n") });
}

function refuseUnlessRedoable({ id, workflow, tree, program }: Run): void {
  if (workflow.kind === "gate") {
    const message = `Run ${id} only judged the files. To judge them again: ${program} gate ${workflow.name}`;
    throw new OpcError("usage", message, EXIT.usage);
  }
  if (!existsSync(tree)) {
    throw new OpcError("worktree", `The worktree of run ${id} is gone. Put ${tree} back, or start a new run.`);
  }
}

/** Refuses if another run has the subject or the files. */
function checkRoom(
  { root, tree, id: oldId, program, workflow, opened, status }: Run,
  id: string,
  restore: boolean,
): void {
  const occupant = { root, tree, program, run: isOver(status) ? id : oldId };
  if (opened.subject !== undefined)
    refuseIfClaimed({ ...occupant, subject: opened.subject, stateRemote: workflow.stateRemote });
  if (workflow.writes || restore) holdWriteLock(occupant, () => {});
}

function againLines({ secrets }: Run, { again }: RedoPlan): string[] {
  return again.map(({ address, command }) => oneLine(`${address}: ${redact(command, secrets)}`, 200));
}

function unconfirmed(old: Run, plan: RedoPlan): OpcError {
  const lines = [
    ...plan.notices,
    ...(plan.again.length > 0 ? ["These `run` steps have run, and would run again:"] : []),
    ...indent(againLines(old, plan)),
    "If that is safe, add --yes.",
  ];
  return new OpcError("needs-yes", lines.join("\n"), EXIT.usage);
}

/** opc cannot end a chat's subagent. */
function unreachableAgents({ pending, progress }: Run): string[] {
  const isOut = pending.filter((effect) => effect.kind === "agent" && progress.inFlight.has(effect.ticket));
  const writers = isOut.flatMap((effect) =>
    effect.kind === "agent" && effect.access === "write" ? effect.address : [],
  );
  if (writers.length === 0 || !["chat", "native"].includes(progress.mode.way)) return [];
  return [`If a subagent is still at work on ${writers.join(", ")} for the old run, end it: it may still write.`];
}

/** What the old run had started must have ended before its files are looked at. */
async function stopAndWait(old: Run, reason: string): Promise<void> {
  await old.stop(reason);
  for (const deadline = Date.now() + STOP_PATIENCE_MS; old.locks.isAnyHeld(); await sleep(100)) {
    if (Date.now() < deadline) continue;
    const message = `Run ${old.id} is stopped, but a process is still at work on it. When that has ended, redo again.`;
    throw new OpcError("locked", message);
  }
  old.locks.recover();
  await old.refresh();
}
