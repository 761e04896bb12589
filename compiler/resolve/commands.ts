import { strictCommand } from "#policy/shell/strict/index.ts";
import { cwdProblem } from "#system/command-folder.ts";
import { badFolder, hiddenFailure } from "../diagnostics/catalogue/commands.ts";
import { runTimeCommand } from "../diagnostics/catalogue/inserts.ts";
import { badName } from "../diagnostics/catalogue/names.ts";
import { emptyValue } from "../diagnostics/catalogue/shape.ts";
import type { Span } from "../diagnostics/diagnostic.ts";
import { entriesOf, get, type Node, numberOf, scalarOf, textOf } from "../load/node.ts";
import { constantText, durationOf, firstVar, firstVarIn, insertVars, isVar } from "./constants.ts";
import type { Context } from "./context.ts";
import { type Part, splitInserts } from "./inserts.ts";
import type { Command, Entries, Retry, Value } from "./model.ts";
import { checkPattern } from "./patterns.ts";
import { textValue } from "./values.ts";

export const DEFAULT_TIMEOUT_MS = 10 * 60_000;
const DEFAULT_RETRIES = 2;
/** A rewrite must not set one of these by accident. */
const SHELL_VARIABLES = ["PATH", "HOME", "USER", "SHELL", "PWD", "IFS", "ENV", "LANG", "TERM"];

interface EmptyCommand {
  variable: string;
  span: Span;
}

/** The command of a mapping with `run`, or the var that leaves it empty. */
export function commandOf(context: Context, owner: Node, key = "run"): Command | EmptyCommand | undefined {
  const env = environmentOf(context, get(owner, "env"));
  const stdin = textValue(context, get(owner, "stdin"));
  const cwd = folderOf(context, get(owner, "cwd"));
  const timeout = get(owner, "timeout");
  const givenMs = durationOf(context, timeout);
  const timeoutMs = givenMs ?? DEFAULT_TIMEOUT_MS;
  const timeoutVar = timeout && givenMs ? firstVarIn(context, timeout) : undefined;
  const run = scalarOf(get(owner, key));
  const parts = run && context.unlessFaulty(() => splitInserts(context, run));
  if (!run || !parts) return context.fault();

  const live = parts.find((part) => typeof part === "object" && !isVar(part));
  if (typeof live === "object") {
    const taken = [...SHELL_VARIABLES, ...env.map(({ key }) => key.value)];
    return context.fault(runTimeCommand(live.span, { key, source: live.source, ...throughEnv(parts, taken) }));
  }
  const { span } = run;
  const text = context.unlessFaulty(() => insertVars(context, parts));
  if (text === undefined) return context.fault();
  warnOfHiddenFailures(context, text, span);
  const message = optionalText(context, get(owner, "message"))?.trim() || undefined;
  if (text.trim() !== "") return { text, span, env, stdin, cwd, timeoutMs, timeoutVar, message };
  const variable = firstVar(parts);
  return variable === undefined ? context.fault(emptyValue(span, { subject: `\`${key}\`` })) : { variable, span };
}

/** `node` is a number, or a mapping with `max`, `delay` and `when`. */
export function retryOf(context: Context, node: Node | undefined): Retry | undefined {
  if (!node) return undefined;
  const pattern = scalarOf(get(node, "when"));
  const when = optionalText(context, pattern);
  if (pattern && when !== undefined) checkPattern(pattern, when, "i", (diagnostic) => context.report(diagnostic));
  return {
    max: numberOf(get(node, "max") ?? node) ?? DEFAULT_RETRIES,
    delayMs: durationOf(context, get(node, "delay")),
    when,
  };
}

function optionalText(context: Context, node: Node | undefined): string | undefined {
  const scalar = scalarOf(node);
  return scalar && constantText(context, scalar);
}

function folderOf(context: Context, node: Node | undefined): Value | undefined {
  const value = textValue(context, node);
  if (value?.kind !== "constant") return value;
  const problem = cwdProblem(String(value.value));
  return problem ? context.fault(badFolder(value.span, { cwd: String(value.value), problem })) : value;
}

/** The warning points at a var that holds the doubtful part, because that is where it can be fixed. */
function warnOfHiddenFailures(context: Context, command: string, span: Span): void {
  if (!/[|;]|&&/.test(command)) return;
  for (const doubt of strictCommand(command).doubts) {
    const holder = [...context.vars.values()].find((node) => {
      const value = textOf(node) ?? "";
      return value.includes(doubt.text) && command.includes(value);
    });
    context.report(hiddenFailure(holder?.span ?? span, doubt));
  }
}

function environmentOf(context: Context, node: Node | undefined): Entries {
  return entriesOf(node).flatMap(({ key, value: given }) => {
    if (!/^[A-Za-z_]\w*$/.test(key.value) || key.value === "__proto__") {
      const hint = "Use letters, digits and _, and do not start with a digit.";
      context.fault(badName(key.span, { name: key.value, use: "the name of an environment variable", hint }));
    }
    const value = textValue(context, given);
    return value ? [{ key, value }] : [];
  });
}

/** The same command with each run-time value read from a variable, quoted to suit its place. */
function throughEnv(parts: readonly Part[], taken: string[]): { command: string; env: [string, string][] } {
  const names = new Map<string, string>();
  const used = new Set(taken);
  let command = "";
  let quote = "";
  for (const [index, part] of parts.entries()) {
    if (typeof part === "string") {
      command += part.replaceAll("${{", "$$${{");
      for (const [mark] of part.matchAll(/\\.|["']/g)) {
        if (mark === quote) quote = "";
        else if (quote === "" && mark.length === 1) quote = mark;
      }
    } else if (isVar(part)) command += `\${{ ${part.source} }}`;
    else {
      const name = names.get(part.source) ?? freshName(part.source, used);
      names.set(part.source, name);
      const next = parts[index + 1];
      const variable = quote === '"' && typeof next === "string" && /^\w/.test(next) ? `\${${name}}` : `$${name}`;
      command += quote === '"' ? variable : `${quote}"${variable}"${quote}`;
    }
  }
  return { command: command.replace(/''("\$\w+")''/g, "$1"), env: [...names].map(([source, name]) => [name, source]) };
}

function freshName(source: string, used: Set<string>): string {
  const last = /^[\w.?]+$/.test(source) ? source.split(".").at(-1) : undefined;
  const stem = last && /^[a-z]\w*$/i.test(last) ? last.toUpperCase() : "VALUE";
  let name = stem;
  for (let number = used.has(name) ? 2 : 0; used.has(name); number += 1) name = `${stem}_${number}`;
  used.add(name);
  return name;
}
