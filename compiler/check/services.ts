import { unknownService } from "../diagnostics/catalogue/services.ts";
import type { Diagnostic } from "../diagnostics/diagnostic.ts";
import type { Project } from "../resolve/model.ts";
import { allSteps } from "../resolve/walk.ts";

/** Every `uses` names a service of its own flow. A service can use only those above it, so there is no cycle. */
export function* checkServices({ flows }: Project): Iterable<Diagnostic> {
  for (const { services = [], steps } of flows.values()) {
    const known = services.map(({ name }) => name.value);
    for (const [index, service] of services.entries()) {
      const earlier = known.slice(0, index);
      for (const { value: name, span } of service.uses) {
        if (!earlier.includes(name)) yield unknownService(span, { name, known: earlier, above: service.name.value });
      }
    }
    for (const { value: name, span } of allSteps(steps).flatMap((step) => step.uses ?? [])) {
      if (!known.includes(name)) yield unknownService(span, { name, known });
    }
  }
}
