import { createHash } from "node:crypto";
import { LIBRARY } from "./library.ts";

const GENERATED_NAME = /\$[Te]\d+/g;

/** The aliases and functions of a generated program, by name and in order, and which of them each one uses. */
export class Declarations {
  readonly #texts: Map<string, string>;
  readonly #hashes = new Map<string, string | undefined>();

  constructor(texts: Iterable<[name: string, text: string]>) {
    this.#texts = new Map(texts);
  }

  /** These, and all that they use. */
  neededBy(names: readonly string[]): Set<string> {
    const needed = new Set(names);
    for (const name of needed) for (const used of this.#texts.get(name)?.match(GENERATED_NAME) ?? []) needed.add(used);
    return needed;
  }

  program(names?: ReadonlySet<string>): string {
    return LIBRARY + Array.from(this.#texts, ([name, text]) => (names?.has(name) === false ? "" : text)).join("");
  }

  /** The same in any program for a declaration that says the same, whatever its number. None if it uses itself. */
  hashOf(name: string): string | undefined {
    const text = this.#texts.get(name);
    if (text === undefined || this.#hashes.has(name)) return this.#hashes.get(name);
    this.#hashes.set(name, undefined);
    // The first name in a declaration is its own.
    const used = (text.match(GENERATED_NAME) ?? []).slice(1).map((other) => this.hashOf(other));
    if (used.includes(undefined)) return undefined;
    const hash = createHash("sha256")
      .update(`${used}${text.replace(GENERATED_NAME, "$")}`)
      .digest("base64");
    this.#hashes.set(name, hash);
    return hash;
  }
}
