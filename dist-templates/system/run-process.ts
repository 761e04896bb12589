import { closeSync, fstatSync, mkdirSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { constants } from "node:os";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { OUTPUT_TAIL_BYTES } from "#protocol/limits.ts";
import { errnoOf } from "./errors.ts";

interface ProcessRequest {
  program: string;
  args: string[];
  cwd: string;
  /** The whole environment. */
  env: NodeJS.ProcessEnv;
  stdin?: string;
  /** Output goes straight to `LOG.out` and `LOG.err`: a sandbox can lose a pipe, and a stray child can hold one open. */
  log: string;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Told the id of the new process group. */
  onSpawn?(pid: number): void;
}

interface ProcessResult {
  /** 128 plus the signal's number when a signal ended it; 127 or 126 when it could not start. */
  code: number;
  timedOut: boolean;
  stdoutFile: string;
  stderrFile: string;
}

const GRACE_MS = 2000;
const POLL_MS = 25;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Runs a program in a process group of its own. A timeout or an abort ends the whole group; an abort then rejects. */
export async function runProcess(request: ProcessRequest): Promise<ProcessResult> {
  const { program, args, cwd, env, log, timeoutMs, signal } = request;
  const { execa } = await import("execa");
  signal?.throwIfAborted();
  const files = { stdoutFile: `${log}.out`, stderrFile: `${log}.err` };
  mkdirSync(dirname(log), { recursive: true });
  const stdio = [openInput(`${log}.in`, request.stdin), openAnew(files.stdoutFile), openAnew(files.stderrFile)];

  let timedOut = false;
  let ending: Promise<void> | undefined;
  // execa takes any open descriptor, though its types list only the first ten.
  const child = execa(program, args, {
    cwd,
    env,
    extendEnv: false,
    stdio: stdio as [3, 4, 5],
    detached: true,
    reject: false,
  });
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
    if (child.pid !== undefined) request.onSpawn?.(child.pid);
    const result = await child;
    signal?.throwIfAborted();
    if (result.signal) return { ...files, timedOut, code: 128 + constants.signals[result.signal] };
    // A program may answer the request to stop by exiting with 0, which must not read as success.
    if (timedOut) return { ...files, timedOut, code: result.exitCode || 128 + constants.signals.SIGTERM };
    if (result.exitCode !== undefined) return { ...files, timedOut, code: result.exitCode };
    writeFileSync(files.stderrFile, `Could not start ${program}: ${result.originalMessage}\n`);
    return { ...files, timedOut, code: result.code === "ENOENT" ? 127 : 126 };
  } catch (error) {
    end();
    throw error;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", end);
    for (const descriptor of stdio) closeSync(descriptor);
    await ending;
  }
}

/** Asks a process group to stop, and kills what is left of it after two seconds. */
export async function endGroup(pid: number): Promise<void> {
  if (!signalGroup(pid, "SIGTERM")) return;
  for (let waited = 0; waited < GRACE_MS; waited += POLL_MS) {
    await sleep(POLL_MS);
    if (!signalGroup(pid, 0)) return;
  }
  signalGroup(pid, "SIGKILL");
}

/** The last 64 KB of a file, from the start of a character. */
export function readTail(file: string): string {
  const descriptor = openSync(file, "r");
  try {
    const start = Math.max(0, fstatSync(descriptor).size - OUTPUT_TAIL_BYTES);
    const buffer = Buffer.alloc(OUTPUT_TAIL_BYTES);
    const text = buffer.toString("utf8", 0, readSync(descriptor, buffer, 0, buffer.length, start));
    return start === 0 ? text : text.replace(/^\ufffd{1,3}/, "");
  } finally {
    closeSync(descriptor);
  }
}

function signalGroup(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-pid, signal);
  } catch (error) {
    if (errnoOf(error) === "ESRCH" || errnoOf(error) === "EPERM") return false;
    throw error;
  }
}

function openInput(file: string, text = ""): number {
  writeFileSync(file, text);
  const descriptor = openSync(file, "r");
  rmSync(file);
  return descriptor;
}

/** A new file, so that what is left of an earlier attempt cannot write into it. */
function openAnew(file: string): number {
  rmSync(file, { force: true });
  return openSync(file, "a");
}
