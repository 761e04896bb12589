import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { isRecord, parseJson } from "#protocol/json.ts";

const CHUNK_BYTES = 256 * 1024;

/** The JSON lines that an agent CLI has printed to a file so far. Each byte is read once, however often it is asked. */
export class EventLog {
  readonly #file: string;
  readonly #decoder = new StringDecoder("utf8");
  readonly #events: unknown[] = [];
  #bytesRead = 0;
  #openLine = "";

  constructor(file: string) {
    this.#file = file;
  }

  events(): unknown[] {
    const lines = (this.#openLine + this.#newText()).split("\n");
    this.#openLine = lines.pop() ?? "";
    for (const event of eventsIn(lines)) this.#events.push(event);
    // The last event may never get its line break.
    return [...this.#events, ...eventsIn([this.#openLine])];
  }

  #newText(): string {
    if (!existsSync(this.#file)) return "";
    const descriptor = openSync(this.#file, "r");
    try {
      const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
      let text = "";
      for (;;) {
        const length = readSync(descriptor, chunk, 0, CHUNK_BYTES, this.#bytesRead);
        if (length === 0) return text;
        this.#bytesRead += length;
        text += this.#decoder.write(chunk.subarray(0, length));
      }
    } finally {
      closeSync(descriptor);
    }
  }
}

function eventsIn(lines: string[]): unknown[] {
  return lines.map(parseJson).filter(isRecord);
}
