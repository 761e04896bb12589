import type { Check, Flow, GateBody, Project, Role, RoleCall, Step } from "./model.ts";

/** The steps of a list and of every list nested in it, parents first. Sub-flows are not entered. */
export function allSteps(steps: readonly Step[]): Step[] {
  return steps.flatMap((step) => ("steps" in step ? [step, ...allSteps(step.steps)] : [step]));
}

/** The flows that these steps run, directly or not, each once. It ends even where flows include each other. */
export function includedFlows(project: Project, steps: readonly Step[]): Flow[] {
  const found = new Set<Flow>();
  const search = (list: readonly Step[]): void => {
    for (const step of allSteps(list)) {
      const flow = step.kind === "flow" ? project.flows.get(step.flow.value) : undefined;
      if (!flow || found.has(flow)) continue;
      found.add(flow);
      search(flow.steps);
    }
  };
  search(steps);
  return [...found];
}

/** Every step that running these can reach, through nested lists and sub-flows. */
export function reachedSteps(project: Project, steps: readonly Step[]): Step[] {
  return [steps, ...includedFlows(project, steps).map((flow) => flow.steps)].flatMap(allSteps);
}

/** The gate that a check names or holds. */
export function gateOfCheck(project: Project, check: Check): GateBody | undefined {
  if (check.kind !== "gate") return undefined;
  return "checks" in check.gate ? check.gate : project.gates.get(check.gate.value);
}

/** These checks and all those inside their gates, entering each gate once. */
export function allChecks(project: Project, checks: readonly Check[], entered = new Set<GateBody>()): Check[] {
  return checks.flatMap((check) => {
    const gate = gateOfCheck(project, check);
    if (!gate || entered.has(gate)) return [check];
    entered.add(gate);
    return [check, ...allChecks(project, gate.checks, entered)];
  });
}

/** What a step judges with: its own check, then those that extensions add. */
export function checksOfStep(step: Step): Check[] {
  return step.kind === "check" ? [step.check, ...step.extensions.flatMap((extension) => extension.checks)] : [];
}

/** The step's agent or its fixer. */
export function callOfStep(step: Step): RoleCall | undefined {
  return step.kind === "agent" ? step.call : step.kind === "check" ? step.fix : undefined;
}

export function rolesOfCall({ role, chosen }: RoleCall): string[] {
  return chosen?.among ?? [role.value];
}

/** Whether the step itself can call a `write` role, as its agent or its fixer. */
export function callsWriter(project: Project, step: Step): boolean {
  const call = callOfStep(step);
  return call !== undefined && rolesOfCall(call).some((name) => project.roles.get(name)?.access === "write");
}

/** `vars.setup`, unless it is empty. */
export function setupCommand({ settings }: Project): string | undefined {
  const { setup } = settings.vars;
  return typeof setup === "string" && setup.trim() !== "" ? setup : undefined;
}

export function hasWorktree(step: Step): boolean {
  return step.isolate?.value === "worktree";
}

export function readRoles(project: Project): Role[] {
  return [...project.roles.values()].filter(({ access }) => access === "read");
}

export function holdsSecurityGate(project: Project, checks: readonly Check[]): boolean {
  return allChecks(project, checks).some((check) => gateOfCheck(project, check)?.security);
}
