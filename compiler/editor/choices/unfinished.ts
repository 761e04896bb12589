/** Reads the start of an expression, which no parser takes yet. */

/** What can follow a dot. */
export const IDENTIFIER = /^[\p{L}_][\p{L}\p{N}_]*$/u;

const TOKEN = /[(,]\s*\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\/|\\.|\$\{|\?\?|\?\.|[^\w\s]/gsu;
const CLOSERS: Record<string, string> = { "(": ")", "[": "]", "{": "}", "${": "}", "?": " : 0" };
const QUOTES = ["'", '"', "`"];

export interface Opening {
  offset: number;
  closer: string;
}

/** The brackets, quotes and conditionals that are still open, outermost first. */
export function openings(source: string): Opening[] {
  const open: Opening[] = [];
  for (const { 0: whole, index: offset } of source.matchAll(TOKEN)) {
    // A regular expression counts as the bracket or comma before it.
    const token = /^[(,]/.test(whole) ? whole.charAt(0) : whole;
    const awaited = open.at(-1)?.closer ?? "";
    const inText = QUOTES.includes(awaited) && !(awaited === "`" && token === "${");
    if (token === awaited.trim().charAt(0)) open.pop();
    else if (!inText && (CLOSERS[token] || QUOTES.includes(token)))
      open.push({ offset, closer: CLOSERS[token] ?? token });
  }
  return open;
}

export function finished(source: string): string {
  return openings(source).reduceRight((text, { closer }) => text + closer, source);
}

/** Where the text in quotes begins that the source ends in, if it does. */
export function openQuote(source: string): Opening | undefined {
  const last = openings(source).at(-1);
  return last && QUOTES.includes(last.closer) ? last : undefined;
}

/** The name with its members that the source ends in, such as `steps['a-b'].output`. */
export function lastChain(source: string): string {
  return /[\p{L}_][\p{L}\p{N}_]*(?:\??\.[\p{L}\p{N}_]+|(?:\?\.)?\[[^\]]*\])*$/u.exec(source)?.[0] ?? "";
}

/** The parameters of the arrow functions in it, whether or not their bodies have ended. */
export function parametersIn(source: string): string[] {
  const lists = Array.from(source.matchAll(/([\p{L}\p{N}_]+|\([^()]*\))\s*=>/gu), ([, list = ""]) => list);
  return lists.flatMap((list) => list.match(/[\p{L}\p{N}_]+/gu) ?? []);
}
