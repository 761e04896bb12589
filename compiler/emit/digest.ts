import { digest } from "#system/digest.ts";
import type { Gate, Project } from "../resolve/model.ts";
import { allChecks, gateOfCheck, readRoles } from "../resolve/walk.ts";

/** Keys that say where or why something was written, and not what it does. */
const INCIDENTAL = new Set(["span", "origin", "description"]);

/** A hash of all that decides a gate's verdict: its checks, the gates and roles they use, and the vars they read. */
export function gateDigest(project: Project, gate: Gate): string {
  const checks = allChecks(project, gate.checks);
  const mandatory = project.settings.mandatory.map(({ value }) => value);
  const roles = checks.flatMap((check) => {
    if (check.kind !== "review") return [];
    const { reviewers } = check;
    if (reviewers.kind === "one") return [reviewers.role.value];
    const listed =
      reviewers.kind === "list"
        ? reviewers.roles.map(({ value }) => value)
        : readRoles(project).map(({ name }) => name);
    return [...listed, ...mandatory];
  });
  const parts = [
    gate,
    checks.map((check) => gateOfCheck(project, check)),
    roles.map((name) => project.roles.get(name)),
  ];

  let readsVars = false;
  const definition = JSON.stringify(parts, (key, value: unknown) => {
    if (key === "source" && /\bvars\b/.test(String(value))) readsVars = true;
    return INCIDENTAL.has(key) ? undefined : value;
  });
  const vars = readsVars ? JSON.stringify(project.settings.vars) : "";
  return digest(definition + vars).slice(0, 32);
}
