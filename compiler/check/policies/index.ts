/** A rule must be able to apply, do what its examples say, and hold on the hosts that the project has chosen. */
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { Project } from "../../resolve/model.ts";
import { checkExamples } from "./examples.ts";
import { checkHosts } from "./hosts.ts";
import { checkKeys, checkNames } from "./keys.ts";

export function* checkPolicies(project: Project): Iterable<Diagnostic> {
  for (const stated of project.rules) {
    const faults = [...checkKeys(stated)];
    yield* faults;
    yield* checkNames(stated, project);
    if (faults.length > 0) continue;
    yield* checkExamples(stated);
    yield* checkHosts(stated, project.settings.hosts);
  }
}
