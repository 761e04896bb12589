import { existsSync } from "node:fs";
import { join } from "node:path";
import { sarifLog } from "#views/sarif.ts";
import { repositoryPrefix } from "#workspace/git/git-folder.ts";
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";

/** A file of the library or of an npm pack has no path in the project, so the message names it. */
export function diagnosticsSarif(root: string, diagnostics: readonly Diagnostic[]): string {
  const results = diagnostics.map(({ code, severity, message, hint, file, line, column, length }) => {
    const place = existsSync(join(root, file)) ? { path: file, line, column, length } : undefined;
    const elsewhere = place ? undefined : `At: ${file}:${line}:${column}`;
    return { rule: code, level: severity, message: [message, elsewhere, hint], place };
  });
  return sarifLog({ category: "check", results, prefix: repositoryPrefix(root) });
}
