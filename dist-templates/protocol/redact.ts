/** Takes credentials out of text. */
import { type Credential, findCredentials, isPlaceholder, isSecretName } from "./credentials.ts";
import { isRecord } from "./json.ts";

export const REDACTED = "[redacted]";

/** A shorter value would match ordinary text too often. */
const MIN_SECRET_LENGTH = 6;

/** The values of secret-looking variables, as they are and as JSON and URLs write them. */
export function secretValues(env: Record<string, string | undefined>): string[] {
  return Object.entries(env)
    .flatMap(([name, value = ""]) => (isSecretName(name) ? linesOf(value) : []))
    .filter((value) => !isPlaceholder(value))
    .flatMap((value) => [value, JSON.stringify(value).slice(1, -1), urlEncoded(value)]);
}

function urlEncoded(value: string): string {
  return value.replace(/[^\w.~!*'()\u0080-\uffff-]/g, (character) => encodeURIComponent(character));
}

/** Output is read and cut by lines, so a secret of several lines is known by each of them. */
function linesOf(secret: string): string[] {
  return secret
    .split(/\n|\\n/)
    .map((line) => line.trim())
    .filter((line) => line.length >= MIN_SECRET_LENGTH && !line.startsWith("-----"));
}

/** Starts at a word that every secret-looking name holds, which is far quicker than starting at every word. */
const ASSIGNMENT = /(?:secret|token|pass|pwd|key|credential|auth|_pat)\w{0,30}([\\"']{0,2} ?[:=] ?[\\"']{0,2})/gi;
const VARIABLE_VALUE = /[^\s"'\\]{0,4000}/y;
const TOKEN_VALUE = /[\w+/=.~-]{0,4000}/y;

/** `DB_PASSWORD=hunter2`, as `env` prints it. In other forms, which source code has too, the value must look random. */
function findAssignments(text: string): Credential[] {
  const found: Credential[] = [];
  let searched = 0;
  for (const { 0: match, 1: sign = "", index } of text.matchAll(ASSIGNMENT)) {
    if (index < searched) continue;
    const start = index + match.length;
    const nameEnd = start - sign.length;
    const before = text.slice(Math.max(0, nameEnd - 80), nameEnd).replace(/\\[nrt]|\[[\d;]*m/g, " ");
    const name = before.split(/[^\w-]/).at(-1) ?? "";
    if (!isSecretName(name)) continue;

    const isVariable = sign.startsWith("=") && name === name.toUpperCase();
    const pattern = isVariable ? VARIABLE_VALUE : TOKEN_VALUE;
    pattern.lastIndex = start;
    const value = pattern.exec(text)?.[0] ?? "";
    searched = start + value.length;
    const secret = value.replace(/[`,;)]{1,4}$/, "");
    if (secret.length < MIN_SECRET_LENGTH || isPlaceholder(secret) || !(isVariable || looksRandom(secret))) continue;
    found.push({ kind: "a secret variable", start, end: start + secret.length, match: name + sign + secret });
  }
  return found;
}

function looksRandom(word: string): boolean {
  const switches = word.match(/[A-Za-z]\d/g)?.length ?? 0;
  return word.length >= 16 && switches >= 3;
}

function findValues(text: string, values: Iterable<string>): Credential[] {
  const found: Credential[] = [];
  for (const value of values) {
    for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length)) {
      found.push({ kind: "a known secret", start, end: start + value.length, match: value });
    }
  }
  return found;
}

/** Where `text` holds a credential: by shape, after a secret-looking name, or as one of `known`. */
export function findSecrets(text: string, known: Iterable<string>): Credential[] {
  return [...findCredentials(text), ...findAssignments(text), ...findValues(text, known)];
}

/** The texts by which a secret that was found is known elsewhere. One that could be a word keeps its context. */
export function valuesOf(text: string, { start, end, match }: Credential): string[] {
  const secret = text.slice(start, end);
  return /^(?:.{0,7}|[a-z]{0,11})$/.test(secret) ? [match] : linesOf(secret);
}

export function withoutSecrets(text: string, found: readonly Credential[]): string {
  let result = "";
  let copied = 0;
  for (const { start, end } of found.toSorted((a, b) => a.start - b.start)) {
    if (start >= copied) result += text.slice(copied, start) + REDACTED;
    copied = Math.max(copied, end);
  }
  return result + text.slice(copied);
}

export function redact(text: string, known: Iterable<string> = []): string {
  return withoutSecrets(text, findSecrets(text, known));
}

/** Takes out only these values, and leaves alone whatever else looks like a credential. */
export function redactValues(text: string, values: Iterable<string>): string {
  return withoutSecrets(text, findValues(text, values));
}

/** A shorter key is the name of a field, and stays. */
const SHORTEST_SECRET_KEY = 16;

/** A copy of JSON-like data with each text changed. */
export function mapTexts<T>(value: T, change: (text: string) => string): T {
  if (typeof value === "string") return change(value) as T;
  if (Array.isArray(value)) return Array.from(value, (item) => mapTexts(item, change)) as T;
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [
    key.length < SHORTEST_SECRET_KEY ? key : change(key),
    mapTexts(item, change),
  ]);
  return Object.fromEntries(entries) as T;
}
