/** Regular expressions, as types, rules and runbooks write them. */

import { badPattern } from "../diagnostics/catalogue/shape.ts";
import { yamlEscape } from "../diagnostics/catalogue/yaml.ts";
import type { Report } from "../diagnostics/diagnostic.ts";
import type { ScalarNode } from "../load/node.ts";

/** Between double quotes `\b` is a backspace, which a pattern never means. */
export function checkPatternQuotes({ escaped, span }: ScalarNode, report: Report): boolean {
  const trapped = escaped?.match(/\\./g)?.includes("\\b") ?? false;
  if (trapped) report(yamlEscape(span, { escape: "\\b", written: escaped }));
  return !trapped;
}

export function checkPattern(node: ScalarNode, source: string, flags: string, report: Report): boolean {
  try {
    return checkPatternQuotes(node, report) && Boolean(new RegExp(source, flags));
  } catch (error) {
    report(badPattern(node.span, { error }));
    return false;
  }
}
