import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { CommandEffect, CommandResult } from "#protocol/effects.ts";
import { ALL_HOSTS } from "#protocol/hosts.ts";
import { commandFolder, locatedFromRoot } from "#system/command-folder.ts";
import { PrintedOutput } from "#system/printed-output.ts";
import { runProcess } from "#system/run-process.ts";
import { inShell } from "#system/shell.ts";
import { checkEnvironment, commandEnvironment } from "#workspace/command-environment.ts";
import type { EffectContext } from "./context.ts";
import { fileFor } from "./places.ts";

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
    env: { ...commandEnvironment(cwd, context), ...context.changeEnv, ...effect.env, OPC_ARTIFACTS: context.artifacts },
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
