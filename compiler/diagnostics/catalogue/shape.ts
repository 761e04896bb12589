/** Keys and values that a file's kind does not allow. A `subject` is "`prompt`", "An item of `steps`" or "The file". */
import { TYPE_WORDS } from "#protocol/schema.ts";
import { didYouMean } from "#protocol/suggest.ts";
import { defineDiagnostic } from "../diagnostic.ts";
import { adviceOnColon, brief, either, suggest } from "../wording.ts";

interface Subject {
  subject: string;
  /** Its description in the schema. */
  about?: string;
}

function adviceOnKey(key: string, known: string[]): string {
  const spacing = adviceOnColon(key);
  if (spacing) return spacing;
  if (known.join() === "file") return "Put text in quotes, or name a file with { file: path.md }.";
  return `The keys here are ${known.join(", ")}.`;
}

export const unknownKey = defineDiagnostic({
  code: "unknown-key",
  severity: "error",
  describe: (params: { key: string; known: string[]; closest?: string; afterComma?: boolean }) => {
    const { key, known, closest, afterComma } = params;
    const message = `There is no key "${brief(key)}" here.`;
    if (afterComma && !key.includes(":")) {
      return { message, hint: "Inside { }, a comma ends a value. Put quotes around text that holds one." };
    }
    return { message, hint: closest ? `Did you mean "${closest}"?` : adviceOnKey(key, known) };
  },
});

export const missingKey = defineDiagnostic({
  code: "missing-key",
  severity: "error",
  describe: ({ subject, key, about }: Subject & { key: string | string[] }) => {
    const names = [key].flat().map((name) => `\`${name}\``);
    const keys = either(names, names.length);
    const add = key === "version" ? "Add `version: 1`." : `Add ${typeof key === "string" ? "it" : "one of them"}.`;
    return { message: `${subject} needs ${keys}.`, hint: about && key !== "version" ? `${add} ${about}` : add };
  },
});

export const conflictingKeys = defineDiagnostic({
  code: "conflicting-keys",
  severity: "error",
  describe: ({ subject, first, second, hint }: Subject & { first: string; second: string; hint: string }) => ({
    message: `${subject} cannot have both \`${first}\` and \`${second}\`.`,
    hint: hint,
  }),
});

export const emptyValue = defineDiagnostic({
  code: "empty-value",
  severity: "error",
  describe: ({ subject, written, about }: Subject & { written?: string }) => ({
    message: `${subject} is empty.`,
    hint: written
      ? `YAML reads ${written} as nothing. For the text, write "${written}".`
      : `Fill it in or remove it.${about ? ` ${about}` : ""}`,
  }),
});

export const unknownValue = defineDiagnostic({
  code: "unknown-value",
  severity: "error",
  describe: ({ subject, given, known }: Subject & { given?: string; known: readonly string[] }) => {
    if (given === undefined) return { message: `${subject} takes a single word.`, hint: `Use ${either(known)}.` };
    if (known.includes(given)) return { message: `${subject} must be a number.`, hint: "Remove the quotes." };
    const hint = known.length === 1 ? `Use ${known[0]}.` : suggest(given, known);
    return { message: `${subject} cannot be "${brief(given)}".`, hint };
  },
});

export const newerVersion = defineDiagnostic({
  code: "newer-version",
  severity: "error",
  describe: (_: object) => ({
    message: "This is written for a later version of the language than this opc knows.",
    hint: "Update the package opc-flows, or write `version: 1`.",
  }),
});

export const outOfRange = defineDiagnostic({
  code: "out-of-range",
  severity: "error",
  describe: ({ subject, least, exclusive }: Subject & { least: number; exclusive?: boolean }) => ({
    message: `${subject} must be ${exclusive ? "more than" : "at least"} ${least}.`,
    hint: "Raise it, or leave it out.",
  }),
});

interface Mismatch {
  types: string[];
  given: string;
  keys: string[];
  /** Of a value that is no list or mapping. */
  text?: string;
}

