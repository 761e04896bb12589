import { unattachedChecks, unattachedExtension } from "../diagnostics/catalogue/names.ts";
import type { Located } from "../diagnostics/diagnostic.ts";
import type { Context } from "./context.ts";
import type { Extension, Project } from "./model.ts";
import { allSteps } from "./walk.ts";

/** A project that has no step for one of the library's extensions is built as if there were none. */
export function withoutIdleBuiltIns({ flows, extensions }: Project): Extension[] {
  const attached = new Set(
    [...flows.values()].flatMap((flow) => allSteps(flow.steps)).flatMap((step) => step.extensions),
  );
  return extensions.filter((extension) => extension.origin !== "library" || attached.has(extension));
}

/** A pack's extension may well be meant for flows that this project does not use. */
export function warnOfUnattached(
  context: Context,
  { flows }: Project,
  stated: Iterable<{ extension: Extension; tags: Located<string>[] }>,
): void {
  const steps = [...flows.values()].flatMap((flow) => allSteps(flow.steps));
  const known = [...new Set(steps.flatMap(({ tags }) => tags))];
  for (const { extension, tags } of stated) {
    const [first] = tags;
    const tagged = steps.filter(({ extensions }) => extensions.includes(extension));
    if (!first || extension.origin !== "project") continue;
    if (tagged.length === 0) context.report(unattachedExtension(first.span, { name: first.value, known }));
    else if (extension.checks.length > 0 && !tagged.some(({ kind }) => kind === "check")) {
      context.report(unattachedChecks(first.span, {}));
    }
  }
}
