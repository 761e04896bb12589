import { defineDiagnostic } from "../diagnostic.ts";

export const unmatchedGlob = defineDiagnostic({
  code: "unmatched-glob",
  severity: "warning",
  describe: ({ glob }: { glob: string }) => ({
    message: `No file of this project matches "${glob}", so it will not make this check run.`,
    hint: "Check the spelling. Globs start at the project root: write **/*.ts for every folder.",
  }),
});
