/** Flows, runbooks and gates as things that can be run: a script each, and its entry in the manifest. */

import type { GateWorkflow, RoleSettings, Workflow } from "#protocol/manifest.ts";
import { scriptFile } from "#protocol/script-file.ts";
import { callBounds } from "../check/bounds.ts";
import type { Check, Flow, Gate, Project, Role, Step, Value } from "../resolve/model.ts";
import { mayBeLeftOut, schemaOfFields } from "../resolve/schema.ts";
import {
  allChecks,
  callsWriter,
  checksOfStep,
  holdsSecurityGate,
  includedFlows,
  reachedSteps,
  setupCommand,
} from "../resolve/walk.ts";
import { gateDigest } from "./digest.ts";
import { outlineOf } from "./outline.ts";
import { emitScript } from "./script/index.ts";
import { subjectCode } from "./subject.ts";

interface Emitted<T extends Workflow = Workflow> {
  workflow: T;
  source: string;
  flow: Flow;
}

export function emitWorkflow(project: Project, flow: Flow, kind: Workflow["kind"], description: string): Emitted {
  const steps = reachedSteps(project, flow.steps);
  const facts = {
    kind,
    description,
    writes: steps.some((step) => callsWriter(project, step)),
    textInput: textInputOf(flow),
  };
  const { source, roles } = emitScript(project, flow, facts);
  const workflow: Workflow = {
    name: flow.name,
    ...facts,
    script: `${kind === "gate" ? "gates" : "workflows"}/${scriptFile(flow.name)}`,
    inputs: schemaOfFields(project, flow.inputs),
    flows: [...new Set([flow, ...includedFlows(project, flow.steps)].map(({ name }) => name))],
    roles: Object.fromEntries(roles.map((name) => [name, settingsOf(project.roles.get(name) as Role)])),
    hosts: project.settings.hosts,
    shell: project.settings.shell,
    checks: checkCommands(project, steps),
    guarded: project.rules.length > 0,
    trunk: project.settings.base,
    setup: setupCommand(project),
    stateRemote: kind === "gate" ? undefined : project.settings.fleet?.state,
    notify: kind === "gate" ? undefined : project.settings.notify,
    extensions:
      project.extensions.length > 0 ? project.extensions.map(({ name, required }) => ({ name, required })) : undefined,
    subject: subjectCode(project, flow),
    limits: flow.limits,
    calls: callBounds(project, flow),
    outline: outlineOf(project, flow),
  };
  return { workflow, source, flow };
}

export function emitGate(project: Project, gate: Gate): Emitted<GateWorkflow> {
  const emitted = emitWorkflow(project, flowOfGate(project, gate), "gate", gate.description);
  const security = gate.security || holdsSecurityGate(project, gate.checks);
  return { ...emitted, workflow: { ...emitted.workflow, digest: gateDigest(project, gate), security } };
}

function textInputOf({ inputs }: Flow): string | undefined {
  const required = inputs.find((field) => !mayBeLeftOut(field));
  return (required ?? inputs.find(({ type }) => type.kind === "string"))?.name;
}

function settingsOf({ description, access, model, effort, turns, tools }: Role): RoleSettings {
  return { description, access, model, effort, turns, tools };
}

/** A `run` step that nothing fixes may be a deployment, so it is not something that agents may run. */
function checkCommands(project: Project, steps: Step[]): string[] {
  const judging = steps.filter((step) => step.kind === "check" && (step.check.kind !== "run" || step.fix));
  const checks = allChecks(project, judging.flatMap(checksOfStep));
  return [...new Set(checks.flatMap((check) => (check.kind === "run" ? check.command.text.trim() : [])))];
}

/** A flow of one step, which judges once and never waits for a decision about the verdict. */
function flowOfGate(project: Project, gate: Gate): Flow {
  const { name, span } = gate;
  const input = (field: string): Value => {
    const expression = { source: `inputs[${JSON.stringify(field)}]`, span, spanAt: () => span };
    return { kind: "expression", span, expression };
  };
  const given = gate.inputs.map((field) => ({ key: { value: field.name, span }, value: input(field.name) }));
  const check: Check = { kind: "gate", id: name, span, gate: { value: name, span }, with: given };
  const routes = [{ key: "fail", when: ["iterate", "fail", "blocked"], to: "abort", span }];
  const step: Step = { kind: "check", id: name, address: name, span, tags: [], extensions: [], routes, check };
  return { ...gate, state: [], steps: [step], limits: project.settings.limits };
}
