import { join, resolve } from "node:path";
import type { JsonObject } from "#protocol/json.ts";
import type { GivenAnswer } from "#protocol/steering.ts";
import { writeWhole } from "#system/files.ts";
import { refuseNewerScript } from "#system/formats.ts";
import { prepareRunsFolder } from "#system/project.ts";
import { subjectOf } from "#system/subject.ts";
import { acceptedIds } from "#workspace/accepted.ts";
import type { Base } from "#workspace/change/base.ts";
import { checkSubject, refuseIfClaimed } from "../claims/hold.ts";
import type { Claimed, EntryBody, OwnWorktree } from "../journal/entries.ts";
import { currentActor } from "./actor.ts";
import { freeSpaceIfDue } from "./free-space.ts";
import type { RunMode } from "./progress.ts";
import { reserve } from "./reserve.ts";
import { Run } from "./run.ts";
import { createRunFolder, type KeptScript, newRunId, type Opening, runFolder } from "./store.ts";
import { type RunSummary, SUMMARY_FILE, SUMMARY_FORMAT } from "./summary.ts";
import type { Occupant } from "./write-lock.ts";

interface OpenOptions extends KeptScript {
  /** From `checkInputs`. */
  inputs: JsonObject;
  mode: RunMode;
  given?: GivenAnswer[];
  /** From `newRunId`, where the id was needed before the run. */
  id?: string;
  /** A git revision to measure the change from. */
  base?: string;
  subject?: string;
  /** Whether the run gets a git worktree of its own. */
  worktree?: boolean;
  /** How the user starts opc, for messages. */
  program?: string;
}

/** Opens a new run, and performs nothing yet. It is refused while another holds its subject, or the tree it writes to. */
export async function openRun(root: string, options: OpenOptions): Promise<Run> {
  const { workflow, source, id = newRunId(), program = "opc" } = options;
  const { stateRemote } = workflow;
  refuseNewerScript(source, `The script of ${workflow.name}`);
  const named = options.subject ?? subjectOf(workflow, options.inputs);
  const subject = named === undefined ? undefined : checkSubject(named);
  // Checked again under the lock. Checking first saves taking a snapshot, or making a worktree, for nothing.
  if (subject !== undefined) refuseIfClaimed({ root, tree: root, run: id, subject, program, stateRemote });
  const request = { ...options, id, program, subject };
  if (options.worktree) {
    const { withOwnWorktree } = await import("./own-worktree.ts");
    await withOwnWorktree(root, id, workflow.setup, (worktree) => create(root, request, worktree));
  } else await create(root, request);

  const run = await Run.load(root, id, { source, program });
  run.attend();
  await run.save();
  await freeSpaceIfDue(run.tree);
  return run;
}

async function create(
  root: string,
  request: OpenOptions & { id: string; program: string },
  worktree?: OwnWorktree,
): Promise<void> {
  const { workflow, source, inputs, mode, subject, given, id, program } = request;
  const tree = resolve(root, worktree?.folder ?? "");
  const base = await baseOf(tree, request);
  const ids = acceptedIds(tree);
  const accepted = ids.length > 0 ? ids : undefined;
  prepareRunsFolder(root);

  const facts = { run: id, inputs, ...base, accepted, actor: currentActor(), subject, worktree, given };
  createReserved({ root, tree, run: id, program }, { workflow, source }, facts, mode);
}

/** Makes the run's folder while it takes its subject and its tree. `earlier` gives the entries that it begins with. */
export function createReserved(
  occupant: Occupant,
  script: KeptScript,
  facts: Opening,
  mode: RunMode,
  earlier: (draft: string) => EntryBody[] = () => [],
): void {
  const { root, run: id } = occupant;
  const { name, kind, writes, stateRemote } = script.workflow;
  const { subject } = facts;
  reserve(occupant, { writes, subject, stateRemote }, (claimed?: Claimed) => {
    const own: EntryBody[] = [{ type: "driven", ...mode }, ...(claimed ? [claimed] : [])];
    createRunFolder(root, script, facts, (draft) => [...earlier(draft), ...own]);
    const now = new Date().toISOString();
    const summary: RunSummary = {
      ...{ format: SUMMARY_FORMAT, run: id, name, kind, status: "working", writes, ...mode, subject },
      ...{ opened: now, active: now, at: [], during: [], waiting: [], agentMayRetry: false },
    };
    writeWhole(join(runFolder(root, id), SUMMARY_FILE), JSON.stringify(summary));
  });
}

async function baseOf(tree: string, { workflow: { writes, trunk }, base: ref }: OpenOptions): Promise<Base> {
  const { chooseBase } = await import("#workspace/change/base.ts");
  const base = await chooseBase(tree, { writes, trunk, ref });
  if (base.start.from !== "files") return base;
  const { withoutUnfinishedWork } = await import("./unfinished.ts");
  return withoutUnfinishedWork(tree, base);
}
