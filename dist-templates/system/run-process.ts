import { closeSync, mkdirSync, openSync, rmSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { dirname } from "node:path";
import type { execa } from "execa";
import { secretValues } from "#protocol/redact.ts";
import { noteLeftovers } from "./leftovers.ts";
import { OutputLog } from "./output-log.ts";
import { endGroup } from "./process-groups.ts";
import type { ShellCommand } from "./shell.ts";

interface ProcessRequest extends ShellCommand {
  cwd: string;
  /** The whole environment. */
  env: NodeJS.ProcessEnv;
  stdin?: string;
  /** Output is copied to `LOG.out` and `LOG.err`, with its credentials redacted. */
  log: string;
  /** Values to redact, besides those of secret-looking variables in `env`. */
  secrets?: readonly string[];
  /** Given all of stdout, piece by piece and not redacted. */
  onStdout?(chunk: Buffer): void;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Where to note the processes that it leaves running, so that they can be ended with the run. */
  runFolder?: string;
  /** Told the id of the new process group. */
  onSpawn?(pid: number): void;
}

interface ProcessResult {
  /** 128 plus the signal's number when a signal ended it; 127 or 126 when it could not start. */
  code: number;
  timedOut: boolean;
  stdoutFile: string;
  stderrFile: string;
  /** The last 64 KB of each stream, not redacted. */
  stdout: string;
  stderr: string;
}

const COPY_MS = 100;
/** A process that had to be ended may have printed without end. */
const LAST_COPY_BYTES = 32 * 1024 * 1024;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Runs a program in a process group of its own. A timeout or an abort ends the whole group; an abort then rejects. */
export async function runProcess(request: ProcessRequest): Promise<ProcessResult> {
  const { env, log, signal } = request;
  const { execa } = await import("execa");
  signal?.throwIfAborted();
  const files = { stdoutFile: `${log}.out`, stderrFile: `${log}.err` };
  mkdirSync(dirname(log), { recursive: true });
  const secrets = [...secretValues(env), ...(request.secrets ?? [])];
  const input = openInput(`${log}.in`, request.stdin);
  const stdout = new OutputLog(files.stdoutFile, secrets, request.onStdout);
  const stderr = new OutputLog(files.stderrFile, secrets);
  try {
    const { code, timedOut } = await supervise(request, execa, input, [stdout, stderr]);
    const isCutShort = timedOut || signal?.aborted;
    for (const output of [stdout, stderr]) await output.finish(isCutShort ? LAST_COPY_BYTES : undefined);
    signal?.throwIfAborted();
    return { ...files, code, timedOut, stdout: stdout.tail(), stderr: stderr.tail() };
  } finally {
    closeSync(input);
    stdout.close();
    stderr.close();
  }
}

/** Starts the process and waits for its end, copying its output to the logs meanwhile. */
async function supervise(
  { program, args, shellEnv, cwd, env, timeoutMs, signal, runFolder, onSpawn }: ProcessRequest,
  start: typeof execa,
  input: number,
  outputs: [stdout: OutputLog, stderr: OutputLog],
): Promise<Pick<ProcessResult, "code" | "timedOut">> {
  // execa takes any open descriptor, though its types list only the first ten.
  const stdio = [input, ...outputs.map(({ descriptor }) => descriptor)] as [3, 4, 5];
  // On Windows that gives no group, but a console window for each program.
  const detached = process.platform !== "win32";
  const options = { cwd, env: { ...env, ...shellEnv }, extendEnv: false, stdio, detached, reject: false };
  const child = start(program, args, options);
  let timedOut = false;
  let ending: Promise<void> | undefined;
  const end = (): void => {
    if (child.pid !== undefined) ending ??= endGroup(child.pid);
  };
  const expire = (): void => {
    timedOut = true;
    end();
  };
  const timer = timeoutMs === undefined ? undefined : setTimeout(expire, Math.min(timeoutMs, LONGEST_TIMER_MS));
  signal?.addEventListener("abort", end);
  try {
    if (child.pid !== undefined) onSpawn?.(child.pid);
    await copyUntil(child, outputs);
    const result = await child;
    if (runFolder !== undefined && child.pid !== undefined) noteLeftovers(runFolder, child.pid);
    if (result.signal) return { timedOut, code: 128 + constants.signals[result.signal] };
    // A program may answer the request to stop by exiting with 0, which must not read as success.
    if (timedOut) return { timedOut, code: result.exitCode || 128 + constants.signals.SIGTERM };
    if (result.exitCode !== undefined) return { timedOut, code: result.exitCode };
    writeFileSync(outputs[1].descriptor, `Could not start ${program}: ${result.originalMessage}\n`);
    return { timedOut, code: result.code === "ENOENT" ? 127 : 126 };
  } catch (error) {
    end();
    throw error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", end);
    await ending;
  }
}

function copyUntil(ended: Promise<unknown>, outputs: readonly OutputLog[]): Promise<unknown> {
  let timer: NodeJS.Timeout;
  const copying = new Promise((_, reject) => {
    const copy = (): void => {
      try {
        const isBusy = outputs.map((output) => output.copy()).includes(true);
        timer = setTimeout(copy, isBusy ? 1 : COPY_MS);
      } catch (error) {
        reject(error);
      }
    };
    timer = setTimeout(copy, COPY_MS);
  });
  return Promise.race([ended, copying]).finally(() => clearTimeout(timer));
}

function openInput(file: string, text = ""): number {
  writeFileSync(file, text);
  const descriptor = openSync(file, "r");
  rmSync(file);
  return descriptor;
}
