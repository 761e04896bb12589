/** Checks every value that may hold an expression: its syntax, then its names, then its types. */
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { Project } from "../../resolve/model.ts";
import { includedFlows } from "../../resolve/walk.ts";
import { Demands, type Site } from "./demands.ts";
import { bind } from "./names.ts";
import { explainSyntax } from "./refusals.ts";
import { extensionSlots, flowSlots, gateSlots } from "./slots.ts";
import { syntaxOf } from "./syntax.ts";
import type { Memory } from "./types/index.ts";
import type { Bound } from "./types/program.ts";

export async function checkExpressions(project: Project, memory?: Memory): Promise<Diagnostic[]> {
  const { sound, problems } = bindExpressions(project);
  if (sound.length === 0) return problems;
  const { checkTypes } = await import("./types/index.ts");
  return [...problems, ...checkTypes(project, sound, memory)];
}

/** Every expression with its scope, those whose syntax and names are sound, and what is wrong short of types. */
export function bindExpressions(project: Project): { sites: Site[]; sound: Bound[]; problems: Diagnostic[] } {
  const demands = new Demands(project);
  // A flow comes after those it includes, so that TypeScript never has to recurse far for the type of a result.
  const flows = [...project.flows.values(), ...[...project.runbooks.values()].map((runbook) => runbook.flow)]
    .map((flow) => ({ flow, included: includedFlows(project, flow.steps).length }))
    .sort((one, other) => one.included - other.included);
  const owners = [
    ...flows.map(({ flow }) => flowSlots(flow)),
    ...[...project.gates.values()].map(gateSlots),
    ...project.extensions.map(extensionSlots),
  ];
  for (const slots of owners) for (const slot of slots) demands.add(slot);

  const outcomes = demands.sites.map((site) => bindSite(site, project));
  const problems = [...demands.problems, ...outcomes.filter((outcome) => "code" in outcome)];
  const sound = outcomes.filter((outcome) => "bindings" in outcome);
  return { sites: demands.sites, sound, problems };
}

function bindSite(site: Site, { settings }: Project): Bound | Diagnostic {
  const syntax = syntaxOf(site.expression);
  if (syntax.kind !== "valid") return explainSyntax(site.expression, syntax);
  const outcomes = syntax.reads.map((read) => bind(read, site.expression, site.scope, settings));
  const bindings = outcomes.filter((outcome) => "meaning" in outcome);
  const { methods, looseEquals } = syntax;
  return outcomes.find((outcome) => "code" in outcome) ?? { ...site, bindings, methods, looseEquals };
}
