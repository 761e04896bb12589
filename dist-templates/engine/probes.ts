/** The checks that need no model. */

import type { CommandResult, OutputFormat, Poll } from "#protocol/effects.ts";
import type { Finding, RunFinding } from "#protocol/findings.ts";
import type { JsonObject } from "#protocol/json.ts";
import { conform, type Schema } from "#protocol/schema.ts";
import { critical, evaluate, notify, runtime } from "./context.ts";
import { ranNoTest, readNoFile } from "./empty-suite.ts";
import { withEarlierFailures } from "./failed-before.ts";
import { failureCount } from "./failure-count.ts";
import type { Retry } from "./retry.ts";
import type { CheckOptions, Context, Expression, Judged, Probe } from "./types.ts";

export interface Command {
  command: string;
  env?: Expression<Record<string, string>>;
  stdin?: Expression<string>;
  cwd?: Expression<string>;
  reuse?: true;
  timeoutMs: number;
  /** The var that sets the timeout, if one does. */
  timeoutVar?: string;
  format?: OutputFormat;
  /** It stands as a step and may have deployed, so a crash must not run it again. */
  once?: true;
  idempotent?: true;
  /** What a failure is called, in place of the command's text. */
  message?: string;
  poll?: Poll;
}

export function runCommand(
  at: Context,
  options: Command,
  compare?: boolean,
): Promise<CommandResult | { interrupted: true }> {
  const { command, timeoutMs, format, once } = options;
  const env = options.env ? evaluate(at, options.env) : {};
  const stdin = options.stdin && evaluate(at, options.stdin);
  return runtime(at, {
    kind: "command",
    command,
    env,
    stdin,
    ...(options.cwd && { cwd: evaluate(at, options.cwd) }),
    timeoutMs,
    format,
    repeatable: !once,
    ...(options.idempotent && { idempotent: true }),
    since: at.since,
    reuse: options.reuse,
    poll: options.poll,
    ...(compare && { compare, gates: at.gates }),
  });
}

/** What went wrong with a command, with the end of its output, or nothing if it succeeded. */
export function commandFault(
  { command, timeoutMs, message }: Command,
  result: CommandResult,
  timeoutHint = "",
): string | undefined {
  const { code, timedOut, stdout, stderr, sandboxed } = result;
  if (code === 0 && !timedOut) return undefined;
  const ended = code === 126 || code === 127 ? `could not run (exit ${code})` : `exited with ${code}`;
  const fate = timedOut ? `was ended after ${timeoutMs / 1000} seconds.${timeoutHint}` : `${ended}.`;
  const headline = message ? `${message}${timedOut ? ` It ${fate}` : ""}` : `\`${command.trim()}\` ${fate}`;
  const sandbox = "It ran inside the host's sandbox, with no network and a read-only .git, which may be the cause.";
  return [headline, endOf(stdout), endOf(stderr), sandboxed && sandbox].filter(Boolean).join("\n");
}

function endOf(output: string): string {
  const whole = output.trimEnd();
  // Not from the middle of a word: the rest of a credential would not be known for one.
  const characters = whole.length > 4000 ? whole.slice(-4000).replace(/^\S{1,2000}/, "") : whole;
  const end = characters.split("\n").slice(-60).join("\n");
  return end === whole ? end : `[...]${end}`;
}

export function commandCheck(options: CheckOptions & Command & { output?: Schema; retry?: Retry }): Probe {
  const judge = async (at: Context): Promise<Judged> => {
    const runOnce = (isLast: boolean) => runCommand(at, options, isLast && !options.format);
    const result = await (options.retry?.(at, options.command, runOnce) ?? runOnce(true));
    if ("interrupted" in result) {
      const hint = "It may have done all or part of its work. See what it did, then retry or skip it.";
      return {
        findings: [critical(at, `\`${options.command.trim()}\` was cut off. ${hint}`)],
        unable: true,
        halts: true,
      };
    }
    const { code, stdout, stderr } = result;
    const judged = judgeResult(at, options, result);
    if (code !== 0) judged.failures = failureCount(result);
    if (result.reused)
      notify(at, "Commands with `reuse` were not run again, as nothing had changed since they passed.");
    if (result.failedBefore)
      judged.findings = withEarlierFailures(at, options.command, result.failedBefore, judged.findings);
    return { ...judged, fields: { code, stdout, stderr, ...judged.fields } };
  };
  const command = options.command.trim();
  const standsAlone = !(options.env || options.stdin || options.cwd || command.includes("\n"));
  return { ...options, kind: "run", judge, label: standsAlone ? `\`${command}\`` : undefined };
}

