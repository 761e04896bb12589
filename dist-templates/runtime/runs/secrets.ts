/**
 * Keeps credentials out of a run's records. The journal gets each answer redacted. The script gets it whole, from a file
 * that only its owner can read, so that expressions and later commands see what was printed. Whatever the script then
 * shows to agents and people has those values taken out again.
 */
import { randomUUID } from "node:crypto";
import { dirname, join } from "node:path";
import type { Answer, Effect } from "#protocol/effects.ts";
import { findSecrets, mapTexts, redact, secretValues, valuesOf } from "#protocol/redact.ts";
import { RedactedViews } from "#protocol/redacted-views.ts";
import { digest } from "#system/digest.ts";
import { ifPossible } from "#system/errors.ts";
import { readText } from "#system/files.ts";
import { writePrivate } from "#system/private-file.ts";
import { RunPaths } from "#workspace/run-paths.ts";
import type { Answered } from "../journal/entries.ts";

export const PRIVATE_FOLDER = "private";

/** The others answer with paths and snapshots, or in a person's own words. */
const KINDS_WITH_OUTPUT: readonly Effect["kind"][] = ["command", "agent", "scan"];

interface Whole {
  answer: Answer;
  secrets: string[];
  /** So that the file's hash, which the journal holds, cannot confirm a guess at a password. */
  salt: string;
}

export class RunSecrets extends RedactedViews {
  readonly #folder: string;

  constructor(runFolder: string) {
    super();
    this.#folder = join(runFolder, PRIVATE_FOLDER);
  }

  /** The entry for the journal. Where that differs from `entry`, the whole answer is on disk first. */
  conceal(entry: Answered, effect: Effect | undefined): Answered {
    const { answer } = entry;
    if (effect && !KINDS_WITH_OUTPUT.includes(effect.kind) && !("error" in answer)) return entry;
    const env = effect?.kind === "command" ? effect.env : {};
    const known = [...this.values, ...secretValues(process.env), ...secretValues(env)];
    const call = entry.call && mapTexts(entry.call, (text) => redact(text, known));

    const secrets = new Set<string>();
    mapTexts(answer, (text) => {
      for (const found of findSecrets(text, known)) for (const value of valuesOf(text, found)) secrets.add(value);
      return text;
    });
    if (secrets.size === 0) return { ...entry, call };

    const text = JSON.stringify({ answer, secrets: [...secrets], salt: randomUUID() } satisfies Whole);
    const whole = digest(text);
    writePrivate(join(this.#folder, `${whole}.json`), text);
    const all = [...known, ...secrets];
    return { ...entry, call, answer: mapTexts(answer, (text) => redact(text, all)), whole };
  }

  /** A host's words about an outage are kept only redacted. */
  hide<T>(value: T): T {
    return mapTexts(value, (text) => redact(text, [...this.values, ...secretValues(process.env)]));
  }

  /** The answer as it was given, or nothing if its file is missing, changed or another user's. */
  reveal({ answer, whole }: Answered, tree: string): Answer | undefined {
    if (whole === undefined) return answer;
    const text = ifPossible(() => readText(join(this.#folder, `${whole}.json`)));
    if (text === undefined || digest(text) !== whole) return undefined;
    const kept = JSON.parse(text) as Whole;
    this.learn(kept.secrets);
    return new RunPaths(dirname(this.#folder)).locate(kept.answer, tree);
  }
}
