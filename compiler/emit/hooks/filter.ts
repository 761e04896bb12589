/**
 * The patterns with which `guard.sh` decides, in one `grep -E` over the raw payload, whether any rule could apply.
 * They may match too much, which only costs time. They must never match too little.
 */
import { ALWAYS_ON } from "#policy/always-on.ts";
import { commandsOf, marksOf, readCommand } from "#policy/match.ts";
import { contentPattern } from "#policy/patterns.ts";
import { REMOVING_WORDS, WRITING_WORDS } from "#policy/shell/file-commands.ts";
import { REMOVING_FUNCTIONS } from "#policy/shell/inline-code.ts";
import { CMDLET_NAMES, POWERSHELL_PROGRAMS } from "#policy/shell/powershell.ts";
import {
  isTool,
  KEYLESS_PATCH_TOOL,
  mcpSpellings,
  POWERSHELL_TOOL,
  SERVERLESS_MCP_PREFIXES,
  TOOLS,
} from "#policy/tools.ts";
import { readGlob } from "#protocol/globs.ts";
import { ALL_HOSTS, type InputKeys } from "#protocol/hosts.ts";
import type { Rule } from "#protocol/rule.ts";
import { contentNeedles, globNeedles, longestRun } from "./needles.ts";

/** Any text within one JSON string. */
const TEXT = String.raw`([^"\]|\\.)*`;
/** What can stand before a program's name: the start, a separator, an escape such as `\n`, or a flag as in `-mpip`. */
const WORD_START = String.raw`(${TEXT}([^a-zA-Z0-9"\]|\\.|-[a-zA-Z0-9]+))?`;
/** As in `gsed`, which is `sed` to the matcher. */
const GNU_PREFIX = "g?";
const WORD_END = "([^a-zA-Z0-9]|$)";

/** Shell syntax that can hide a word: an expansion, braces, and quotes or a backslash in the middle of it. */
const DISGUISES = ["[$`][^ ?0-9]|` ", `[{]${TEXT},`, String.raw`[a-zA-Z0-9_.-](\\"|'|\\\\(\\r)?(\\n)?)+[a-zA-Z0-9_.-]`];
/** A cmdlet stands for another program, as `Remove-Item` does for `rm`. The dash and its two sides are enough to spot one. */
const CMDLET_ENDINGS = [...new Set(CMDLET_NAMES.map((name) => /.-.{4}/.exec(name)?.[0] ?? name))];
/** JSON that no host is known to write: letters as `\u` escapes, and a value on another line than its key. */
const ODD_JSON = [String.raw`\\u[0-9a-fA-F]`, '"[[:space:]]*:[[:space:]]*$', "^[[:space:]]*:"];
/** Cursor may send a patch with no JSON around it. */
const BARE_PATCH = '^[^"]*[*] Begin Patch';

/** The alternatives to look for, by where they would stand. */
interface Signs {
  /** A program's name, with the words of which one must follow it. An empty one means that the name is enough. */
  programs: Map<string, Set<string>>;
  inCommand: Set<string>;
  inPath: Set<string>;
  /** These end a name in a path. */
  endInPath: Set<string>;
  inContent: Set<string>;
  tools: Set<string>;
  patterns: Set<string>;
}

const literal = (text: string): string => text.replaceAll(".", "[.]");
/** Cheaper than `grep -i`, which slows every pattern down. */
const inAnyCase = (text: string): string =>
  literal(text).replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);
const anyOf = (options: Iterable<string>): string => `(${[...options].sort().join("|")})`;
/** The keys that any host has for these parts of a tool's input. */
const keysOf = (...parts: (keyof InputKeys)[]): string[] => [
  ...new Set(ALL_HOSTS.flatMap(({ inputKeys }) => parts.flatMap((part) => inputKeys[part]))),
];
const field = (names: string[]): string => `"${anyOf(names)}"[[:space:]]*:[[:space:]]*"`;

/** Copilot CLI gives a patch as the whole input of a call, and a search a list of paths. */
const ODD_INPUTS = [
  field([...new Set(ALL_HOSTS.map(({ callKeys }) => callKeys.input))]),
  '"paths"[[:space:]]*:[[:space:]]*[[]',
];

/** Gemini CLI may mean another file than the one that is named. */
const ODD_PATHS = [
  `${field(["file_path", "dir_path"])}(@|${TEXT}%)`,
  `${field(["tool_name"])}${anyOf(ALL_HOSTS.flatMap(({ searchingTool }) => searchingTool ?? []))}"`,
];

/** For the calls that are about to be made. */
export function filterPatterns(rules: readonly Rule[]): string[] {
  return patternsFor([...ALWAYS_ON, ...rules].filter(({ event }) => !event));
}

/** For the calls whose result a rule may concern. Its `content` is about that result, so it tells nothing of the call. */
export function resultPatterns(rules: readonly Rule[]): string[] {
  return patternsFor(rules.filter(({ event }) => event === "result").map((rule) => ({ ...rule, content: undefined })));
}