function adviceOnShape({ types, given, keys, text = "" }: Mismatch): string | undefined {
  if (text.includes("${{")) return "Write the value out. ${{ }} cannot stand here.";
  if (
    /^(-?\d+(\.\d+)?|true|false)$/.test(text) &&
    given === "string" &&
    !types.includes("array") &&
    !types.includes("object")
  )
    return "Remove the quotes.";
  if (types.includes("object") && adviceOnColon(text)) return adviceOnColon(text);
  if (keys.join() === "file") return "For text of several lines, write `|` and indent the lines below.";
  if (types.includes("array") && !types.includes("string")) return "Start each item with `- `, or write [a, b].";
  if (types.includes("object") && keys.length > 0 && keys.length <= 12) return `Its keys are ${keys.join(", ")}.`;
  if (types.includes("string") && given !== "array" && given !== "object") return "Put it in quotes.";
  return undefined;
}

export const wrongShape = defineDiagnostic({
  code: "wrong-shape",
  severity: "error",
  describe: (params: Subject & Mismatch) => {
    const { subject, types, given, about } = params;
    // Where text is wanted, a number or a truth value is taken as text and needs no mention.
    const implied = types.includes("string") ? ["null", "number", "boolean"] : ["null"];
    const wanted = either(types.filter((type) => !implied.includes(type)).map((type) => TYPE_WORDS[type] ?? type));
    return {
      message: `${subject} must be ${wanted}, not ${given === "number" && wanted.includes("whole") ? "a fraction" : TYPE_WORDS[given]}.`,
      hint: adviceOnShape(params) ?? `Write it as ${wanted}.${about ? ` ${about}` : ""}`,
    };
  },
});

export const misplacedKey = defineDiagnostic({
  code: "misplaced-key",
  severity: "error",
  describe: ({ key, owner, hint }: { key: string; owner: string; hint: string }) => ({
    message: `\`${key}\` does not go with ${owner}.`,
    hint: hint,
  }),
});

export const badDuration = defineDiagnostic({
  code: "bad-duration",
  severity: "error",
  describe: ({ written }: { written: string }) => ({
    message: `"${brief(written)}" is not a length of time between 1ms and 24d.`,
    hint: /^[1-9]\d*$/.test(written)
      ? `Add a unit, as in ${written}s or ${written}m.`
      : "Write numbers with the units ms, s, m, h or d, as in 90s or 1h30m.",
  }),
});

export const everyTooLong = defineDiagnostic({
  code: "every-too-long",
  severity: "error",
  describe: ({ every, timeout, given }: { every: string; timeout: string; given: boolean }) => ({
    message: `\`every\` is ${every}, which is longer than the ${given ? "" : "default "}\`timeout\` of ${timeout}.`,
    hint: "Shorten `every`, or give a longer `timeout`. That is the time for the whole wait, and not for one try.",
  }),
});

export const badPattern = defineDiagnostic({
  code: "bad-pattern",
  severity: "error",
  describe: ({ error }: { error: unknown }) => ({
    message: `This regular expression is broken: ${String(error).split(": ").at(-1)}.`,
    hint: "Put a backslash before each of ( ) [ ] { } * + ? that stands for itself, and only before punctuation.",
  }),
});

export const unknownType = defineDiagnostic({
  code: "unknown-type",
  severity: "error",
  describe: ({ name, known }: { name: string; known: readonly string[] }) => {
    const usual = new Map(
      Object.entries({ str: "string", text: "string", int: "integer", float: "number", bool: "boolean" }),
    );
    const item = /^(\w+)\[\]$/.exec(name)?.[1];
    return {
      message: `There is no type "${brief(name)}".`,
      hint: item
        ? `Write a list as [${item}].`
        : (didYouMean(usual.get(name) ?? name, known) ??
          `Use ${known.join(", ")}, [TYPE] for a list, or a mapping with \`enum\` or \`fields\`.`),
    };
  },
});

export const badType = defineDiagnostic({
  code: "bad-type",
  severity: "error",
  describe: ({ problem, hint }: { problem: string; hint: string }) => ({ message: problem, hint: hint }),
});

export const badDefault = defineDiagnostic({
  code: "bad-default",
  severity: "error",
  describe: ({ problem }: { problem: string }) => ({
    message: `The default does not fit its type: ${problem}`,
    hint: "Change the default or the type.",
  }),
});

export const stateWithoutValue = defineDiagnostic({
  code: "state-without-value",
  severity: "error",
  describe: ({ name }: { name: string }) => ({
    message: `\`state.${name}\` has no value when the flow starts.`,
    hint: "Give it a `default`, as in { type: integer, default: 0 }, or make it optional.",
  }),
});
