/** The next id of an address in a scenario, an eval case or a rule's `during`. */
import { get, textOf } from "../../load/node.ts";
import type { FileKind } from "../../load/schemas.ts";
import { allSteps } from "../../resolve/walk.ts";
import { flowCalled, follow, holdsAddress, listOfTarget } from "../addresses.ts";
import { type Choice, stepChoice } from "./choice.ts";
import { itemChoices } from "./items.ts";
import type { Surroundings } from "./surroundings.ts";

/** `before` holds the ids that are written in front of the cursor's. Nothing if this is no place for an address. */
export function addressChoices(around: Surroundings, kind: FileKind, before: string[]): Choice[] | undefined {
  const { path, isKey, parents } = around.cursor;
  if (kind === "policy" && path[2] === "during") return positionChoices(around, before);
  const isAddress = holdsAddress(kind, path, isKey) || holdsAddress(kind, path, false);
  const ids = isAddress ? before : isKey ? undefined : listOfTarget(kind, path);
  if (!ids) return undefined;

  const { model } = around;
  const flow = model && flowCalled(model, textOf(get(parents[0], "flow")));
  if (!model || !flow) return [];
  return follow(model, flow, ids).next.map(({ id, step, check }) =>
    step ? stepChoice(step) : { name: id, kind: "value", detail: check?.kind, definition: check?.span },
  );
}

function positionChoices(around: Surroundings, [name, ...rest]: string[]): Choice[] {
  const { names } = around;
  if (name === undefined) return [...itemChoices(names, "flow"), ...itemChoices(names, "runbook")];
  const { project } = around.resolveWith(names.find("flow", name));
  const flow = project && rest.length === 0 ? flowCalled(project, name) : undefined;
  return allSteps(flow?.steps ?? []).map(stepChoice);
}
