/** Addresses of steps, as scenarios and eval cases write them. */
import { withoutItems } from "#protocol/address.ts";
import type { FileKind } from "../load/schemas.ts";
import type { Check, Flow, Project, Step } from "../resolve/model.ts";
import { gateOfCheck } from "../resolve/walk.ts";

/** Something that an id in an address stands for. */
export interface Part {
  id: string;
  step?: Step;
  check?: Check;
}

/** The places that hold an address, with `*` for any list position. `target` is a step beside the one that halted. */
const PLACES: Partial<Record<FileKind, { keys: string[]; values: string[] }>> = {
  scenario: {
    keys: ["answers", "halts", "expect.calls", "expect.prompts", "expect.waiting"],
    values: ["expect.path.*", "expect.waiting"],
  },
  eval: { keys: [], values: ["step"] },
};

export function holdsAddress(kind: FileKind, path: readonly (string | number)[], isKey: boolean): boolean {
  const place = path.map((key) => (typeof key === "number" ? "*" : key)).join(".");
  return PLACES[kind]?.[isKey ? "keys" : "values"].includes(place) ?? false;
}

/** For the `target` of a halt's decision: the ids of the steps around the one that halted. */
export function listOfTarget(kind: FileKind, path: readonly (string | number)[]): string[] | undefined {
  const [section, address, ...rest] = path.filter((key) => typeof key === "string");
  return kind === "scenario" && section === "halts" && rest.join() === "target"
    ? address?.split("/").slice(0, -1)
    : undefined;
}

/** The flow that a scenario's `flow` plays, which may be a runbook's. */
export function flowCalled({ flows, runbooks }: Project, name: string | undefined): Flow | undefined {
  return flows.get(name ?? "") ?? runbooks.get(name ?? "")?.flow;
}

/** What each id stands for, up to the first that names nothing, and what may follow them all. */
export function follow(project: Project, flow: Flow, ids: readonly string[]): { parts: Part[]; next: Part[] } {
  const parts: Part[] = [];
  let next = flow.steps.map(partOfStep);
  for (const written of ids) {
    const part = next.find(({ id }) => id === withoutItems(written));
    if (!part) return { parts, next: [] };
    parts.push(part);
    next = inside(project, part);
  }
  return { parts, next };
}

function partOfStep(step: Step): Part {
  return { id: step.id, step };
}

function inside(project: Project, { step, check: given }: Part): Part[] {
  if (step && "steps" in step) return step.steps.map(partOfStep);
  if (step?.kind === "flow") return project.flows.get(step.flow.value)?.steps.map(partOfStep) ?? [];
  const check = step?.kind === "check" ? step.check : given;
  if (!check) return [];
  const reviewers = check.kind === "review" && check.reviewers.kind === "list" ? check.reviewers.roles : [];
  return [
    ...(gateOfCheck(project, check)?.checks ?? []).map((inner) => ({ id: inner.id, check: inner })),
    ...reviewers.map(({ value }) => ({ id: value })),
    ...(step?.kind === "check" && step.fix ? [{ id: "fix" }] : []),
  ];
}
