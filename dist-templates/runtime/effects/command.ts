import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { CommandEffect, CommandResult, OutputFormat, Printed } from "#protocol/effects.ts";
import { ALL_HOSTS } from "#protocol/hosts.ts";
import { readPrinted } from "#protocol/printed.ts";
import { commandFolder, locatedFromRoot } from "#system/command-folder.ts";
import { OpcError } from "#system/errors.ts";
import { readText } from "#system/files.ts";
import { runProcess } from "#system/run-process.ts";
import { inShell } from "#system/shell.ts";
import { neutralEnvironment } from "#workspace/git/run.ts";
import type { EffectContext } from "./context.ts";
import { fileFor } from "./places.ts";

const MAX_PRINTED_MEGABYTES = 64;
const SANDBOX_VARIABLES = ALL_HOSTS.flatMap(({ sandboxVariables }) => sandboxVariables ?? []);

export async function runCommand(effect: CommandEffect, context: EffectContext): Promise<CommandResult> {
  const { command, stdin, timeoutMs, format } = effect;
  const cwd = commandFolder(effect.tree ?? context.root, effect.cwd);
  checkEnvironment(effect.env);
  mkdirSync(context.artifacts, { recursive: true });
  const logs = fileFor(effect, context, "logs");
  const printed = format && new PrintedOutput(format);
  const { code, timedOut, stdout, stderr, stdoutFile, stderrFile } = await runProcess({
    ...(await inShell(command)),
    cwd,
    env: { ...commandEnvironment(cwd), ...context.changeEnv, ...effect.env, OPC_ARTIFACTS: context.artifacts },
    stdin,
    timeoutMs,
    log: join(logs, "std"),
    secrets: context.secrets,
    onStdout: (chunk) => printed?.add(chunk),
    runFolder: context.folder,
    signal: context.signal,
    onSpawn: (pid) => context.onSpawn(pid),
  });
  return {
    code,
    stdout,
    stderr,
    log: stderr === "" ? stdoutFile : stdout === "" ? stderrFile : logs,
    ...(timedOut && { timedOut }),
    ...(SANDBOX_VARIABLES.some((name) => process.env[name]) && { sandboxed: true }),
    ...(printed && { printed: locatedFromRoot(printed.read(cwd, stdoutFile), effect.cwd) }),
  };
}

/** With `CI` set, test runners run once instead of watching, and installers ask nothing. */
export function commandEnvironment(cwd: string): NodeJS.ProcessEnv {
  return { CI: "1", ...neutralEnvironment(), PWD: cwd };
}

/** Linux refuses a longer variable. */
const MAX_VARIABLE_BYTES = 128 * 1024;

function checkEnvironment(env: Record<string, string>): void {
  for (const [name, value] of Object.entries(env)) {
    const tooLong = Buffer.byteLength(`${name}=${value}`) >= MAX_VARIABLE_BYTES;
    if (!tooLong && !value.includes("\0")) continue;
    const problem = tooLong ? "is longer than 128 KB" : "holds a zero byte";
    throw new OpcError(
      "command",
      `The variable ${name} ${problem}, which no system accepts. Pass it through \`stdin\`.`,
    );
  }
}

/** The whole of stdout, for a command that has a `format`. */
class PrintedOutput {
  readonly #format: OutputFormat;
  readonly #chunks: Buffer[] = [];
  #room = MAX_PRINTED_MEGABYTES * 1024 * 1024;

  constructor(format: OutputFormat) {
    this.#format = format;
  }

  add(chunk: Buffer): void {
    this.#room -= chunk.length;
    if (this.#room >= 0) this.#chunks.push(chunk);
  }

  read(root: string, log: string): Printed {
    if (this.#room < 0) return { unreadable: `It printed more than ${MAX_PRINTED_MEGABYTES} MB. Make it print less.` };
    const printed = readPrinted(new TextDecoder().decode(Buffer.concat(this.#chunks)), this.#format, root);
    if (!("unreadable" in printed)) return printed;
    // The reason quotes pieces of the output, and a piece of a credential would not be known for one.
    const redacted = readPrinted(readText(log), this.#format, root);
    return "unreadable" in redacted ? redacted : printed;
  }
}
