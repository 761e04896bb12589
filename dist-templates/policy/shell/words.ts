/** What the words of a line become, as far as that can be known without running it. */
import type { Word, WordPart } from "unbash";
import { type Directories, UNKNOWN } from "../act.ts";
import { resolvePath } from "../paths.ts";

/** What one shell knows at a point in the line. A subshell works on a copy. */
export interface ShellState {
  dirs: Directories;
  folder: string;
  previousFolder: string;
  /** A loop's variable has several values. */
  variables: Map<string, string[]>;
}

const TEMPORARY_FOLDER = "/tmp";
const MAKES_TEMPORARY = /^mktemp( -[dqu]+)*( -d?t [\w.-]+| "?(\/tmp|\$TMPDIR|\$\{TMPDIR(:-\/tmp)?\})\/[\w.-]+"?)?$/;
/** Past these, a word or a variable counts as unknown, so that no line can make the matcher's work explode. */
const MAX_ALTERNATIVES = 64;
const MAX_VALUE_LENGTH = 4096;
const MAX_VARIABLES = 256;

export function copyScope(scope: ShellState): ShellState {
  return { ...scope, variables: new Map(scope.variables) };
}

export function assign(scope: ShellState, name: string, values: string[]): void {
  if (scope.variables.size >= MAX_VARIABLES && !scope.variables.has(name)) return;
  const small = values.length <= MAX_ALTERNATIVES && values.every((value) => value.length <= MAX_VALUE_LENGTH);
  scope.variables.set(name, small ? values : [UNKNOWN]);
}

export function changeFolder(scope: ShellState, target: string): void {
  const folder = target === "-" ? scope.previousFolder : resolvePath(scope.folder, target);
  scope.previousFolder = scope.folder;
  scope.folder = folder.length <= MAX_VALUE_LENGTH ? folder : UNKNOWN;
}

/** The arguments that a word gives. An unquoted variable is split at its spaces. */
export function expandArgument(word: Word, scope: ShellState): string[] {
  const values = expandWord(word, scope);
  const splits = /^\$\{?\w+\}?$/.test(word.text) && scope.variables.has(word.text.replace(/\W/g, ""));
  return splits ? values.flatMap((value) => value.split(/\s+/)).filter((value) => value !== "") : values;
}

export function expandWord(word: Word, scope: ShellState): string[] {
  const values = word.parts ? expandParts(word.parts, scope) : [word.value];
  if (!word.text.startsWith("~")) return values;
  const home = /^~(\/|$)/.test(word.text) ? scope.dirs.home : UNKNOWN;
  return values.map((value) => value.replace(/^~[^/]*/, () => home));
}

export function expandParts(parts: readonly WordPart[], scope: ShellState): string[] {
  let values = [""];
  for (const part of parts) {
    const options = expandPart(part, scope);
    const endings = values.length * options.length > MAX_ALTERNATIVES ? [UNKNOWN] : options;
    values = values.flatMap((start) => endings.map((ending) => start + ending));
  }
  return values;
}

function expandPart(part: WordPart, scope: ShellState): string[] {
  switch (part.type) {
    case "Literal":
    case "Glob":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [part.value];
    case "DoubleQuoted":
    case "LocaleString":
      return expandParts(part.parts, scope);
    case "SimpleExpansion":
      return variable(part.text.slice(1), scope);
    case "ParameterExpansion": {
      const { prefix, index, operation } = part;
      const keepsValue = !operation || (operation.type === "Default" && !operation.operator.endsWith("+"));
      return keepsValue && !prefix && !index ? variable(part.parameter, scope) : [UNKNOWN];
    }
    case "CommandExpansion":
      return [printedBy(part.text.replace(/^\$\(|^`|[)`]$/g, "").trim(), scope)];
    case "BraceExpansion": {
      const [inner = ""] = part.parts ? expandParts(part.parts, scope) : [part.text.slice(1, -1)];
      return inner.includes(",") && !inner.includes("{") ? inner.split(",") : [part.text];
    }
    case "ExtendedGlob":
      return [part.text];
    case "ProcessSubstitution":
      return ["/dev/fd/63"];
    case "ArithmeticExpansion":
      return [UNKNOWN];
  }
}

function variable(name: string, scope: ShellState): string[] {
  const given = new Map([
    ["HOME", scope.dirs.home],
    ["PWD", scope.folder],
    ["SHELL", "sh"],
    ["TMPDIR", TEMPORARY_FOLDER],
  ]);
  return scope.variables.get(name) ?? [given.get(name) ?? UNKNOWN];
}

/** The output of the few commands that lines use to find a path. */
function printedBy(command: string, scope: ShellState): string {
  if (command === "pwd") return scope.folder;
  if (command === "git rev-parse --show-toplevel") return scope.dirs.treeOf(scope.folder) ?? UNKNOWN;
  if (MAKES_TEMPORARY.test(command)) return `${TEMPORARY_FOLDER}/tmp.${UNKNOWN}`;
  return /^(?:which|command -v) ([\w.-]+)$/.exec(command)?.[1] ?? UNKNOWN;
}
