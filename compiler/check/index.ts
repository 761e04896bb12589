import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Project } from "../resolve/model.ts";
import { checkAccess } from "./access.ts";
import { checkConcurrency } from "./concurrency.ts";
import { checkConfirmationRoutes } from "./confirmations.ts";
import { checkCycles } from "./cycles.ts";
import { checkExpressions } from "./expressions/index.ts";
import type { Memory } from "./expressions/types/index.ts";
import { checkPolicies } from "./policies/index.ts";
import { checkReachability } from "./reachability.ts";
import { checkServices } from "./services.ts";
import { checkRouteVerdicts } from "./verdicts.ts";

type Rule = (project: Project, memory?: Memory) => Iterable<Diagnostic> | Promise<Iterable<Diagnostic>>;

const RULES: Rule[] = [
  checkAccess,
  checkConcurrency,
  checkCycles,
  checkExpressions,
  checkPolicies,
  checkReachability,
  checkRouteVerdicts,
  checkConfirmationRoutes,
  checkServices,
];

/** Applies every rule. None changes the project, and each must cope with the gaps that earlier errors left in it. */
export async function check(project: Project, memory?: Memory): Promise<Diagnostic[]> {
  const found = await Promise.all(RULES.map((rule) => rule(project, memory)));
  return found.flatMap((diagnostics) => [...diagnostics]);
}
