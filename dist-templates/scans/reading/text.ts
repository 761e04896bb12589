/** Small tools for reading text, shared by the scans. */

/** Gives the line, from 1, of an offset in `text`. */
export function lineFinder(text: string): (offset: number) => number {
  const starts = [0];
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return (offset) => {
    let low = 0;
    let high = starts.length;
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}

/** Up to 300 characters from `offset` to the end of its line. */
export function restOfLine(text: string, offset: number): string {
  return text.slice(offset, offset + 300).split("\n", 1)[0] ?? "";
}

/** Spaces in place of text, so that offsets and line numbers hold. */
export function blank(text: string): string {
  return text.replace(/[^\n]+/g, (run) => " ".repeat(run.length));
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}

/** The share that two sets have in common, from 0 to 1. */
export function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const item of a) if (b.has(item)) shared++;
  return shared === 0 ? 0 : (2 * shared) / (a.size + b.size);
}

/** Things that can each be taken once, by key and in order. It tells what was moved from what is new. */
export class Multiset<T> {
  readonly #items = new Map<string, T[]>();

  constructor(items: readonly T[], keyOf: (item: T) => string) {
    for (const item of items.toReversed()) {
      const key = keyOf(item);
      const alike = this.#items.get(key) ?? [];
      alike.push(item);
      this.#items.set(key, alike);
    }
  }

  take(key: string): T | undefined {
    return this.#items.get(key)?.pop();
  }
}
