/**
 * A needle is a run of plain characters that must be in a payload for a rule to apply. JSON leaves these characters
 * as they are, and the filter notices when shell quoting splits a run of them.
 */

import { type AST, RegExpParser } from "@eslint-community/regexpp";
import { contentPattern } from "#policy/patterns.ts";
import { readGlob } from "#protocol/globs.ts";
import { ALL_HOSTS } from "#protocol/hosts.ts";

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
const COMMON_SEGMENTS = new Set(["src", "home", "tmp", ...ALL_HOSTS.map(({ folder }) => folder)]);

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

/** One of these is in every text that a `content` pattern matches, in any case if the pattern ignores case. */
export function contentNeedles(written: string): string[] | undefined {
  const { source, unicode } = contentPattern(written);
  // With Unicode case folding, letters outside ASCII match letters inside it.
  return unicode ? undefined : needlesOfAlternatives(new RegExpParser().parsePattern(source).alternatives);
}

function needlesOfAlternatives(alternatives: AST.Alternative[]): string[] | undefined {
  const branches = alternatives.map(({ elements }) => needlesOfSequence(elements));
  return branches.every((branch) => branch !== undefined) ? branches.flat() : undefined;
}

/** Any element that must match gives needles. The best are those whose shortest is longest. */
function needlesOfSequence(elements: AST.Element[]): string[] | undefined {
  const candidates: string[][] = [];
  let run = "";
  for (const element of elements) {
    const required = element.type !== "Quantifier" ? element : element.min > 0 ? element.element : undefined;
    const character = required?.type === "Character" ? String.fromCodePoint(required.value).match(RUN)?.[0] : undefined;
    run += character ?? "";
    if (character === undefined || element.type === "Quantifier") {
      candidates.push([run]);
      run = "";
    }
    // A group such as `(?i:...)` has a case of its own.
    if (required?.type === "CapturingGroup" || (required?.type === "Group" && !required.modifiers)) {
      candidates.push(needlesOfAlternatives(required.alternatives) ?? [""]);
    }
  }
  const shortest = (needles: string[]): number => Math.min(...needles.map((needle) => needle.length));
  const chosen = best([...candidates, [run]], shortest);
  return chosen && shortest(chosen) > 0 ? chosen : undefined;
}
