import { includeCycle } from "../diagnostics/catalogue/control-flow.ts";
import type { Diagnostic, Located } from "../diagnostics/diagnostic.ts";
import type { Check, Flow, Gate, Project } from "../resolve/model.ts";
import { allSteps } from "../resolve/walk.ts";

export function* checkCycles({ flows, gates }: Project): Iterable<Diagnostic> {
  yield* cyclesAmong("flow", flows, (flow) =>
    allSteps(flow.steps).flatMap((step) => (step.kind === "flow" ? step.flow : [])),
  );
  yield* cyclesAmong("gate", gates, (gate) => gate.checks.flatMap(gatesNamed));
}

function gatesNamed(check: Check): Located<string>[] {
  if (check.kind !== "gate") return [];
  return "checks" in check.gate ? check.gate.checks.flatMap(gatesNamed) : [check.gate];
}

function cyclesAmong<Item extends Flow | Gate>(
  kind: "flow" | "gate",
  items: Map<string, Item>,
  includes: (item: Item) => Located<string>[],
): Diagnostic[] {
  const found: Diagnostic[] = [];
  const entered = new Set<Item>();
  const trail: { item: Item; onward: Located<string> }[] = [];

  const search = (item: Item | undefined): void => {
    if (!item) return;
    const start = trail.findIndex((stop) => stop.item === item);
    if (start >= 0) {
      const cycle = trail.slice(start);
      // The author can fix only their own files.
      const own = Math.max(
        0,
        cycle.findIndex((stop) => stop.item.origin === "project"),
      );
      const names = [...cycle.slice(own), ...cycle.slice(0, own)].map((stop) => stop.item.name);
      found.push(includeCycle(cycle[own]?.onward.span ?? item.span, { kind, names }));
    }
    if (entered.has(item)) return;
    entered.add(item);
    for (const onward of includes(item)) {
      trail.push({ item, onward });
      search(items.get(onward.value));
      trail.pop();
    }
  };
  for (const item of items.values()) search(item);
  return found;
}
