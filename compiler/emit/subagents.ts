/** The subagents that a chat hands tickets to. A host takes a subagent's model from its file. */
import { subagentName } from "#protocol/bridge.ts";
import type { ModelChoice } from "#protocol/effects.ts";
import type { Project, Role } from "../resolve/model.ts";
import { everyCall, everyCheck, reviewersNamed } from "../resolve/role-uses.ts";
import { readRoles, rolesOfCall } from "../resolve/walk.ts";

/** By name: one for each role, and one more for each other model or effort that a step gives a role. */
export function subagentsOf(project: Project): Map<string, Role> {
  const subagents = new Map([...project.roles.values()].map((role) => [subagentName({ role: role.name }), role]));
  const add = (names: string[], modelChoice: ModelChoice): void => {
    for (const role of names.flatMap((name) => project.roles.get(name) ?? [])) {
      const settings = { model: { ...role.model, ...modelChoice.model }, effort: modelChoice.effort ?? role.effort };
      subagents.set(subagentName({ role: role.name, modelChoice }), { ...role, ...settings });
    }
  };
  for (const call of everyCall(project)) if (call.modelChoice) add(rolesOfCall(call), call.modelChoice);
  for (const check of everyCheck(project)) {
    if (check.kind !== "review" || !check.modelChoice) continue;
    const { kind } = check.reviewers;
    const named = [...reviewersNamed(check), ...(kind === "list" ? project.settings.mandatory : [])];
    const names = kind === "chosen" ? readRoles(project).map(({ name }) => name) : named.map(({ value }) => value);
    add(names, check.modelChoice);
  }
  return subagents;
}
