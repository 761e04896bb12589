import { closeSync, openSync, readSync, statSync, truncateSync } from "node:fs";
import { basename, join } from "node:path";
import { isRecord, parseJson } from "#protocol/json.ts";
import { DIGEST_LENGTH, digest } from "#system/digest.ts";
import { OpcError } from "#system/errors.ts";
import { appendFlushed } from "#system/files.ts";
import { refuseNewer } from "#system/formats.ts";
import type { Locks } from "#system/locks.ts";
import { locateCopy, RunPaths, storedCopyPath } from "#workspace/run-paths.ts";
import { type Entry, type EntryBody, JOURNAL_FORMAT } from "./entries.ts";

export const JOURNAL_FILE = "journal.jsonl";

const NEWLINE = 10;
/** Every line ends with `,"hash":"…"}`: the hash of the line up to there. */
const ending = (hash: string): string => `,"hash":"${hash}"}`;
const ENDING_BYTES = ending("").length + DIGEST_LENGTH;

export function damagedRun(run: string, what: string): OpcError {
  const hint = `opc never repairs a run: put the file back as it was, or move .opc/runs/${run} away and start again.`;
  return new OpcError("damaged-run", `Run ${run} is damaged: ${what}. ${hint}`);
}

/** The lines for `bodies` in the journal of the run in `folder`, chained to the line whose hash is `previous`. */
export function journalLines(folder: string, bodies: readonly EntryBody[], previous = ""): string {
  const paths = new RunPaths(folder);
  const at = new Date().toISOString();
  let text = "";
  for (const body of bodies) {
    const start = JSON.stringify({ ...storedForm(body, paths), at, previous }).slice(0, -1);
    previous = digest(start);
    text += `${start}${ending(previous)}\n`;
  }
  return text;
}

function storedForm(body: EntryBody, paths: RunPaths): EntryBody {
  if (body.type === "answered") return { ...body, answer: paths.store(body.answer) };
  if (body.type !== "opened" || !body.worktree) return body;
  return { ...body, worktree: { ...body.worktree, folder: storedCopyPath(body.worktree.folder) } };
}

/** One run's append-only record, which any number of processes may read and add to at once. */
export interface Journal {
  readonly entries: readonly Entry[];
  /** Takes in the entries that were added since the last read. */
  read(): void;
  /** Appends what `decide` gives. It is called with every earlier entry read, and nobody else can write meanwhile. */
  append(decide: () => EntryBody[]): void;
}

/** A journal in a file of hash-chained lines. Its entries have the paths of this machine, and its lines do not. */
export class FileJournal implements Journal {
  readonly entries: Entry[] = [];
  readonly #locks: Locks;
  readonly #folder: string;
  readonly #paths: RunPaths;
  readonly #file: string;
  readonly #run: string;
  /** Where the last whole line ends. */
  #offset = 0;
  /** Part of a line follows: it is being written, or a crash tore it. */
  #torn = false;

  constructor(folder: string, locks: Locks) {
    this.#locks = locks;
    this.#folder = folder;
    this.#paths = new RunPaths(folder);
    this.#file = join(folder, JOURNAL_FILE);
    this.#run = basename(folder);
  }

  read(): void {
    try {
      this.#readOn();
    } catch (error) {
      if (!(error instanceof OpcError)) throw error;
      // A read that overlaps the replacing of a torn line sees parts of both. Real damage is still there next time.
      this.#readOn();
    }
  }

  append(decide: () => EntryBody[]): void {
    this.#locks.during("journal", () => {
      this.read();
      const text = journalLines(this.#folder, decide(), this.entries.at(-1)?.hash);
      if (text === "") return;
      if (this.#torn) truncateSync(this.#file, this.#offset);
      appendFlushed(this.#file, text);
      this.read();
    });
  }

  #readOn(): void {
    const size = statSync(this.#file, { throwIfNoEntry: false })?.size;
    if (size === undefined) throw damagedRun(this.#run, `${JOURNAL_FILE} is missing`);
    if (size < this.#offset) throw damagedRun(this.#run, `lines were removed from the end of ${JOURNAL_FILE}`);
    this.#torn = false;
    if (size === this.#offset) return;

    const room = Buffer.allocUnsafe(size - this.#offset);
    const descriptor = openSync(this.#file, "r");
    let bytes: Buffer;
    try {
      bytes = room.subarray(0, readSync(descriptor, room, 0, room.length, this.#offset));
    } finally {
      closeSync(descriptor);
    }
    for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE)) {
      this.entries.push(this.#located(this.#verify(bytes.subarray(0, end))));
      this.#offset += end + 1;
      bytes = bytes.subarray(end + 1);
    }
    this.#torn = bytes.length > 0;
  }

  #located(entry: Entry): Entry {
    const [opened = entry] = this.entries;
    const worktree = opened.type === "opened" ? opened.worktree : undefined;
    const { root } = this.#paths;
    if (entry.type === "answered") entry.answer = this.#paths.locate(entry.answer, worktree?.folder ?? root);
    else if (entry === opened && worktree) worktree.folder = locateCopy(root, worktree.folder);
    return entry;
  }

  #verify(line: Buffer): Entry {
    const damage = (what: string): OpcError =>
      damagedRun(this.#run, `line ${this.entries.length + 1} of ${JOURNAL_FILE} ${what}`);
    const entry = parseJson(line.toString());
    if (!isRecord(entry)) throw damage("is not a journal entry");
    // A later format may chain its lines in another way, so this comes first.
    if (this.entries.length === 0) refuseNewer(entry, JOURNAL_FORMAT, `Run ${this.#run}`, "journal");
    if (entry.hash !== digest(line.subarray(0, -ENDING_BYTES))) throw damage("was changed after it was written");
    if (entry.previous !== (this.entries.at(-1)?.hash ?? "")) {
      throw damage("does not follow the line before it, so a line was removed, added or moved");
    }
    return entry as unknown as Entry;
  }
}
