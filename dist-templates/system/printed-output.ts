import type { OutputFormat, Printed } from "#protocol/effects.ts";
import { readPrinted } from "#protocol/printed.ts";
import { readText } from "./files.ts";

const MAX_PRINTED_MEGABYTES = 64;

/** The whole of stdout, for a command that has a `format`. */
export class PrintedOutput {
  readonly #format: OutputFormat;
  readonly #chunks: Buffer[] = [];
  #room = MAX_PRINTED_MEGABYTES * 1024 * 1024;

  constructor(format: OutputFormat) {
    this.#format = format;
  }

  add(chunk: Buffer): void {
    this.#room -= chunk.length;
    if (this.#room >= 0) this.#chunks.push(chunk);
  }

  read(root: string, log: string): Printed {
    if (this.#room < 0) return { unreadable: `It printed more than ${MAX_PRINTED_MEGABYTES} MB. Make it print less.` };
    const printed = readPrinted(new TextDecoder().decode(Buffer.concat(this.#chunks)), this.#format, root);
    if (!("unreadable" in printed)) return printed;
    // The reason quotes pieces of the output, and a piece of a credential would not be known for one.
    const redacted = readPrinted(readText(log), this.#format, root);
    return "unreadable" in redacted ? redacted : printed;
  }
}
