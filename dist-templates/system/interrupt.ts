import { OpcError } from "./errors.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** A signal that Ctrl-C aborts, until it is released. */
export function catchInterrupts(): { signal: AbortSignal; release(): void } {
  const controller = new AbortController();
  const interrupt = (): void => controller.abort(new OpcError("interrupted", "Interrupted."));
  for (const name of SIGNALS) process.on(name, interrupt);
  return {
    signal: controller.signal,
    release() {
      for (const name of SIGNALS) process.off(name, interrupt);
    },
  };
}

/** Lends `work` a signal that Ctrl-C aborts, so that it can end what it started before this process goes. */
export async function interruptibly<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const { signal, release } = catchInterrupts();
  // The terminal may be gone, and what is in progress must still be ended.
  process.stderr.on("error", () => {});
  try {
    return await work(signal);
  } catch (thrown) {
    throw signal.reason ?? thrown;
  } finally {
    release();
  }
}
