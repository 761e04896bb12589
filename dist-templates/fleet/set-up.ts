import { join } from "node:path";
import { SETUP_TIMEOUT_MS } from "#protocol/limits.ts";
import { redact, secretValues } from "#protocol/redact.ts";
import { duration } from "#system/amounts.ts";
import { OpcError } from "#system/errors.ts";
import { runProcess } from "#system/run-process.ts";
import { inShell } from "#system/shell.ts";
import { excerpt } from "#system/terminal.ts";
import { commandEnvironment } from "#workspace/command-environment.ts";

interface SetUp {
  command: string;
  /** A folder for its output. */
  logs: string;
  signal?: AbortSignal;
  onSpawn?(pid: number): void;
}

/** Runs `vars.setup` in each folder. That remakes the ignored files, which no checkpoint holds. */
export async function setUp(folders: readonly string[], { command, logs, ...control }: SetUp): Promise<void> {
  for (const cwd of folders) {
    const { code, timedOut, stdout, stderr } = await runProcess({
      ...(await inShell(command)),
      cwd,
      env: commandEnvironment(cwd),
      log: join(logs, "setup"),
      timeoutMs: SETUP_TIMEOUT_MS,
      ...control,
    });
    if (code === 0) continue;
    const ending = timedOut ? `took more than ${duration(SETUP_TIMEOUT_MS)}` : `exited with ${code}`;
    const output = excerpt(redact(stdout + stderr, secretValues(process.env)), 10);
    throw new OpcError("setup-failed", [`vars.setup ${ending}.`, ...output].join("\n").trim());
  }
}
