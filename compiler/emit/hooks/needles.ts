/**
 * A needle is a run of plain characters that must be in a payload for a rule to apply. JSON leaves these characters
 * as they are, and the filter notices when shell quoting splits a run of them.
 */

import { readGlob } from "#policy/globs.ts";
import { contentPattern } from "#policy/patterns.ts";
import { HOST_IDS } from "#protocol/hosts.ts";

const RUN = /[\w.-]+/g;

interface Needle {
  text: string;
  /** No further plain character follows it. */
  ends: boolean;
}

function best<T>(candidates: T[], score: (candidate: T) => number): T | undefined {
  return candidates.toSorted((a, b) => score(b) - score(a))[0];
}

export function longestRun(text: string): string | undefined {
  return best(text.match(RUN) ?? [], (run) => run.length);
}

/** These stand in many paths that no rule concerns; hosts keep their worktrees in their own folders. */
const COMMON_SEGMENTS = new Set(["src", "home", "tmp", ...HOST_IDS.map((host) => `.${host}`)]);

function rarity({ text }: Needle): number {
  return COMMON_SEGMENTS.has(text) ? 0 : text.length + (text.startsWith(".") ? 2 : 0);
}

/** One of these is in every path that a glob matches. Undefined when there are none to be sure of. */
export function globNeedles(written: string): Needle[] | undefined {
  const { fixed, rest } = readGlob(written);
  // Groups, escapes and nested braces can make any part of the rest optional.
  const plainRest = /[()|\\"]|\{[^}]*[{[]|\[[^\]]*[[{]|\[[!^]?\]|\.\./.test(rest)
    ? "*"
    : rest.replace(/\[[^\]]*\]/g, "*");
  const needles = expandBraces(plainRest).map((ending) => {
    const segments = [...fixed, ...ending.split("/")].filter((segment) => !/^\.*$/.test(segment));
    const runs = segments.flatMap((segment) =>
      [...segment.matchAll(RUN)].map(({ 0: text, index }) => ({ text, ends: index + text.length === segment.length })),
    );
    return best(runs, rarity);
  });
  return needles.every((needle) => needle !== undefined) ? needles : undefined;
}

function expandBraces(pattern: string): string[] {
  const [group, options] = /\{([^{}]*,[^{}]*)\}/.exec(pattern) ?? [];
  if (group === undefined || options === undefined) return [pattern];
  if (pattern.split("{").length > 4) return ["*"];
  return options.split(",").flatMap((option) => expandBraces(pattern.replace(group, () => option)));
}

const TOKEN =
  /\\(?:[pPu]\{[^}]*\}|k<[^>]*>|u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[A-Za-z]|\d+|.)|\[(?:\\.|[^\]\\])*\]|\((?:\?(?:<?[=!]|:|<[^>]*>))?|(?:[*+?]|\{\d+,?\d*\})\??|./gs;

/** One of these is in every text that a `content` pattern matches, in any case if the pattern ignores case. */
export function contentNeedles(written: string): string[] | undefined {
  const { source, unicode } = contentPattern(written);
  // With Unicode case folding, letters outside ASCII match letters inside it. `(?i:...)` changes case for a part.
  return unicode || /\(\?[ims-]+:/.test(source) ? undefined : readAlternatives((source.match(TOKEN) ?? []).reverse());
}

/** Takes tokens off the end of the list, up to the bracket that closes the group. */
function readAlternatives(tokens: string[]): string[] | undefined {
  const branches = [readSequence(tokens)];
  while (tokens.pop() === "|") branches.push(readSequence(tokens));
  return branches.every((branch) => branch !== undefined) ? branches.flat() : undefined;
}

function readSequence(tokens: string[]): string[] | undefined {
  const candidates: string[][] = [];
  let run = "";
  while (tokens.length > 0 && tokens.at(-1) !== "|" && tokens.at(-1) !== ")") {
    const token = tokens.pop() ?? "";
    const group = token.startsWith("(") ? readAlternatives(tokens) : undefined;
    const quantifier = /^([*+?]|\{\d)/.test(tokens.at(-1) ?? "") ? tokens.pop() : undefined;
    const required = quantifier === undefined || quantifier.startsWith("+");
    const character = required ? /^(?:([\w-])|\\([.-]))$/.exec(token) : null;
    run += character?.[1] ?? character?.[2] ?? "";
    if (!character || quantifier) {
      candidates.push([run]);
      run = "";
    }
    if (group && required && !/^\(\?<?[=!]/.test(token)) candidates.push(group);
  }
  const shortest = (needles: string[]): number => Math.min(...needles.map((needle) => needle.length));
  const chosen = best([...candidates, [run]], shortest);
  return chosen && shortest(chosen) > 0 ? chosen : undefined;
}
