/** Steps that wait: for a length of time, or until a command succeeds. */
import type { CommandResult, Poll } from "#protocol/effects.ts";
import { conform, type Schema } from "#protocol/schema.ts";
import { blocked, critical, runtime } from "./context.ts";
import { type Command, commandFault, runCommand } from "./probes.ts";
import type { Context, Ending, Step, StepOptions } from "./types.ts";

export function waitStep(options: StepOptions & { ms: number }): Step {
  const run = async (at: Context): Promise<Ending> => {
    await runtime(at, { kind: "sleep", ms: options.ms });
    return { verdict: "pass", findings: [] };
  };
  return { ...options, kind: "wait", run };
}

/** `timeout` is the time of `poll` in words. */
type UntilOptions = StepOptions & Command & { poll: Poll; timeout: string; output?: Schema };

export function untilStep(options: UntilOptions): Step {
  const run = async (at: Context): Promise<Ending> => {
    // A polled command is repeatable, so it is never `interrupted`.
    const result = (await runCommand(at, options)) as CommandResult;
    const { code, stdout, stderr } = result;
    const ending = judgeLastPoll(at, options, result);
    // So that reports list it among what was checked.
    at.visit.rounds.push({ verdict: ending.verdict, findings: ending.findings, judges: [at.address] });
    return { ...ending, fields: { code, stdout, stderr, ...ending.fields } };
  };
  return { ...options, kind: "until", blank: { code: -1, stdout: "", stderr: "" }, run };
}

function judgeLastPoll(at: Context, options: UntilOptions, result: CommandResult): Ending {
  const { code, timedOut, printed = { unreadable: "Nothing was read." } } = result;
  const command = `\`${options.command.trim()}\``;
  const fault = commandFault(options, { ...result, timedOut: undefined });
  if (fault && (code === 126 || code === 127)) return blocked(at, fault);
  if (fault || timedOut) {
    const reason = `It did not succeed within ${options.timeout}.`;
    const last = timedOut ? `${command} was still running.` : fault;
    return { verdict: "fail", findings: [critical(at, `${reason} At the last try, ${last}`)], reason };
  }
  if (!options.output) return { verdict: "pass", findings: [] };
  const { value, problems } = conform(options.output, "json" in printed ? printed.json : undefined, "output", "drop");
  const why = "unreadable" in printed ? printed.unreadable : problems.join(" ");
  if (why) return blocked(at, `${command} did not print what was expected. ${why}`);
  return { verdict: "pass", findings: [], fields: { output: value } };
}
