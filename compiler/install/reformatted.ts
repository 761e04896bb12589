/** A project's formatter may rewrite a committed file, as lint-staged does at a commit. That is not an edit. */
import { hashText } from "#system/build-record.ts";

/** For each kind of file that a formatter would pick up, what no formatter changes. */
const ESSENCES: Record<string, (text: string) => string> = {
  // Quotes, bullets, emphasis, escapes and the padding of tables all vary, and the words do not.
  ".md": (text) => text.replace(/[\s!-/:-@[-`{-~]+/g, ""),
  ".sh": (text) => text.replace(/^\s*#.*/gm, "").replace(/\\\r?\n|[\s;]/g, ""),
};

/** A hash that survives formatting. Undefined for a kind of file that only opc writes. */
export function hashIgnoringFormat(path: string, text: string): string | undefined {
  const essence = ESSENCES[path.slice(path.lastIndexOf("."))];
  return essence && hashText(essence(text));
}

/** A formatter that takes front matter for prose changes its globs, and the file must then be written anew. */
export function hasSameFrontMatter(one: string, other: string): boolean {
  const essence = (text: string): string | undefined => /^---\r?\n.*?^---/ms.exec(text)?.[0].replace(/[\s"']/g, "");
  return !one.startsWith("---") || essence(one) === essence(other);
}
