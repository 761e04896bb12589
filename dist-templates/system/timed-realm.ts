/** Runs promise-driven code that can be cut off. Nothing else interrupts a regular expression that backtracks. */
import { type Context, createContext, Script } from "node:vm";

/** A global is slow to look up in a context, and a constant is not. */
const GLOBALS = "const { Array, Boolean, Error, JSON, Map, Math, Number, Object, Promise, Set, String } = globalThis;";

let realm: { context: Context; runJob: Script } | undefined;

function openRealm(): NonNullable<typeof realm> {
  // With a queue of its own, the context's promises settle before `runInContext` returns, and so within its timeout.
  realm ??= { context: createContext({}, { microtaskMode: "afterEvaluate" }), runJob: new Script("job()") };
  return realm;
}

/** The value of a JavaScript expression in the realm. */
export function evaluateInRealm<T>(expression: string): T {
  return new Script(`(() => { "use strict"; ${GLOBALS} return ${expression}; })()`).runInContext(openRealm().context);
}

/** Runs `job`, and all that follows from it in the realm. Says whether that ended in time. */
export function runInRealm(job: () => void, timeoutMs?: number): boolean {
  const { context, runJob } = openRealm();
  context.job = job;
  try {
    runJob.runInContext(context, { timeout: timeoutMs });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return false;
    throw error;
  } finally {
    context.job = undefined;
  }
}
