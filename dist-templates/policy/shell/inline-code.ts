/** What a one-line program plainly does: the shell lines that it starts, and the folders that it removes. */
import { type Invocation, valuesOf } from "./arguments.ts";

const CODE_FLAGS = new Map([
  ["python", ["-c"]],
  ["node", ["-e", "-p", "--eval", "--print"]],
  ["ruby", ["-e"]],
  ["perl", ["-e", "-E"]],
]);

/** The functions that remove a folder with all that is in it. */
export const REMOVING_FUNCTIONS = ["rmtree", "rm_rf", "rmSync", "remove_tree"];

/** A call whose first argument is one plain string. */
const CALL = new RegExp(
  String.raw`\b(?:(${REMOVING_FUNCTIONS.join("|")})|system|popen|execSync|subprocess\.\w+)\(\s*(["'])((?:(?!\2)[^\\\n]){1,1000})\2\s*[,)]`,
  "g",
);

export function runByInlineCode(family: string, invocation: Invocation): ({ words: string[] } | { line: string })[] {
  const programs =
    family === "awk" ? [invocation.operands[0]?.text ?? ""] : valuesOf(invocation, ...(CODE_FLAGS.get(family) ?? []));
  return programs
    .flatMap((code) => [...code.matchAll(CALL)])
    .map(([, removes, , text = ""]) => (removes ? { words: ["rm", "-r", "--", text] } : { line: text }));
}
