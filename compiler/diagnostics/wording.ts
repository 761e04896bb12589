/** Pieces of sentences that several diagnostics share. */
import { didYouMean } from "#protocol/suggest.ts";

const MAX_LISTED = 13;
const MAX_QUOTED = 200;

/** "a, b or c". */
export function either(names: readonly string[], most = MAX_LISTED): string {
  if (names.length > most) return `${names.slice(0, most).join(", ")} or ${names.length - most} more`;
  return names.length < 2 ? names.join("") : `${names.slice(0, -1).join(", ")} or ${names.at(-1)}`;
}

/** The name that was probably meant, or else the choices. */
export function suggest(name: string, known: readonly string[]): string {
  return didYouMean(name, known) ?? `Use ${either(known)}.`;
}

/** Cuts text that is too long for one line of a message. */
export function brief(text: string): string {
  const [line = ""] = text.split("\n", 1);
  return line === text && line.length <= MAX_QUOTED ? text : `${line.slice(0, MAX_QUOTED)}...`;
}

/** The text as a quoted YAML scalar that needs the fewest escapes. */
export function yamlQuoted(text: string): string {
  return /["\\]/.test(text) ? `'${brief(text).replaceAll("'", "''")}'` : `"${brief(text)}"`;
}

export function withArticle(noun: string): string {
  return `${/^`?[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
}

/** For `key:value`, which YAML reads as one piece of text. */
export function adviceOnColon(text: string): string | undefined {
  const [, key, value] = /^([\w-]+):(?!\/\/)(\S.*)$/.exec(text) ?? [];
  return value && `Put a space after the colon: ${key}: ${brief(value)}`;
}
