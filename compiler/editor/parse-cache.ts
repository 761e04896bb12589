import { parse } from "../load/parse.ts";

/** In characters: many times the library and a large project. */
const MOST_KEPT = 500_000;

/** By text, with the one that was used last at the end. */
const parsed = new Map<string, ReturnType<typeof parse>>();
let kept = 0;

/** Each keystroke reads a whole project, of which one file has changed. */
export function cachedParse(text: string): ReturnType<typeof parse> {
  const result = parsed.get(text) ?? parse(text);
  if (!parsed.delete(text)) kept += text.length;
  parsed.set(text, result);
  for (const oldest of parsed.keys()) {
    if (kept <= MOST_KEPT || oldest === text) break;
    parsed.delete(oldest);
    kept -= oldest.length;
  }
  return result;
}
