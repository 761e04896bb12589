/** Services that are not there, or not running where they are read. */
import { didYouMean } from "#protocol/suggest.ts";
import { defineDiagnostic } from "../diagnostic.ts";
import { brief } from "../wording.ts";

export const unknownService = defineDiagnostic({
  code: "unknown-service",
  severity: "error",
  describe: ({ name, known, above }: { name: string; known: readonly string[]; above?: string }) => ({
    message: `There is no service "${brief(name)}" ${above === undefined ? "in this flow" : `above "${brief(above)}"`}.`,
    hint:
      didYouMean(name, known) ??
      (above === undefined ? "Declare it under `services`." : "Declare each service above those that use it."),
  }),
});

export const serviceNotUsed = defineDiagnostic({
  code: "service-not-used",
  severity: "error",
  describe: ({ name }: { name: string }) => ({
    message: `The service "${brief(name)}" may not be running here.`,
    hint: `Add \`uses: [${brief(name)}]\`. An \`if\` or an \`each\` list cannot read it, as those come before it starts.`,
  }),
});
