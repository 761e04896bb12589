/** What the project asks of each role, and what follows from that. */
import type { Located } from "../diagnostics/diagnostic.ts";
import type { Check, Project, RoleCall } from "./model.ts";
import type { StatedRole } from "./roles.ts";
import { allChecks, allSteps, callOfStep, checksOfStep, rolesOfCall } from "./walk.ts";

/** The checks of every flow, gate and extension, and those inside them. */
export function everyCheck(project: Project): Check[] {
  const steps = [...project.flows.values()].flatMap((flow) => allSteps(flow.steps));
  const owned = [...project.gates.values(), ...project.extensions].flatMap((owner) => owner.checks);
  return allChecks(project, [...new Set([...owned, ...steps.flatMap(checksOfStep)])]);
}

/** The agents and fixers of every flow. */
export function everyCall(project: Project): RoleCall[] {
  return [...project.flows.values()].flatMap((flow) => allSteps(flow.steps)).flatMap((step) => callOfStep(step) ?? []);
}

/** Where a role is named for a job that only a `read` role can do, by job. */
export function namedJudges(project: Project): Record<string, Located<string>[]> {
  return {
    review: everyCheck(project).flatMap(reviewersNamed),
    "be a mandatory reviewer": project.settings.mandatory,
    "be the strategist": [...project.flows.values()].flatMap((flow) => flow.strategist ?? []),
  };
}

export function reviewersNamed(check: Check): Located<string>[] {
  if (check.kind !== "review" || check.reviewers.kind === "chosen") return [];
  return check.reviewers.kind === "one" ? [check.reviewers.role] : check.reviewers.roles;
}

/**
 * Adds the roles that declare themselves mandatory to the settings. Then settles the access of Markdown roles that may
 * edit and do not say which they are: one that only judges reads, and one that only works writes.
 */
export function settleRoles(project: Project, roles: readonly StatedRole[]): void {
  const { mandatory } = project.settings;
  for (const { mandatory: own } of roles) {
    if (own && !mandatory.some(({ value }) => value === own.value)) mandatory.push(own);
  }

  const judges = new Set(Object.values(namedJudges(project)).flatMap((named) => named.map(({ value }) => value)));
  const workers = new Set(everyCall(project).flatMap(rolesOfCall));
  for (const { role, edits } of roles) {
    const works = workers.has(role.name);
    if (edits && works !== judges.has(role.name)) role.access = works ? "write" : "read";
  }
}
