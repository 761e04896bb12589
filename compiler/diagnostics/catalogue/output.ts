import { MAX_SCRIPT_BYTES } from "#protocol/limits.ts";
import { defineDiagnostic } from "../diagnostic.ts";

export const scriptTooLarge = defineDiagnostic({
  code: "script-too-large",
  severity: "error",
  describe: ({ name, bytes }: { name: string; bytes: number }) => ({
    message: `The script for "${name}" would be ${Math.ceil(bytes / 1024)} KiB, and the limit is ${MAX_SCRIPT_BYTES / 1024} KiB.`,
    hint: "Move long text into files that the agents read, or split the work into flows that run separately.",
  }),
});
