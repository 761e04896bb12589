import type { ChangedText } from "../reading/changed-text.ts";
import { Multiset } from "../reading/text.ts";

/** An edit that bears on what a check reports. */
export interface Silencing {
  problem: string;
  path: string;
  line?: number;
  /** It plainly takes something away. Otherwise it may well be honest, and is only pointed out. */
  sure: boolean;
  /** What it is now, where `problem` does not say it all. */
  fingerprint?: string;
}

export type ChangedFile = Pick<ChangedText, "path" | "oldPath" | "before" | "after" | "isAdded">;

/** The matches in `after` that are not in `before`, whatever their spacing and quotes. */
export function newMatches(pattern: RegExp, before: string, after: string): RegExpExecArray[] {
  const keyOf = ([text]: RegExpExecArray): string => text.replace(/[\s"'`=:,]/g, "").toLowerCase();
  const known = new Multiset([...before.matchAll(pattern)], keyOf);
  return [...after.matchAll(pattern)].filter((match) => !known.take(keyOf(match)));
}

export const anyOf = (flags: string, ...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), flags);
