/** Commands that run another command. */
import { UNKNOWN } from "../act.ts";
import { familyOf, hasFlag, type Invocation, upTo, valuesOf } from "./arguments.ts";
import { foundPaths } from "./file-commands.ts";

/** What a wrapper runs: a command or a shell line, perhaps in another folder. */
type Wrapped = ({ words: string[] } | { line: string }) & { folder?: string };

/** What a command gets on its standard input, where the line itself shows that. */
export interface Input {
  text?: string;
  /** The paths that a `find` before it in the pipe prints. */
  paths?: string[];
}

/** Each runs the command that follows it. */
const PREFIXES = new Set(
  [
    "sudo doas env command builtin exec nohup nice ionice time stdbuf setsid busybox caffeinate cross-env xargs",
    "npx pnpx bunx uvx pnpm yarn bun node tsx python source .",
  ].flatMap((names) => names.split(" ")),
);

/** These have one operand of their own before it. */
const LONGER_PREFIXES = new Set([
  ...["timeout", "flock", "npm exec", "npm x", "pnpm exec", "pnpm dlx", "yarn exec", "yarn dlx", "bun x", "uv run"],
  ...["poetry run", "pipenv run", "pipx run", "bundle exec"],
]);

/** `yarn prisma` runs prisma, but `yarn install` is yarn's own command. */
const OWN_COMMAND = /^(pnpm|yarn|bun) (env|install|ln|patch|rm|unlink)$/;

/** The flags whose value is a shell line. */
const LINE_FLAGS = new Map([
  ["su", ["-c", "--command"]],
  ["env", ["-S", "--split-string"]],
  ["npx", ["-c", "--call"]],
]);

const FOLDER_FLAGS = new Map([
  ["env", ["-C", "--chdir"]],
  ["sudo", ["-D", "--chdir"]],
]);

export function wrappedBy(invocation: Invocation, input: Input): Wrapped[] {
  const { words, operands } = invocation;
  const family = familyOf(invocation.program);
  const [first] = operands;
  const own = upTo(invocation, first?.at ?? words.length);
  const [line] = valuesOf(family === "su" ? invocation : own, ...(LINE_FLAGS.get(family) ?? []));
  if (line !== undefined) return [{ line }];
  if (family === "sh") return runByShell(own, input);
  if (family === "find") return runByFind(invocation);
  if (family === "eval") return [{ line: words.slice(1).join(" ") }];
  if (family === "trap" && first) return [{ line: first.text }];
  if (family === "watch" && first) return [{ line: words.slice(first.at).join(" ") }];
  if (family === "command" && hasFlag(own, "-v", "-V")) return [];
  const module = family === "python" ? own.flags.find(({ name }) => name === "-m") : undefined;
  if (module?.value)
    return [{ words: [module.value, ...words.slice(module.at + (words[module.at] === "-m" ? 2 : 1))] }];

  const opening = `${family} ${first?.text}`;
  const rest = words.slice(operands[2]?.at ?? words.length);
  if (opening === "yarn workspace") return [{ words: ["yarn", ...rest] }];
  if (opening === "git submodule" && operands[1]?.text === "foreach") return [{ line: rest.join(" ") }];

  const isLonger = LONGER_PREFIXES.has(family) || LONGER_PREFIXES.has(opening);
  if (!isLonger && (!PREFIXES.has(family) || OWN_COMMAND.test(opening))) return [];
  const start = operands.slice(isLonger ? 1 : 0).find(({ text }) => !/^\w+=/.test(text));
  if (!start) return [];
  const inner = words.slice(start.at);
  // In `npm exec tool -- --flag`, the package manager takes the dashes for itself.
  if (/^(npm|pnpm|yarn|bun)$/.test(family) && !words.slice(0, start.at).includes("--") && inner.includes("--")) {
    inner.splice(inner.indexOf("--"), 1);
  }
  if (family !== "xargs") return [{ words: inner, folder: valuesOf(own, ...(FOLDER_FLAGS.get(family) ?? []))[0] }];
  const [marker] = valuesOf(own, "-I");
  const paths = input.paths ?? [UNKNOWN];
  return [{ words: marker ? fillIn(inner, marker, paths) : [...inner, ...paths] }];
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
