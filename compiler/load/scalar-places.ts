import type { Scalar } from "yaml";
import type { ScalarNode } from "./node.ts";
import type { SourceText } from "./source-text.ts";

const BLANK = /[ \t\n\r]*/y;
const BLANK_OR_ESCAPED = /(?:[ \t\n\r]|\\[ \t\nntr]|\\(?:x|u00|U000000)(?:20|0[9aAdD]))*/y;
const ESCAPE_WIDTHS: Record<string, number> = { x: 4, u: 6, U: 10 };

/** Finds pieces of a scalar's value in its file, through quotes, escapes, indentation and folded lines. */
export function placer(source: SourceText, scalar: Scalar.Parsed, value: string): ScalarNode["spanAt"] {
  const [start] = scalar.range;
  const { type } = scalar;
  let places: Places | undefined;
  return (offset, length) => {
    places ??= align(source.text, start, type, value);
    const last = value.length - 1;
    const from = (offset > last ? places.ends[last] : places.starts[offset]) ?? start;
    const to = length > 0 ? (places.ends[Math.min(offset + length - 1, last)] ?? from) : from;
    return source.span(from, Math.max(0, to - from));
  };
}

interface Places {
  starts: Uint32Array;
  ends: Uint32Array;
}

/** Folding only ever changes white space, so the other characters of a value are found in order. */
function align(text: string, start: number, type: Scalar.Type | undefined, value: string): Places {
  const places = { starts: new Uint32Array(value.length), ends: new Uint32Array(value.length) };
  const blank = type === "QUOTE_DOUBLE" ? BLANK_OR_ESCAPED : BLANK;
  let at = type === "PLAIN" ? start : type?.startsWith("QUOTE") ? start + 1 : text.indexOf("\n", start) + 1;
  for (let index = 0; index < value.length; index += 1) {
    const character = value.charAt(index);
    places.starts[index] = places.ends[index] = at;
    if (" \t\n\r".includes(character)) continue;
    blank.lastIndex = at;
    blank.test(text);
    at = blank.lastIndex;
    places.starts[index] = at;
    if (type === "QUOTE_SINGLE" && character === "'") at += 2;
    else if (type !== "QUOTE_DOUBLE" || text[at] !== "\\") at += 1;
    // One \U escape gives both halves of a surrogate pair.
    else if (text[at + 1] !== "U" || !/[\ud800-\udbff]/.test(character)) at += ESCAPE_WIDTHS[text.charAt(at + 1)] ?? 2;
    places.ends[index] = at;
  }
  return places;
}
