/** Whether a rule's keys hold for an act. */

import type { Rule } from "#protocol/rule.ts";
import type { Act, Content, Directories, Touch } from "./act.ts";
import { matchGlobs } from "./guarded-paths.ts";
import { INSTALL_COMMANDS, installOf } from "./installs.ts";
import { isLocated } from "./paths.ts";
import { contentPattern, fits } from "./patterns.ts";
import { type Invocation, invocationOf, isWholeFlag, programName, readInvocation } from "./shell/arguments.ts";
import { isTool } from "./tools.ts";

export interface Match {
  act: Act;
  /** The value of each key that held, as the rule has it. */
  held: Partial<Record<"command" | "flags" | "args" | "content" | "tool", string>>;
  touches: Touch[];
  /** Why the rule may apply without that being certain. */
  doubt?: "unparsed" | "unknown-path";
}

/** The acts of a call for which a rule holds, as far as the call alone can tell. */
export function matchRule(rule: Rule, tool: string, acts: readonly Act[], dirs: Directories): Match[] {
  const namedTool = rule.tool?.find((pattern) => isTool(pattern, tool));
  if (rule.tool && namedTool === undefined) return [];
  const commands = commandsOf(rule)?.filter(mayBeAmong(acts)).map(readCommand);
  if (commands?.length === 0) return [];
  const findContent = rule.content && contentFinder(rule.content);
  return acts.flatMap((act) => {
    const held = commands ? matchCommand(rule, commands, act) : {};
    if (held && rule.packages && !act.unparsed && !installOf(act)) return [];
    const paths = held && (act.unparsed && commands ? { touches: [] } : matchPaths(rule, act, dirs));
    if (!held || !paths) return [];
    const content = findContent?.(act.content);
    if (findContent && content === undefined) return [];
    const doubt = act.guessed && (commands || paths.touches.length > 0) ? "unparsed" : paths.doubt;
    return [{ act, held: { tool: namedTool, ...held, content }, touches: paths.touches, doubt }];
  });
}

const programsOfCalls = new WeakMap<readonly Act[], Set<string> | undefined>();

/** Most values of `command` name a program that the line does not run, and need not be parsed. */
function mayBeAmong(acts: readonly Act[]): (written: string) => boolean {
  if (!programsOfCalls.has(acts)) {
    const isParsed = acts.every(({ unparsed }) => !unparsed);
    programsOfCalls.set(acts, isParsed ? new Set(acts.map((act) => invocationOf(act).program)) : undefined);
  }
  const programs = programsOfCalls.get(acts);
  return (written) => !programs || programs.has(programName(written.trim().split(/\s/, 1)[0] ?? ""));
}

/** A rule with `packages` is about every command that installs, unless it names some. */
export function commandsOf({ command, packages }: Rule): string[] | undefined {
  return command ?? (packages && INSTALL_COMMANDS);
}

/** A value of `command`. Flags written in it must all be there. */
export function readCommand(written: string): Invocation {
  return readInvocation(written.trim().split(/\s+/));
}

function matchCommand(rule: Rule, commands: Invocation[], act: Act): Match["held"] | undefined {
  if (act.unparsed) {
    const named = commands.find((command) => mentions(act.content?.text ?? "", command, rule.args));
    return named && { command: named.words.join(" ") };
  }
  const actual = invocationOf(act);
  for (const wanted of commands) {
    const end = wanted.program === actual.program ? afterSubcommands(wanted, actual) : undefined;
    if (end === undefined) continue;
    // In `git -C dir branch`, -C is git's own flag and not the subcommand's.
    const start = wanted.program === "git" && wanted.operands.length > 0 ? (actual.operands[0]?.at ?? 0) : 0;
    const present = actual.flags.filter(({ at }) => at > start);
    const has = (flag: string): boolean => hasWritten(flag, wanted.program, present);
    const flags = rule.flags?.find(has);
    const args = rule.args?.find((pattern) => actual.words.some((word, at) => at >= end && fits(pattern, word)));
    const complete = hasAll(wanted, present) && (!wanted.words.includes("--") || actual.words.includes("--"));
    if (!complete || (rule.flags && !flags) || (rule.args && args === undefined) || rule.unless?.some(has)) continue;
    return { command: wanted.words.join(" "), flags, args };
  }
  return undefined;
}

