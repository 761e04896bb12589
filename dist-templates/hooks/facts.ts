/** Answers the matcher's questions from the disk. Nothing here executes a run's script. */

import { statSync } from "node:fs";
import { join } from "node:path";
import type { Directories } from "#policy/act.ts";
import type { PolicyFacts } from "#policy/facts.ts";
import { isLocated } from "#policy/paths.ts";
import { HOSTS, type HostId } from "#protocol/hosts.ts";
import { singleQuoted } from "#protocol/quoting.ts";
import { currentChat } from "#runtime/runs/actor.ts";
import { pickRun } from "#runtime/runs/pick.ts";
import { isIdle, isOver, type RunSummary, readSummaries, readSummary } from "#runtime/runs/summary.ts";
import { readText } from "#system/files.ts";
import { DIST_FOLDER } from "#system/project.ts";
import { runOfWorktree, runTreeOf } from "#workspace/copy-folders.ts";
import { appliedWithin } from "./applied-rules.ts";
import { nativePath, ownerOf } from "./place.ts";
import { repositoryFacts } from "./repository-facts.ts";
import type { VetRequest } from "./vet/packages.ts";

export function unfinishedRuns(place: Directories): RunSummary[] {
  return readSummaries(nativePath(ownerOf(place.root))).filter(({ status }) => !isOver(status));
}

/** The bundled runtime, which every clone has, as it is started from the agent's folder. */
export function runtimeCommand({ root, folder }: Directories): string {
  const file = folder === root ? `${DIST_FOLDER}/opc.mjs` : join(nativePath(root), DIST_FOLDER, "opc.mjs");
  return `node ${/^[\w./-]+$/.test(file) ? file : singleQuoted(file)}`;
}

interface Caller {
  /** How to start opc, when not as the bundled runtime. */
  program?: string;
  /** The chat that makes the call, when a host's hook says so. */
  chat?: { host: HostId; chat: string };
  /** `fleet.state`, where the claims of other clones are. */
  stateRemote?: string;
  /** Looks packages up. A caller that judges no install has none. */
  vet?(request: VetRequest): Promise<string[]>;
}

/** `digests` has the digest of each gate that a rule requires. */
export function factsAt(place: Directories, digests: Record<string, string>, caller: Caller = {}): PolicyFacts {
  const { program = runtimeCommand(place), chat, vet, stateRemote } = caller;
  const snapshots = new Map<string, Promise<string>>();
  return {
    program,
    currentText(path) {
      try {
        return statSync(nativePath(path)).isFile() ? readText(nativePath(path)) : "";
      } catch {
        return "";
      }
    },
    during: () =>
      unfinishedRuns(place)
        .filter(
          (run) =>
            !isIdle(run) && (run.ownWorktree ? run.run : undefined) === runOfWorktree(nativePath(place.root))?.id,
        )
        .flatMap(({ name, during }) => [name, ...during, ...during.map((step) => step.split("/", 1)[0] ?? "")]),
    mayRetry(run, tree) {
      // A command knows its chat only where the host tells it.
      const known = chat ? HOSTS[chat.host].chatVariable && chat.chat : currentChat()?.chat;
      const { root, id } = pickRun(nativePath(tree), { run, chat: known || undefined });
      const summary = id === undefined ? undefined : readSummary(root, id);
      return summary !== undefined && !isOver(summary.status) && summary.agentMayRetry;
    },
    hasPausedRun: () => unfinishedRuns(place).some(({ paused }) => paused),
    appliedLately: (rules, withinMs) =>
      chat !== undefined &&
      rules.some((rule) => appliedWithin(nativePath(ownerOf(place.root)), chat.chat, rule, withinMs)),
    repository: repositoryFacts(),
    async vetPackages(install, settings) {
      if (!vet) throw new Error("Packages cannot be looked up here.");
      const folder = nativePath(isLocated(install.folder) ? install.folder : place.folder);
      const root = nativePath(place.treeOf(install.folder) ?? place.root);
      return vet({ root, install: { ...install, folder }, settings });
    },
    async foreignClaim(tree) {
      const { foreignClaim } = await import("#runtime/claims/foreign.ts");
      return foreignClaim(runTreeOf(nativePath(tree)), chat, stateRemote);
    },
    async withoutEvidence(tree, gates) {
      const [{ findEvidence }, { takeSnapshot }] = await Promise.all([
        import("#workspace/evidence/index.ts"),
        import("#workspace/git/snapshot.ts"),
      ]);
      const root = nativePath(tree);
      const taken = snapshots.get(root) ?? takeSnapshot(root);
      snapshots.set(root, taken);
      const snapshot = await taken;
      return gates.filter((name) => !findEvidence(root, { name, digest: digests[name] ?? "" }, snapshot));
    },
    async uncheckedInCommit(tree, plan) {
      const { uncheckedInCommit } = await import("#workspace/evidence/commit.ts");
      return uncheckedInCommit(nativePath(tree), plan);
    },
  };
}
