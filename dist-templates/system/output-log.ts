import { closeSync, fstatSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import { OUTPUT_TAIL_BYTES } from "#protocol/limits.ts";
import { findSecrets } from "#protocol/redact.ts";
import { LONGEST_SECRET, StreamRedactor } from "#protocol/redact-stream.ts";
import { errnoOf } from "./errors.ts";

const CHUNK_BYTES = 1024 * 1024;
/** How much of what was last read is compared, to notice that `> /dev/stdout` has emptied the file. */
const SEAM_BYTES = 64;

/** A new file for a process to print to. On Windows, Git's programs cannot write to one that was opened to append. */
export function openForOutput(file: string): number {
  return openSync(file, process.platform === "win32" ? "w" : "a", 0o600);
}

/**
 * One output stream of a process. The process writes to a file, because a sandbox can lose a pipe and a stray child can
 * hold one open. That file has no name, and what it holds is copied to the log with its credentials redacted.
 */
export class OutputLog {
  /** For the process to write to. */
  readonly descriptor: number;
  /** It has a position of its own, as a read on Windows moves that for a moment. */
  readonly #reader: number;
  readonly #file: string;
  readonly #log: number;
  readonly #known: string[];
  readonly #redactor: StreamRedactor;
  readonly #onChunk?: (chunk: Buffer) => void;
  #offset = 0;
  #seam: Buffer = Buffer.alloc(0);

  /** `onChunk` is given the output as it was printed. */
  constructor(file: string, secrets: readonly string[], onChunk?: (chunk: Buffer) => void) {
    // New files, so that what is left of an earlier attempt cannot write into them.
    for (const old of [file, `${file}.raw`]) rmSync(old, { force: true });
    this.descriptor = openForOutput(`${file}.raw`);
    this.#reader = openSync(`${file}.raw`, "r");
    rmSync(`${file}.raw`);
    this.#file = file;
    this.#log = openSync(file, "a");
    // As Latin-1, each byte is one character, so output that is not UTF-8 is copied unchanged.
    this.#known = secrets.map((secret) => Buffer.from(secret).toString("latin1"));
    this.#redactor = new StreamRedactor(this.#known);
    this.#onChunk = onChunk;
  }

  /** Copies the next part of what has been printed, and says whether there was any. */
  copy(): boolean {
    if (!this.#read(this.#offset - this.#seam.length, this.#seam.length).equals(this.#seam)) this.#offset = 0;
    const chunk = this.#read(this.#offset, CHUNK_BYTES);
    this.#offset += chunk.length;
    this.#seam = this.#read(Math.max(0, this.#offset - SEAM_BYTES), Math.min(this.#offset, SEAM_BYTES));
    if (chunk.length === 0) return false;
    this.#onChunk?.(chunk);
    this.#write(this.#redactor.write(chunk.toString("latin1")));
    return true;
  }

  /** Copies the rest, or at most about `limit` bytes of it. What a stray child prints from now on is not waited for. */
  async finish(limit = Infinity): Promise<void> {
    const { size } = fstatSync(this.#reader);
    const end = Math.min(size, this.#offset + limit);
    while (this.copy() && this.#offset < end) await nextTurn();
    this.#write(this.#offset < size && end < size ? "[The rest was not kept.]\n" : this.#redactor.end());
  }

  /** The last 64 KB as they were printed. It never starts inside a credential, whose rest nothing would recognise. */
  tail(): string {
    const { size } = fstatSync(this.#reader);
    if (size <= OUTPUT_TAIL_BYTES) return this.#read(0, size).toString();
    const bytes = this.#read(
      Math.max(0, size - OUTPUT_TAIL_BYTES - LONGEST_SECRET),
      OUTPUT_TAIL_BYTES + LONGEST_SECRET,
    );
    let start = bytes.length - OUTPUT_TAIL_BYTES;
    for (const { end, match } of findSecrets(bytes.toString("latin1"), this.#known).sort((a, b) => a.end - b.end)) {
      if (end - match.length < start && end > start) start = end;
    }
    return bytes.toString("utf8", start).replace(/^\ufffd{1,3}/, "");
  }

  close(): void {
    for (const descriptor of [this.descriptor, this.#reader, this.#log]) closeSync(descriptor);
  }

  #read(position: number, most: number): Buffer {
    const length = Math.max(0, Math.min(most, fstatSync(this.#reader).size - position));
    const buffer = Buffer.allocUnsafe(length);
    return buffer.subarray(0, readSync(this.#reader, buffer, 0, length, position));
  }

  #write(text: string): void {
    try {
      if (text !== "") writeFileSync(this.#log, text, "latin1");
    } catch (error) {
      throw errnoOf(error) ? Object.assign(error as Error, { path: this.#file }) : error;
    }
  }
}
