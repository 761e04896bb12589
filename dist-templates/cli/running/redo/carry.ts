/** Opens the new run of a redo, with the answers, credentials and artifacts that it takes over. */
import { cpSync, existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { isWithin } from "#protocol/address.ts";
import { mapTexts } from "#protocol/redact.ts";
import type { PastEffect } from "#protocol/redo.ts";
import type { Answered, EntryBody, Redone } from "#runtime/journal/entries.ts";
import { currentActor } from "#runtime/runs/actor.ts";
import { createReserved } from "#runtime/runs/open.ts";
import { Replay } from "#runtime/runs/replay.ts";
import { Run } from "#runtime/runs/run.ts";
import { RunSecrets } from "#runtime/runs/secrets.ts";
import { ARTIFACTS_FOLDER, readKept, runFolder } from "#runtime/runs/store.ts";
import { slashed } from "#system/slashed.ts";
import { handWorktreeTo } from "#workspace/copy-folders.ts";

interface Carried {
  past: PastEffect;
  entry: Answered;
  /** When it was first answered, as an ISO time. */
  at: string;
}

export async function openRedone(
  old: Run,
  id: string,
  kept: readonly PastEffect[],
  redone: Omit<Redone, "type" | "from" | "actor">,
  note: string | undefined,
): Promise<Run> {
  const { root, tree, program, opened, progress } = old;
  const script = readKept(old.folder, opened);
  const carried = await carry(old, id, script.source, kept);
  const actor = currentActor();
  const { inputs, base, start, notices, subject, worktree } = opened;
  const given = opened.given
    ?.filter(({ address }) => !isWithin(address, redone.address))
    .map((answer) => ({ by: opened.actor, ...answer }));
  const accepted = [...progress.acceptedIds];
  const facts = { run: id, inputs, base, start, notices, accepted, actor, subject, worktree, given };

  createReserved({ root, tree, run: id, program }, script, facts, progress.mode, (draft): EntryBody[] => {
    copyArtifacts(old, draft, carried);
    const secrets = new RunSecrets(draft);
    secrets.learn(old.secrets);
    return [
      // Reviews that a scenario answered must leave no evidence here either.
      ...(progress.scripted ? [{ type: "driven", way: "scripted" } as const] : []),
      ...carried.map(({ past, entry }) => secrets.conceal(entry, past.effect)),
      ...progress.notes.map(({ text, by }) => ({ type: "noted", text, actor: by }) as const),
      { type: "redone", from: old.id, actor, ...redone },
      ...(note === undefined ? [] : [{ type: "noted", text: note, actor } as const]),
    ];
  });
  if (worktree) handWorktreeTo(tree, id);
  const run = await Run.load(root, id, { program });
  await run.save();
  return run;
}

/** Only what the new run really asks for is kept: its id and folder differ, and an expression may depend on them. */
async function carry(old: Run, id: string, source: string, kept: readonly PastEffect[]): Promise<Carried[]> {
  const dir = join(runFolder(old.root, id), ARTIFACTS_FOLDER);
  const oldDirs = [old.start.run.dir, join(runFolder(old.root, old.id), ARTIFACTS_FOLDER)];
  const moved = (text: string): string => oldDirs.reduce((result, from) => result.replaceAll(from, () => dir), text);
  const replay = new Replay(source, { ...old.start, run: { ...old.start.run, id, dir } });
  await replay.begun;
  const carried: Carried[] = [];
  for (const past of kept) {
    const earlier = old.history[past.answered];
    if (earlier?.type !== "answered" || !past.answer) continue;
    const { ticket, by, given } = earlier;
    const answer = mapTexts(past.answer, moved);
    if (!(await replay.give(ticket, answer))) continue;
    const at = earlier.carried?.at ?? earlier.at;
    carried.push({
      past,
      at,
      entry: { type: "answered", ticket, answer, by, given, carried: { at, files: past.files } },
    });
  }
  return carried;
}

/** What later steps wrote stays behind, or it could pass for the work of the steps that are done again. */
function copyArtifacts({ start }: Run, draft: string, carried: readonly Carried[]): void {
  const { dir } = start.run;
  if (carried.length === 0 || !existsSync(dir)) return;
  const until = Date.parse(carried.at(-1)?.at ?? "") + 1;
  const writers = carried.filter(({ past }) => past.effect.kind === "agent" || past.effect.kind === "command");
  const replies = JSON.stringify(writers.map(({ past }) => past.answer));
  const isEarlier = (path: string): boolean => {
    const found = lstatSync(path);
    if (found.isDirectory()) return true;
    if (!found.isFile() && !found.isSymbolicLink()) return false;
    const made = Math.min(found.mtimeMs, found.birthtimeMs || Infinity);
    // Saving a file anew hides its age, so one that a kept answer names is kept too.
    return made <= until || replies.includes(`${ARTIFACTS_FOLDER}/${slashed(dir, path)}`);
  };
  const options = { recursive: true, preserveTimestamps: true, verbatimSymlinks: true, filter: isEarlier };
  cpSync(dir, join(draft, ARTIFACTS_FOLDER), options);
}
