import { defineDiagnostic } from "../diagnostic.ts";

export const unreachableStep = defineDiagnostic({
  code: "unreachable-step",
  severity: "error",
  describe: ({ step, before }: { step: string; before: string }) => ({
    message: `Step "${step}" can never run: "${before}" always goes elsewhere, and no route that can be taken leads here.`,
    hint: `Add a route to "${step}", give "${before}" an "if", or remove the step.`,
  }),
});

export const noWayToFinish = defineDiagnostic({
  code: "no-way-to-finish",
  severity: "error",
  describe: ({ list, step }: { list: string; step: string }) => ({
    message: `${list} has no way to finish: every path comes to "${step}" or an earlier step and goes back.`,
    hint: 'Route a verdict to "end", put the jump behind an "if", or add "exhausted: end" to it.',
  }),
});

export const routeNeverTaken = defineDiagnostic({
  code: "route-never-taken",
  severity: "warning",
  describe: ({ step, key, verdicts }: { step: string; key: string; verdicts: readonly string[] }) => ({
    message: `Step "${step}" never has the verdict "${key}", so this route is never taken.`,
    hint: `Its verdict is one of: ${verdicts.join(", ")}. To judge an agent's work, follow it with a check.`,
  }),
});

export const noStrategist = defineDiagnostic({
  code: "no-strategist",
  severity: "warning",
  describe: ({ step, key }: { step: string; key: string }) => ({
    message: `No strategist is ever asked about step "${step}", so its route for "${key}" is never taken.`,
    hint: 'Put the route on an agent step, a check or a step around one, in a flow that has "strategist: ROLE".',
  }),
});

export const includeCycle = defineDiagnostic({
  code: "include-cycle",
  severity: "error",
  describe: ({ kind, names }: { kind: "flow" | "gate"; names: string[] }) => ({
    message: `The ${kind} "${names[0]}" includes itself${names.length > 1 ? `: ${[...names, names[0]].join(" > ")}` : ""}.`,
    hint:
      kind === "flow"
        ? "To repeat steps, use a backward route, which has a bound. To build on a library flow, give yours another name."
        : "Move the shared checks into a third gate. To build on a library gate, give yours another name.",
  }),
});

export const writerReviews = defineDiagnostic({
  code: "writer-reviews",
  severity: "error",
  describe: ({ role, job }: { role: string; job: string }) => ({
    message: `The role "${role}" has "access: write", so it cannot ${job}.`,
    hint: 'Name a role with "access: read". No role may judge work that it can change.',
  }),
});

export const readerFixes = defineDiagnostic({
  code: "reader-fixes",
  severity: "error",
  describe: ({ role, writers }: { role: string; writers: string[] }) => ({
    message: `The role "${role}" may only read, so it cannot fix anything.`,
    hint: `Name a role with "access: write"${writers.length > 0 ? `, such as "${writers[0]}"` : ""}.`,
  }),
});

export const concurrentSet = defineDiagnostic({
  code: "concurrent-set",
  severity: "error",
  describe: ({ step, within }: { step: string; within: string }) => ({
    message: `Step "${step}" sets state inside "${within}", whose steps run at the same time, so timing would decide the value.`,
    hint: `Hand the value out as a "result", and set the state after "${within}".`,
  }),
});

export const concurrentWriter = defineDiagnostic({
  code: "concurrent-writer",
  severity: "error",
  describe: (params: { step: string; deed: string; within: string }) => ({
    message: `Step "${params.step}" ${params.deed} while other work in "${params.within}" uses the same files.`,
    hint: `Put "isolate: worktree" on "${params.within}", or run one at a time.`,
  }),
});
