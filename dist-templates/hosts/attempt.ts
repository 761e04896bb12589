import { existsSync } from "node:fs";
import { HOSTS } from "#protocol/hosts.ts";
import { isRecord, parseJson } from "#protocol/json.ts";
import { readText } from "#system/files.ts";
import { readTail, runProcess } from "#system/run-process.ts";
import { type CallEnding, type CallReport, type HostCall, type HostDriver, troubleIn } from "./driver.ts";

const WATCH_MS = 1000;
const MESSAGE_LINES = 5;
/** A spawned agent is nobody's chat, even when opc was started from one. */
const CHAT_VARIABLES = ["CLAUDECODE", ...Object.values(HOSTS).flatMap(({ chatVariable }) => chatVariable ?? [])];

/** Starts a host's command line once, and says how that ended. Rejects only when the run is interrupted. */
export async function attempt(
  driver: HostDriver,
  program: string,
  call: HostCall,
): Promise<CallReport & { ending: CallEnding }> {
  const { effect, context, log } = call;
  const inherited = Object.entries(process.env).filter(([name]) => !CHAT_VARIABLES.includes(name));
  const timeoutMs = effect.timeoutMs ?? context.workflow.limits.timeMs;

  const cutOff = new AbortController();
  const interrupt = (): void => cutOff.abort();
  let outage: string | undefined;
  const watch = setInterval(() => {
    if (driver.unreachable && existsSync(`${log}.out`)) outage ??= driver.unreachable(eventsIn(readTail(`${log}.out`)));
    if (outage) interrupt();
  }, WATCH_MS);
  context.signal.addEventListener("abort", interrupt);
  try {
    context.signal.throwIfAborted();
    const { code, timedOut, stdoutFile, stderrFile } = await runProcess({
      program,
      ...(await driver.invocation(call)),
      cwd: effect.tree ?? context.root,
      env: { ...Object.fromEntries(inherited), OPC_TICKET: effect.ticket, OPC_ARTIFACTS: context.artifacts },
      log,
      timeoutMs,
      signal: cutOff.signal,
      onSpawn: context.onSpawn,
    });
    const events = eventsIn(readText(stdoutFile));
    const { ending, ...report } = driver.read(events);
    if (timedOut) {
      return {
        ...report,
        ending: { kind: "lost", message: `It was stopped after ${timeoutMs / 1000} s, its timeout.` },
      };
    }
    // An answer from a process that then failed may be an early one.
    if (ending && (code === 0 || ending.kind !== "answered")) return { ...report, ending };
    return { ...report, ending: silentEnding(code, events.length > 0, readTail(stderrFile)) };
  } catch (error) {
    context.signal.throwIfAborted();
    if (outage) return { ending: { kind: "outage", message: outage } };
    throw error;
  } finally {
    clearInterval(watch);
    context.signal.removeEventListener("abort", interrupt);
  }
}

function eventsIn(output: string): unknown[] {
  return output.split("\n").map(parseJson).filter(isRecord);
}

/** A host that failed before its first event will fail for every step; one that failed later has crashed. */
function silentEnding(code: number, started: boolean, stderr: string): CallEnding {
  const said = stderr.trim().split("\n").slice(-MESSAGE_LINES).join("\n").slice(-1000);
  const message = `It exited with ${code} and no answer. ${said}`.trim();
  if (code === 0 || code > 128) return { kind: "lost", message };
  const kind = troubleIn(said);
  return { kind: started && kind === "refused" ? "lost" : kind, message };
}
