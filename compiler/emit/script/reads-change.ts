/** Finds the steps that read `change`, so that no other step pays for a look at the files. */
import type { Project, Step } from "../../resolve/model.ts";
import { allChecks, checksOfStep } from "../../resolve/walk.ts";
import { translate } from "./expression.ts";

/** The gates that it names and its extensions count. The steps inside it do not. */
export function stepReadsChange(project: Project, step: Step): boolean {
  return readsChange([step, allChecks(project, checksOfStep(step))]);
}

/** Whether any expression in this part of the model reads it. */
export function readsChange(part: unknown): boolean {
  if (typeof part !== "object" || part === null) return false;
  if ("spanAt" in part && "source" in part) {
    const source = String(part.source);
    return source.includes("change") && translate(source).names.has("change");
  }
  return Object.entries(part).some(([key, inner]) => key !== "steps" && key !== "span" && readsChange(inner));
}
