/** Mistakes under `fleet` in the settings. */
import { defineDiagnostic } from "../diagnostic.ts";
import { brief } from "../wording.ts";

export const badStateRemote = defineDiagnostic({
  code: "bad-state-remote",
  severity: "error",
  describe: ({ written }: { written: string }) => ({
    message: `"${brief(written)}" is not the address or the path of a git repository.`,
    hint: "Runs hold prompts and logs, so give them a repository of their own, as in ssh://git@example.com/opc-state.git.",
  }),
});

export const badCap = defineDiagnostic({
  code: "bad-cap",
  severity: "error",
  describe: ({ written, isWhole }: { written: string; isWhole: boolean }) => ({
    message: `"${brief(written)}" is not ${isWhole ? "a whole number" : "an amount"} above 0 for a length of time.`,
    hint: "Write the amount, a slash, and s, m, h or d, as in 60/m, 500/d or 100/15m.",
  }),
});

export const badSchedule = defineDiagnostic({
  code: "bad-schedule",
  severity: "error",
  describe: ({ problem, hint }: { problem: string; hint: string }) => ({
    message: `This schedule could never start its flow: ${problem}`,
    hint,
  }),
});
