/** Starts a host's command line once, watches it, and says how it ended. */
import { ALL_HOSTS } from "#protocol/hosts.ts";
import { redact, secretValues } from "#protocol/redact.ts";
import { runProcess } from "#system/run-process.ts";
import { type CliEnding, type CliReport, type CliRequest, type Driver, troubleIn } from "./driver.ts";
import { EventLog } from "./event-log.ts";

const WATCH_MS = 500;
/** After its closing event, a command line has this long to run its last hooks and exit. */
const EXIT_GRACE_MS = 3000;
/** An agent that ends a turn without its answer may be waiting for a command that it left in the background. */
const ANSWER_GRACE_MS = 10 * 60_000;
const MESSAGE_LINES = 5;
/** A spawned agent is nobody's chat, even when opc was started from one. */
const CHAT_VARIABLES = ALL_HOSTS.flatMap(({ chatVariable, markerVariable }) => [chatVariable, markerVariable]);

type FinalReport = CliReport & { ending: CliEnding };

/** Rejects only when the run is interrupted. */
export async function runCli(driver: Driver, program: string, request: CliRequest): Promise<FinalReport> {
  const { effect, context, log } = request;
  const inherited = Object.entries(process.env).filter(([name]) => !CHAT_VARIABLES.includes(name));
  const timeoutMs = effect.timeoutMs ?? context.workflow.limits.timeMs;
  const output = new EventLog();

  const ender = new AbortController();
  const endProcess = (): void => ender.abort();
  const checkStuck = stuckCheck(driver, output);
  let stuck: FinalReport | undefined;
  const watch = setInterval(() => {
    stuck ??= checkStuck();
    if (stuck) endProcess();
  }, WATCH_MS);
  context.signal.addEventListener("abort", endProcess);
  try {
    context.signal.throwIfAborted();
    const { env, ...invocation } = await driver.invocation(request);
    const { code, timedOut, stderr } = await runProcess({
      program,
      ...invocation,
      cwd: effect.tree ?? context.root,
      env: { ...Object.fromEntries(inherited), ...env, OPC_TICKET: effect.ticket, OPC_ARTIFACTS: context.artifacts },
      log,
      secrets: context.secrets,
      onStdout: (chunk) => output.add(chunk),
      runFolder: context.folder,
      timeoutMs,
      signal: ender.signal,
      onSpawn: context.onSpawn,
    });
    const events = output.events();
    const { ending, ...usage } = driver.read(events, timedOut ? undefined : { code, log });
    if (timedOut) {
      // The timeout may come between the answer and the end of its grace.
      if (ending && hasReply(ending)) return { ...usage, ending };
      return {
        ...usage,
        ending: { kind: "lost", message: `It was stopped after ${timeoutMs / 1000} s, its timeout.` },
      };
    }
    // An answer from a process that then failed may be an early one.
    if (ending && (code === 0 || ending.kind !== "answered")) return { ...usage, ending };
    return { ...usage, ending: silentEnding(code, events.length > 0, redact(stderr, secretValues(process.env))) };
  } catch (error) {
    context.signal.throwIfAborted();
    if (stuck) return stuck;
    throw error;
  } finally {
    clearInterval(watch);
    context.signal.removeEventListener("abort", endProcess);
  }
}

/**
 * A function to call now and then. It gives the final report once waiting for the process is of no more use: its
 * server is out of reach, or it has closed its output and does not exit, as when a child of its own keeps it alive.
 */
function stuckCheck(driver: Driver, output: EventLog): () => FinalReport | undefined {
  let closedAt: number | undefined;
  return () => {
    const events = output.events();
    const outage = driver.unreachable?.(events);
    if (outage) return { ending: { kind: "outage", message: outage } };

    const { ending, ...usage } = driver.read(events);
    if (!ending) {
      closedAt = undefined;
      return undefined;
    }
    closedAt ??= Date.now();
    const mayAnswerLater = ending.kind === "answered" && !hasReply(ending);
    const grace = mayAnswerLater ? ANSWER_GRACE_MS : EXIT_GRACE_MS;
    return Date.now() - closedAt >= grace ? { ...usage, ending } : undefined;
  };
}

function hasReply(ending: CliEnding): boolean {
  return ending.kind === "answered" && ending.reply !== undefined;
}

/** A host that failed before its first event will fail for every step; one that failed later has crashed. */
function silentEnding(code: number, started: boolean, stderr: string): CliEnding {
  const said = stderr.trim().split("\n").slice(-MESSAGE_LINES).join("\n").slice(-1000);
  const message = `It exited with ${code} and no answer. ${said}`.trim();
  if (code === 0 || code > 128) return { kind: "lost", message };
  const kind = troubleIn(said);
  return { kind: started && kind === "refused" ? "lost" : kind, message };
}