function patternsFor(rules: readonly Rule[]): string[] {
  const signs: Signs = {
    // Every command of opc's own is looked at, as the guard notes which chat drives a run.
    programs: new Map(["opc", ...POWERSHELL_PROGRAMS].map((program) => [program, new Set([""])])),
    inCommand: new Set([...DISGUISES, ...REMOVING_FUNCTIONS, ...CMDLET_ENDINGS.map(inAnyCase)]),
    inPath: new Set(),
    endInPath: new Set(),
    inContent: new Set(),
    tools: new Set([POWERSHELL_TOOL, POWERSHELL_TOOL.toLowerCase(), KEYLESS_PATCH_TOOL]),
    patterns: new Set([...ODD_JSON, ...ODD_INPUTS, ...ODD_PATHS, BARE_PATCH]),
  };
  for (const rule of rules) {
    const narrowed = [addCommands, addContent, addPaths, addTools].some((add) => add(rule, signs));
    if (!narrowed) return ["^"];
  }

  if (signs.endInPath.size > 0) signs.inPath.add(`${anyOf(signs.endInPath)}[^a-zA-Z0-9_.-]`);
  const within = (names: string[], options: Set<string>): string[] =>
    options.size > 0 ? [`${field(names)}${TEXT}${anyOf(options)}`] : [];
  return [
    `${field(keysOf("command"))}${WORD_START}${GNU_PREFIX}${programsPattern(signs)}${WORD_END}`,
    ...within(keysOf("command"), signs.inCommand),
    ...within([...new Set(["cwd", ...keysOf("command", "folder", "path")])], signs.inPath),
    ...within(keysOf("command", "content", "newText"), signs.inContent),
    ...within([...new Set(ALL_HOSTS.map(({ callKeys }) => callKeys.name))], signs.tools),
    ...signs.patterns,
  ];
}

/** grep spends most of its time on compiling, so programs that are followed by the same words share them. */
function programsPattern({ programs }: Signs): string {
  const byEnding = new Map<string, string[]>();
  for (const [program, words] of programs) {
    const ending = words.has("") ? "" : `${TEXT}${anyOf(words)}`;
    byEnding.set(ending, [...(byEnding.get(ending) ?? []), program]);
  }
  return anyOf([...byEnding].map(([ending, names]) => `${anyOf(names)}${ending}`));
}

function addProgram({ programs }: Signs, program: string, ending = ""): void {
  programs.set(program, (programs.get(program) ?? new Set()).add(ending));
}

/** Each of these adds what one key of a rule needs, and gives false if that key does not narrow the calls down. */
function addCommands(rule: Rule, signs: Signs): boolean {
  const command = commandsOf(rule);
  const commands = (command ?? []).map(readCommand);
  if (!command || commands.some(({ program }) => !longestRun(program))) return false;
  for (const wanted of commands) {
    const program = literal(longestRun(wanted.program) ?? "");
    const subcommand = literal(longestRun(wanted.operands.at(-1)?.text ?? "") ?? "");
    for (const mark of marksOf(wanted, rule.args))
      addProgram(signs, program, mark ? `${mark}[a-zA-Z0-9]*` : subcommand);
  }
  return true;
}

function addContent({ content, write, read }: Rule, signs: Signs): boolean {
  if (!content) return false;
  const needles = content.map((pattern) => contentNeedles(pattern) ?? [""]);
  const shortest = Math.min(...needles.flat().map((needle) => needle.length));
  // A rule's paths say more than a needle that nearly every text has.
  if (shortest < (write || read ? 3 : 1)) return false;
  for (const [index, pattern] of content.entries()) {
    const spell = contentPattern(pattern).ignoreCase ? inAnyCase : literal;
    for (const needle of needles[index] ?? []) signs.inContent.add(spell(needle));
  }
  return true;
}

function addPaths({ write, read }: Rule, signs: Signs): boolean {
  const globs = (write ?? read)?.filter((glob) => !readGlob(glob).negated);
  if (!globs) return false;
  if (write) {
    for (const word of REMOVING_WORDS) addProgram(signs, word);
    for (const [name, { kind }] of TOOLS) if (kind === "delete") signs.tools.add(name);
  }
  for (const glob of globs) {
    const needles = globNeedles(glob);
    for (const { text, ends } of needles ?? []) signs[ends ? "endInPath" : "inPath"].add(inAnyCase(text));
    // The home folder's own name could complete such a path.
    if (needles && /^[/.]/.test(readGlob(glob).anchor)) {
      signs.inPath.add("~");
      for (const word of ["cd", "pushd"]) addProgram(signs, word);
    }
    if (needles) continue;
    signs.patterns.add(field(write ? keysOf("path") : keysOf("command", "path")));
    if (!write) continue;
    for (const word of WRITING_WORDS) addProgram(signs, word);
    signs.inCommand.add(">").add("[*][*][*] |[+][+][+] |--- ");
  }
  return true;
}

function addTools({ tool }: Rule, signs: Signs): boolean {
  if (!tool || tool.some((pattern) => !longestRun(pattern))) return false;
  for (const pattern of tool) {
    for (const spelled of [pattern, ...mcpSpellings(pattern)]) signs.tools.add(literal(longestRun(spelled) ?? ""));
    for (const name of TOOLS.keys()) if (isTool(pattern, name)) signs.tools.add(name);
    if (pattern.startsWith("mcp__")) for (const prefix of SERVERLESS_MCP_PREFIXES) signs.tools.add(prefix);
  }
  return true;
}
