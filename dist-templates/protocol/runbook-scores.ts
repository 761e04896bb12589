import { MATCH_REGEX, type RunbookPatterns } from "./manifest.ts";

interface Score {
  runbook: string;
  score: number;
  priority: number;
  /** The phrases and patterns that matched, then the tags. */
  matched: string[];
}

const POINTS = { word: 10, pattern: 5, tag: 3 };
/** Scripts that put no space between words, so that there a word may touch its neighbours. */
const UNSPACED =
  "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{scx=Thai}\\p{scx=Lao}\\p{scx=Khmer}\\p{scx=Myanmar}";
const LETTER = `(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}_]`;
/** Anywhere but inside a word. */
const EDGE = `(?:(?<!${LETTER})|(?!${LETTER}))`;

function wordsOf(phrase: string): string[] {
  return phrase.normalize().split(/\s+/).filter(Boolean);
}

function hasPhrase(request: string, phrase: string): boolean {
  const words = wordsOf(phrase).map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  return words.length > 0 && new RegExp(`${EDGE}${words.join("\\s+")}${EDGE}`, "iu").test(request);
}

function pointsFor(request: string, pattern: string): number {
  const [, source, flags] = MATCH_REGEX.exec(pattern) ?? [];
  if (source !== undefined) return new RegExp(source, flags).test(request) ? POINTS.pattern : 0;
  return hasPhrase(request, pattern) ? POINTS.word * wordsOf(pattern).length : 0;
}

/** The runbooks that score at all, best first: by priority, then by score. Ties go to more patterns matched, then to the name. */
export function scoreRunbooks(runbooks: readonly RunbookPatterns[], text: string): Score[] {
  const request = text.normalize();
  return runbooks
    .map(({ name, match, tags, priority = 0 }) => {
      const hits = match
        .map((pattern) => ({ pattern, points: pointsFor(request, pattern) }))
        .filter((hit) => hit.points > 0);
      const present = tags.filter((tag) => hasPhrase(request, tag));
      const score = hits.reduce((sum, { points }) => sum + points, present.length * POINTS.tag);
      const matched = [...hits.map(({ pattern }) => pattern), ...present];
      return { runbook: name, score, matched, hits: hits.length, priority };
    })
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.priority - a.priority || b.score - a.score || b.hits - a.hits || (a.runbook < b.runbook ? -1 : 1))
    .map(({ runbook, score, matched, priority }) => ({ runbook, score, matched, priority }));
}