/** The index of the first word after the wanted subcommands, if the command has them. */
function afterSubcommands(wanted: Invocation, actual: Invocation): number | undefined {
  let found = 0;
  let end = 1;
  for (const operand of actual.operands) {
    if (found === wanted.operands.length) break;
    if (operand.text === wanted.operands[found]?.text) {
      found++;
      end = operand.at + 1;
    } else if (!operand.maybeValue) return undefined;
  }
  return found === wanted.operands.length ? end : undefined;
}

function hasWritten(flag: string, program: string, present: Invocation["flags"]): boolean {
  const wanted = readInvocation([program, flag]);
  return wanted.flags.length > 0 && hasAll(wanted, present);
}

/** `-rf` is there as that word, or as `-r` and `-f`. A value counts only when the rule gives one. */
function hasAll(wanted: Invocation, present: Invocation["flags"]): boolean {
  const isThere = ({ name, value }: Invocation["flags"][number]): boolean =>
    present.some((flag) => flag.name === name && (!value || flag.value === value));
  return [...new Set(wanted.flags.map(({ at }) => at))].every((word) => {
    const [whole, ...letters] = wanted.flags.filter(({ at }) => at === word);
    return (whole !== undefined && isThere(whole)) || (letters.length > 0 && letters.every(isThere));
  });
}

/**
 * One of these texts follows the subcommands wherever a command holds: the start of one of `args`, or a long flag that
 * is written with the program. It tells `make deploy` from `make` without parsing. An empty text tells nothing.
 */
export function marksOf({ program, operands, flags }: Invocation, args?: string[]): string[] {
  if (args) return args.map((pattern) => /^\w*/.exec(pattern)?.[0] ?? "");
  const flag = operands.length === 0 ? flags.find(({ name }) => isWholeFlag(program, name)) : undefined;
  return [/\w+/.exec(flag?.name ?? "")?.[0] ?? ""];
}

/** Whether text that cannot be parsed has the program and its subcommands as words, in that order, and then a mark. */
function mentions(text: string, command: Invocation, args?: string[]): boolean {
  const wanted = [command.program, ...command.operands.map((operand) => operand.text)];
  let found = 0;
  for (const { 0: word, index } of text.matchAll(/[^\s"'`;&|(){}<>$\\]+/g)) {
    if ((found === 0 ? programName(word) : word) === wanted[found]) found++;
    if (found === wanted.length) return marksOf(command, args).some((mark) => text.includes(mark, index + word.length));
  }
  return false;
}

function matchPaths(rule: Rule, act: Act, dirs: Directories): Pick<Match, "touches" | "doubt"> | undefined {
  const result: Pick<Match, "touches" | "doubt"> = { touches: [] };
  for (const access of ["write", "read"] as const) {
    const globs = rule[access];
    if (!globs) continue;
    const touches = act.touches.filter((touch) => touch.access === access);
    const sure = touches.find((touch) => isLocated(touch.path) && matchGlobs(globs, touch, dirs) === "yes");
    // A rule without a program would otherwise stop every `cat "$file"`.
    const touch =
      sure ??
      touches.find((touch) => !isLocated(touch.path) && (rule.command || matchGlobs(globs, touch, dirs) === "maybe"));
    if (!touch) return undefined;
    result.touches.push(touch);
    if (!sure) result.doubt = "unknown-path";
  }
  return result;
}

/** The commands of one pipeline share its text, so each text is searched once. */
function contentFinder(written: string[]): (content: Content | undefined) => string | undefined {
  const seen = new Map<Content, string | undefined>();
  const find = (content: Content | undefined): string | undefined => {
    if (!content) return undefined;
    if (!seen.has(content)) {
      seen.set(content, written.find((pattern) => contentPattern(pattern).test(content.text)) ?? find(content.outer));
    }
    return seen.get(content);
  };
  return find;
}
