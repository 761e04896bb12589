import { StringDecoder } from "node:string_decoder";
import { isRecord, parseJson } from "#protocol/json.ts";

/** The JSON lines that an agent CLI has printed so far. */
export class EventLog {
  readonly #decoder = new StringDecoder("utf8");
  readonly #events: unknown[] = [];
  #openLine = "";

  add(chunk: Buffer): void {
    const lines = (this.#openLine + this.#decoder.write(chunk)).split("\n");
    this.#openLine = lines.pop() ?? "";
    for (const event of eventsIn(lines)) this.#events.push(event);
  }

  events(): unknown[] {
    // The last event may never get its line break.
    return [...this.#events, ...eventsIn([this.#openLine])];
  }
}

function eventsIn(lines: string[]): unknown[] {
  return lines.map(parseJson).filter(isRecord);
}
