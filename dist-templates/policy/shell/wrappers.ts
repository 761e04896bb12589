/** Commands that run another command. */
import { singleQuoted } from "#protocol/quoting.ts";
import { UNKNOWN } from "../act.ts";
import { familyOf, hasFlag, type Invocation, upTo, valuesOf } from "./arguments.ts";
import { foundPaths } from "./file-commands.ts";
import { runByInlineCode } from "./inline-code.ts";
import { POWERSHELL_PROGRAMS } from "./powershell.ts";
import { findWrapper, type Wrapper, wordsOf } from "./wrapper-table.ts";

/** What a wrapper runs: a command or a shell line, perhaps in another folder. */
type Wrapped = ({ words: string[] } | { line: string; powerShell?: boolean }) & { folder?: string };

/** What a command gets on its standard input, where the line itself shows that. */
export interface Input {
  text?: string;
  /** The paths that a `find` or `Get-ChildItem` before it in the pipe prints. */
  paths?: string[];
}

/** `yarn prisma` runs prisma, but `yarn install` is yarn's own command. */
const OWN_COMMAND = /^(pnpm|yarn|bun) (env|install|ln|patch|rm|unlink)$/;

export function wrappedBy(invocation: Invocation, input: Input): Wrapped[] {
  const { words, operands } = invocation;
  const family = familyOf(invocation.program);
  const [first] = operands;
  const own = upTo(invocation, first?.at ?? words.length);
  if (family === "sh") return runByShell(own, input);
  if (family === "find") return runByFind(invocation);
  if (family === "eval") return [{ line: words.slice(1).join(" ") }];
  if (family === "trap" && first) return [{ line: first.text }];
  if (POWERSHELL_PROGRAMS.includes(family)) return runByPowerShell(words);
  if ((family === "command" && hasFlag(own, "-v", "-V")) || OWN_COMMAND.test(`${family} ${first?.text}`)) return [];
  if (family === "yarn" && first?.text === "workspace")
    return [{ words: ["yarn", ...words.slice(operands[2]?.at ?? words.length)] }];

  const [split] = family === "env" ? valuesOf(own, "-S", "--split-string") : [];
  if (split !== undefined) return [{ line: [split, ...words.slice(first?.at ?? words.length)].join(" ") }];
  const module = family === "python" ? own.flags.find(({ name }) => name === "-m") : undefined;
  if (module?.value)
    return [{ words: [module.value, ...words.slice(module.at + (words[module.at] === "-m" ? 2 : 1))] }];
  const inline = runByInlineCode(family, own);
  return inline.length > 0 ? inline : runByWrapper(family, invocation, input);
}

function runByWrapper(family: string, invocation: Invocation, input: Input): Wrapped[] {
  const { words, operands } = invocation;
  const nameWith = (count: number): string => [family, ...operands.slice(0, count).map(({ text }) => text)].join(" ");
  const subcommands = [2, 1, 0].find((count) => count <= operands.length && findWrapper(nameWith(count))) ?? 0;
  const wrapper = findWrapper(nameWith(subcommands));
  if (!wrapper) return [];

  const start = commandStart(wrapper, invocation, subcommands);
  const own = upTo(invocation, start);
  const [line] = valuesOf(own, ...wordsOf(wrapper.line));
  const [folder] = valuesOf(own, ...wordsOf(wrapper.folder));
  if (line !== undefined) return [{ line, folder }];
  let inner = words.slice(start);
  if (inner.length === 0) return [];
  if (family === "xargs" || family === "parallel") inner = withArguments(inner, own, input);
  // In `npm exec tool -- --flag`, the package manager takes the dashes for itself.
  if (/^(npm|pnpm|yarn|bun)$/.test(family) && words.indexOf("--") > start) inner.splice(inner.indexOf("--"), 1);
  return [wrapper.joins ? { line: joined(inner), folder } : { words: inner, folder }];
}

/** The index of the wrapped command's first word; past the end where there is none. */
function commandStart(wrapper: Wrapper, { words, operands }: Invocation, subcommands: number): number {
  const marks = wordsOf(wrapper.after);
  const mark = words.findIndex((word) => marks.includes(word));
  const rest = wrapper.operands === "any" ? [] : operands.slice(subcommands + (wrapper.operands ?? 0));
  const first = rest.find(({ text }) => !/^(\w+=|-$|\+)/.test(text));
  // A mark that comes after the command's name is the command's own, as in `dotenv git checkout -- a`.
  return mark !== -1 && (!first || first.maybeValue) ? mark + 1 : (first?.at ?? words.length);
}

/** One word is a whole line. Among several, a word with spaces most likely stays one, as in `watch sh -c "a b"`. */
function joined(words: string[]): string {
  return words.map((word, at) => (at > 0 && /\s/.test(word) ? singleQuoted(word) : word)).join(" ");
}

/** Adds the arguments that `xargs` and `parallel` read from the pipe, or find after `:::`. */
function withArguments(inner: string[], own: Invocation, input: Input): string[] {
  const listAt = inner.indexOf(":::");
  const command = listAt === -1 ? inner : inner.slice(0, listAt);
  const paths = listAt === -1 ? (input.paths ?? [UNKNOWN]) : inner.slice(listAt + 1);
  const [marker = "{}"] = valuesOf(own, "-I", "-J", "--replace");
  return marker && command.some((word) => word.includes(marker))
    ? fillIn(command, marker, paths)
    : [...command, ...paths];
}

function runByPowerShell(words: string[]): Wrapped[] {
  const flag = words.findIndex((word) => /^(-c(om\w*)?|\/+[ck])$/i.test(word));
  const line = words.slice(flag === -1 ? 1 : flag + 1).join(" ");
  return [{ line, powerShell: true }];
}

function runByShell(shell: Invocation, input: Input): Wrapped[] {
  const [first] = shell.operands;
  if (hasFlag(shell, "-c")) return first ? [{ line: first.text }] : [];
  if (hasFlag(shell, "-n")) return [];
  if (first && first.text !== "-" && !hasFlag(shell, "-s")) return [{ words: shell.words.slice(first.at) }];
  return input.text === undefined ? [] : [{ line: input.text }];
}

function runByFind(find: Invocation): Wrapped[] {
  const commands: string[][] = [];
  let open: string[] | undefined;
  for (const word of find.words) {
    if (open && (word === ";" || word === "+")) open = undefined;
    else if (open) open.push(word);
    else if (/^-(exec|ok)(dir)?$/.test(word)) {
      open = [];
      commands.push(open);
    }
  }
  const paths = foundPaths(find);
  return commands.map((words) => ({ words: fillIn(words, "{}", paths) }));
}

function fillIn(words: string[], marker: string, paths: string[]): string[] {
  return words.flatMap((word) => (word === marker ? paths : [word.replaceAll(marker, UNKNOWN)]));
}
