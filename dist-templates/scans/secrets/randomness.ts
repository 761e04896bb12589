/** Tells a generated secret from a word, a name or a blank to fill in. */

const SHORTEST = 12;
/** Names and phrases are nearly all words. In a random value, about a fifth can be read as one by chance. */
const MOST_IN_WORDS = 0.55;
const FEWEST_BITS_A_CHARACTER = 3;

const MADE_UP =
  /example|sample|dummy|fake|mock|placeholder|change.?me|redacted|(?<![a-z])(?:test|your|my|foo)(?![a-z])|secret|password|x{5}|0{8}|123456|abcdef/i;

export function looksRandom(value: string): boolean {
  if (value.length < SHORTEST || MADE_UP.test(value) || bitsPerCharacter(value) < FEWEST_BITS_A_CHARACTER) return false;
  const isMixed = /\d/.test(value) ? /[a-z]/i.test(value) : /[a-z]/.test(value) && /[A-Z]/.test(value);
  const parts = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const letters = parts.join("").length;
  const inWords = parts.filter(isWord).join("").length;
  // Names such as `app.v2.id` and `AES-256-GCM` are short parts between many marks.
  const marks = value.match(/[-_./:]/g)?.length ?? 0;
  return isMixed && letters >= SHORTEST && marks * 6 <= value.length && inWords <= letters * MOST_IN_WORDS;
}

/** Whether it could be spoken. */
function isWord(part: string): boolean {
  const vowels = part.match(/[aeiouy]/gi)?.length ?? 0;
  return part.length >= 3 && vowels * 5 >= part.length && !/[^aeiouy]{5}|[qjx][^aeiouptc]/i.test(part);
}

/** Shannon entropy. */
export function bitsPerCharacter(value: string): number {
  const counts = new Map<string, number>();
  for (const character of value) counts.set(character, (counts.get(character) ?? 0) + 1);
  return [...counts.values()].reduce((bits, n) => bits - (n / value.length) * Math.log2(n / value.length), 0);
}
