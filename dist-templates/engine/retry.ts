/** `retry` on a command. */
import type { CommandResult } from "#protocol/effects.ts";
import { notify } from "./context.ts";
import { delayFor } from "./delay.ts";
import type { Context } from "./types.ts";

type Tried = CommandResult | { interrupted: true };

/** `runOnce` is told whether its failure would be the last. */
export type Retry = (at: Context, command: string, runOnce: (isLast: boolean) => Promise<Tried>) => Promise<Tried>;

export function retrying({ max, delayMs, when }: { max: number; delayMs?: number; when?: string }): Retry {
  return async (at, command, runOnce) => {
    for (let failures = 0; ; failures++) {
      const result = await runOnce(failures === max);
      // Only a person can tell what a command that was cut off has already done.
      if ("interrupted" in result) return result;
      const name = when === undefined ? `\`${command.trim()}\`` : "Its command";
      if (result.code === 0 && !result.timedOut) {
        const times = failures === 1 ? "once" : `${failures} times`;
        const fault = when === undefined ? "is flaky: it failed" : "was turned away";
        if (failures > 0) notify(at, `${name} ${fault} ${times}, and then passed.`);
        return result;
      }
      if (result.code === 126 || result.code === 127) return result;
      if (when !== undefined && !new RegExp(when, "i").test(`${result.stdout}\n${result.stderr}`)) return result;
      if (failures === max) {
        notify(at, `${name} failed each of ${max + 1} tries.`);
        return result;
      }
      if (delayMs) await delayFor(at, delayMs);
    }
  };
}
