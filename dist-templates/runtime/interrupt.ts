import { OpcError } from "./errors.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Lends `work` a signal that Ctrl-C aborts, so that it can end what it started before this process goes. */
export async function interruptibly<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const interrupt = (): void => controller.abort(new OpcError("interrupted", "Interrupted."));
  for (const name of SIGNALS) process.on(name, interrupt);
  // The terminal may be gone, and what is in progress must still be ended.
  process.stderr.on("error", () => {});
  try {
    return await work(controller.signal);
  } catch (thrown) {
    throw controller.signal.reason ?? thrown;
  } finally {
    for (const name of SIGNALS) process.off(name, interrupt);
  }
}
