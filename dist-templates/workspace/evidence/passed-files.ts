/**
 * Which versions of a branch's files a gate has passed, so that it need not judge them again. They are known by their
 * content, which a rebase, a squash and an amend all keep.
 */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isRecord, parseJson } from "#protocol/json.ts";
import { digest } from "#system/digest.ts";
import { readTextIfPresent, writeWhole } from "#system/files.ts";
import { RUNS_FOLDER } from "#system/project.ts";
import { acceptedFile } from "../accepted.ts";
import { overlay, type Replacement } from "../change/overlay.ts";
import { snapshotOfHead } from "../git/base.ts";
import { compare, type Difference, sameVersion, type Version } from "../git/diff.ts";
import { type Bytes, git } from "../git/run.ts";
import type { Workspace } from "../git/store.ts";
import { findEvidence, type GateIdentity } from "./index.ts";

/** An edit to one file. `before` is the trunk's version, so an edit is judged again once the trunk changes that file. */
type Edit = Pick<Difference, "name" | "before" | "after">;

const FOLDER = `${RUNS_FOLDER}/.passed`;
/** The oldest are forgotten, and are then judged again. */
const MAX_REMEMBERED_EDITS = 20_000;

export class PassedFiles {
  readonly #root: string;
  readonly #gate: GateIdentity;
  readonly #file: string;
  /** For each edit, the snapshot that passed with it. The edit counts only while that evidence stands. */
  readonly #snapshots: Map<string, string>;
  readonly #stands = new Map<string, boolean>();

  constructor(root: string, gate: GateIdentity) {
    this.#root = root;
    this.#gate = gate;
    this.#file = join(root, FOLDER, `${encodeURIComponent(gate.name)}.json`);
    const stored = parseJson(readTextIfPresent(this.#file) ?? "");
    this.#snapshots = new Map(Object.entries(isRecord(stored) ? stored : {}).map(([key, id]) => [key, String(id)]));
  }

  get isEmpty(): boolean {
    return this.#snapshots.size === 0;
  }

  has(edit: Edit): boolean {
    const snapshot = this.#snapshots.get(keyOf(edit));
    if (snapshot === undefined || !/^\w+$/.test(snapshot)) return false;
    const stands = this.#stands.get(snapshot) ?? this.#isStanding(snapshot);
    this.#stands.set(snapshot, stands);
    return stands;
  }

  /** Once an acceptance is taken back, what passed with it is judged again. */
  #isStanding(snapshot: string): boolean {
    const evidence = findEvidence(this.#root, this.#gate, snapshot);
    const isAccepted = (id: string): boolean => existsSync(join(this.#root, acceptedFile(id)));
    return evidence !== undefined && (evidence.accepted ?? []).every(isAccepted);
  }

  /** Notes the edits in a snapshot that has just been given evidence. */
  add(edits: Edit[], snapshot: string): void {
    const added = edits.filter((edit) => !this.has(edit)).map(keyOf);
    if (added.length === 0) return;
    for (const key of added) {
      this.#snapshots.delete(key);
      this.#snapshots.set(key, snapshot);
    }
    const newest = [...this.#snapshots].slice(-MAX_REMEMBERED_EDITS);
    writeWhole(this.#file, JSON.stringify(Object.fromEntries(newest)));
  }
}

/** The letter keeps a key from reading as a number, which an object would put out of order. */
function keyOf({ name, before, after }: Edit): string {
  return `f${digest([name, before?.mode, before?.id, after?.mode, after?.id].join("\0")).slice(0, 24)}`;
}

/**
 * `base` with the newest committed version of each file that one of `gates` has passed. Uncommitted versions do not
 * count: they may be thrown away, which must not read as an edit.
 */
export async function baseAfterPasses(workspace: Workspace, base: string, gates: GateIdentity[]): Promise<string> {
  const records = gates.map((gate) => new PassedFiles(workspace.folder, gate)).filter(({ isEmpty }) => !isEmpty);
  if (records.length === 0) return base;
  const hasPassed = (edit: Edit): boolean => records.some((record) => record.has(edit));
  const committed = await compare(workspace, base, await snapshotOfHead(workspace));
  const history = committed.every(hasPassed) ? new Map() : await recentVersions(workspace);
  const files = committed.flatMap(({ name, before, after }): Replacement[] => {
    for (const version of [after, ...(history.get(name) ?? [])]) {
      if (sameVersion(version, before)) break;
      if (hasPassed({ name, before, after: version })) return [{ name, version }];
    }
    return [];
  });
  return overlay(workspace, base, files);
}

const MAX_SEARCHED_COMMITS = 50;

/** The versions that each file had before the latest commits changed it, newest first. */
async function recentVersions({ folder }: Workspace): Promise<Map<Bytes, (Version | undefined)[]>> {
  const options = ["--first-parent", "-m", "--raw", "-z", "--no-abbrev", "--no-renames", "--relative", "--format="];
  const limit = `--max-count=${MAX_SEARCHED_COMMITS}`;
  const log = await git({ cwd: folder }, ["log", "--no-show-signature", ...options, limit, "HEAD", "--", "."]);
  const versions = new Map<Bytes, (Version | undefined)[]>();
  for (const [, mode = "", id = "", status, name = ""] of log.matchAll(/:(\d+) \d+ (\w+) \w+ (\w)\0([^\0]+)\0/g)) {
    versions.set(name, [...(versions.get(name) ?? []), status === "A" ? undefined : { mode, id }]);
  }
  return versions;
}