function judgeResult(at: Context, options: Command & { output?: Schema }, result: CommandResult): Judged {
  const { code, timedOut, log, printed = { unreadable: "Nothing was read." } } = result;
  const setting = options.timeoutVar ? `vars.${options.timeoutVar} in .opc/opc.yaml` : "its `timeout`";
  const fault = commandFault(options, result, ` If it needs longer, raise ${setting} and start a new run.`);
  const failure = (problem: string): RunFinding[] => [
    { ...critical(at, problem), ...(log && { fix: `The whole output is in ${log}` }) },
  ];
  const misread = (why: string): Judged => ({
    findings: failure(`\`${options.command.trim()}\` did not print what was expected. ${why}`),
    unable: true,
  });
  const listed = options.format && "findings" in printed ? located(at, printed.findings) : [];

  if (fault) {
    // A fixer cannot give a command more time, and would make it fit by dropping tests.
    if (timedOut) return { findings: failure(fault), unable: true };
    if (listed.length > 0 && brokeOff(result, listed)) {
      const hint = "If that is how it reports minor findings, make it exit with 0 for them.";
      return {
        findings: failure(`${fault}\nIt seems to have crashed, so its list may be incomplete. ${hint}`),
        unable: true,
      };
    }
    if (code > 128) return { findings: failure(fault), crashed: true };
    if (code === 126 || code === 127) return { findings: failure(fault), unable: true };
    // A linter exits non-zero because of what it lists. With nothing listed, the exit is the finding.
    return listed.length > 0 ? { findings: listed } : { findings: failure(fault), crashed: options.format && true };
  }
  if (options.format && "unreadable" in printed) return misread(printed.unreadable);
  if (!options.once && !options.format && ranNoTest(options.command, result)) {
    const problem = `\`${options.command.trim()}\` passed, but ran no test.`;
    const fix = "Put the tests where the runner looks, and skip none of them. If the project has no test, write one.";
    return { findings: [{ ...critical(at, problem), severity: "warning", fix }] };
  }
  if (!options.once && readNoFile(result)) {
    const problem = `\`${options.command.trim()}\` passed, but read no file.`;
    return { findings: [...listed, { ...critical(at, problem), severity: "warning", fix: "Point it at the code." }] };
  }
  if (!options.output) return { findings: listed };
  const { value, problems } = conform(options.output, "json" in printed ? printed.json : undefined, "output", "drop");
  return problems.length > 0 ? misread(problems.join(" ")) : { findings: [], fields: { output: value } };
}

const STACK_TRACE = /Traceback|^panic:|panicked at|^Exception in thread|^[ \t]+at .*:\d+/m;

/** Whether a tool that listed findings exited with an error because it crashed, and not because of what it listed. */
function brokeOff({ code, stderr }: CommandResult, listed: Finding[]): boolean {
  const lists = (severity: Finding["severity"]): boolean => listed.some((finding) => finding.severity === severity);
  // The check fails either way.
  if (lists("critical")) return false;
  if (code > 128 || STACK_TRACE.test(stderr)) return true;
  const hasOddCode = code !== 1;
  const complained = stderr.trim() !== "";
  // Suggestions alone would pass, so there one sign is enough.
  return lists("warning") ? hasOddCode && complained : hasOddCode || complained;
}

function located(at: Context, findings: Finding[]): RunFinding[] {
  return findings.map((finding) => ({ ...finding, address: at.address }));
}

export function scanCheck(options: CheckOptions & { scan: string; with?: Expression<JsonObject> }): Probe {
  const judge = async (at: Context): Promise<Judged> => {
    const given = options.with ? evaluate(at, options.with) : {};
    const { findings } = await runtime(at, {
      kind: "scan",
      scan: options.scan,
      options: given,
      since: at.since,
      gates: at.gates,
      beforeFix: at.beforeFix,
    });
    return { findings: located(at, findings) };
  };
  return { ...options, kind: "scan", judge, label: `the ${options.scan} scan` };
}

export function assertCheck(options: CheckOptions & { that: Expression<unknown>; message: Expression<string> }): Probe {
  const judge = async (at: Context): Promise<Judged> => ({
    findings: evaluate(at, options.that) ? [] : [critical(at, evaluate(at, options.message))],
  });
  return { ...options, kind: "assert", judge };
}
