/** Only a `read` role can judge and only a `write` role can fix, so that no role judges its own work. */
import { readerFixes, writerReviews } from "../diagnostics/catalogue/control-flow.ts";
import type { Diagnostic, Located } from "../diagnostics/diagnostic.ts";
import type { Check, Project } from "../resolve/model.ts";
import { allChecks, allSteps } from "../resolve/walk.ts";

export function* checkAccess(project: Project): Iterable<Diagnostic> {
  const { roles, settings } = project;
  const flows = [...project.flows.values()];
  const steps = flows.flatMap((flow) => allSteps(flow.steps)).filter((step) => step.kind === "check");
  const checks = [...project.gates.values(), ...project.extensions].flatMap((owner) => owner.checks);

  const judges = {
    review: allChecks(project, [...checks, ...steps.map((step) => step.check)]).flatMap(reviewersNamed),
    "be a mandatory reviewer": settings.mandatory,
    "be the strategist": flows.flatMap((flow) => flow.strategist ?? []),
  };
  for (const [job, named] of Object.entries(judges)) {
    for (const { value: role, span } of named) {
      if (roles.get(role)?.access === "write") yield writerReviews(span, { role, job });
    }
  }

  const writers = [...roles.values()].filter(({ access }) => access === "write").map(({ name }) => name);
  for (const { value: role, span } of steps.flatMap((step) => step.fix?.role ?? [])) {
    if (roles.get(role)?.access === "read") yield readerFixes(span, { role, writers });
  }
}

function reviewersNamed(check: Check): Located<string>[] {
  if (check.kind !== "review" || check.reviewers.kind === "chosen") return [];
  return check.reviewers.kind === "one" ? [check.reviewers.role] : check.reviewers.roles;
}
