/** opc's lines in an ignore file that may also hold the person's own. */

const START = "# >>> opc";
const END = "# <<< opc";
const BLOCK = new RegExp(`(?<=^\uFEFF?)${START}\\b.*?^${END}(\r?\n|$)`, "ms");

/**
 * The text with `rules` as opc's block, or without a block if there are no rules. A new block goes first, so that
 * taking it out gives back every byte, and so that the person's own lines win.
 */
export function withIgnoreBlock(text: string, note: string, rules: string): string {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const block = rules === "" ? "" : `${START}: ${note}\n${rules}${END}\n`.replaceAll("\n", eol);
  return text.replace(BLOCK.test(text) ? BLOCK : /(?<=^\uFEFF?)(?!\uFEFF)/, () => block);
}
