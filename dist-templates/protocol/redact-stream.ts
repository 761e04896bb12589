import { findSecrets, valuesOf, withoutSecrets } from "./redact.ts";

/** No credential, with its context, is longer. */
export const LONGEST_SECRET = 20_000;
/** A longer line is passed on in pieces. */
const LONGEST_LINE = 1024 * 1024;
/** Each costs a search of all the text that follows. */
const MOST_KNOWN = 500;

/** Redacts text that arrives in pieces. It holds back whatever could be the start of a credential. */
export class StreamRedactor {
  readonly #known: Set<string>;
  #held = "";

  constructor(known: Iterable<string>) {
    this.#known = new Set(known);
  }

  /** Gives the text that is now safe to show. */
  write(piece: string): string {
    const text = this.#held + piece;
    const lineStart = text.lastIndexOf("\n") + 1;
    const whole = text.length - lineStart > LONGEST_LINE ? text.length - LONGEST_SECRET : lineStart;
    return this.#release(text, Math.min(whole, openKeyAt(text)));
  }

  end(): string {
    return this.#release(this.#held, this.#held.length);
  }

  #release(text: string, wanted: number): string {
    const found = wanted === 0 ? [] : this.#find(text);
    let cut = wanted;
    for (const { end, match } of found.toSorted((a, b) => b.end - a.end)) {
      const contextStart = Math.max(0, end - match.length);
      if (contextStart < cut && end > cut) cut = contextStart;
    }
    this.#held = text.slice(cut);
    return withoutSecrets(
      text.slice(0, cut),
      found.filter(({ end }) => end <= cut),
    );
  }

  /** A secret that was known by its context is also found where it stands alone. */
  #find(text: string): ReturnType<typeof findSecrets> {
    const found = findSecrets(text, this.#known);
    const before = this.#known.size;
    for (const value of found.flatMap((secret) => valuesOf(text, secret))) {
      if (this.#known.size < MOST_KNOWN) this.#known.add(value);
    }
    return this.#known.size === before ? found : findSecrets(text, this.#known);
  }
}

/** Where a private key begins whose end has not arrived, or else the length of the text. */
function openKeyAt(text: string): number {
  const offset = Math.max(0, text.length - LONGEST_SECRET);
  const recent = text.slice(offset);
  const start = recent.lastIndexOf("-----BEGIN");
  const isOpen = start >= 0 && !recent.includes("-----END", start);
  return isOpen ? offset + start : text.length;
}
