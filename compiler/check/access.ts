/** Only a `read` role can judge and only a `write` role can fix, so that no role judges its own work. */
import { readerFixes, writerReviews } from "../diagnostics/catalogue/control-flow.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Project } from "../resolve/model.ts";
import { namedJudges } from "../resolve/role-uses.ts";
import { allSteps } from "../resolve/walk.ts";

export function* checkAccess(project: Project): Iterable<Diagnostic> {
  const { roles } = project;
  for (const [job, named] of Object.entries(namedJudges(project))) {
    for (const { value: role, span } of named) {
      if (roles.get(role)?.access === "write") yield writerReviews(span, { role, job });
    }
  }

  const steps = [...project.flows.values()]
    .flatMap((flow) => allSteps(flow.steps))
    .filter((step) => step.kind === "check");
  const writers = [...roles.values()].filter(({ access }) => access === "write").map(({ name }) => name);
  for (const { value: role, span } of steps.flatMap((step) => step.fix?.role ?? [])) {
    if (roles.get(role)?.access === "read") yield readerFixes(span, { role, writers });
  }
}
