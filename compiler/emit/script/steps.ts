import { SETUP_TIMEOUT_MS } from "#protocol/limits.ts";
import { duration } from "#system/amounts.ts";
import { neededOutputs } from "../../check/needed-outputs.ts";
import type { Located } from "../../diagnostics/diagnostic.ts";
import { splitFinally } from "../../resolve/finally.ts";
import type { Flow, RoleCall, Route, Step } from "../../resolve/model.ts";
import { schemaOfFields } from "../../resolve/schema.ts";
import { neededServices } from "../../resolve/services.ts";
import {
  allSteps,
  callsWriter,
  checksOfStep,
  hasWorktree,
  holdsSecurityGate,
  reachedSteps,
  rolesOfCall,
  setupCommand,
} from "../../resolve/walk.ts";
import { answerFields, commandFields, defineExtension, flag, origin, schemaCode, stepCheckCode } from "./checks.ts";
import { type Code, commented, type Fields, list, literal, object, quote } from "./code.ts";
import { readsChange, stepReadsChange } from "./reads-change.ts";
import type { Script } from "./script.ts";
import { servicesCode } from "./services.ts";
import { entriesCode, expressionCode, FLOW_NAMES, type ScriptScope, textValueCode, valueCode } from "./values.ts";

interface FlowScope extends ScriptScope {
  flow: Flow;
  needed: Set<Step>;
  /** The `uses` of the steps around here. */
  uses: Located<string>[];
}

export function defineFlow(script: Script, flow: Flow): string {
  return script.define(flow, "Flow", () => {
    const scope = { script, flow, names: FLOW_NAMES, uses: [], needed: neededOutputs(flow) };
    if (flow.strategist) script.roles.add(flow.strategist.value);
    return object({
      name: quote(flow.name),
      services: servicesCode(scope, flow),
      ...listFields(scope, flow.steps),
      result: valueCode(scope, flow.result),
      readsChange: flag(readsChange(flow.result)),
      strategist: flow.strategist && script.call("strategistRole", quote(flow.strategist.value)),
      inputs: schemaCode(script, flow.inputs),
      state: schemaCode(script, flow.state),
      measured: flag(allSteps(flow.steps).some((step) => step.kind === "check" && step.since === "flow")),
    });
  });
}

function listFields(scope: FlowScope, steps: Step[]): Fields {
  const { main, last } = splitFinally(steps);
  const options = last && object({ id: quote(last.id), steps: stepsCode(scope, last.steps) });
  return { steps: stepsCode(scope, main), finally: options && scope.script.call("finallySteps", options) };
}

function stepsCode(outer: FlowScope, steps: readonly Step[], allInWorktrees = false): Code {
  let phase: string | undefined;
  const items = steps.map((step) => {
    const scope = { ...outer, uses: [...outer.uses, ...(step.uses ?? [])] };
    const opensPhase = step.phase !== undefined && step.phase !== phase;
    phase = step.phase ?? phase;
    const [helper, fields] = kindFields(scope, step);
    const within = wrappersOf(scope, step, opensPhase, allInWorktrees);
    const options = object({
      id: quote(step.id),
      phase: literal(step.phase),
      if: expressionCode(scope, step.if),
      ...fields,
      routes: step.routes.length > 0 ? literal(step.routes.map(plainRoute)) : undefined,
      within: within.length > 0 ? list(within) : undefined,
      needed: flag(scope.needed.has(step)),
      readsChange: flag(stepReadsChange(scope.script.project, step)),
    });
    return commented(origin(step), scope.script.call(helper, options));
  });
  return list(items);
}

function plainRoute({ key, when, to, max, exhausted, defer }: Route): object {
  return { key, when, to, max, exhausted: exhausted && { to: exhausted.to, max: exhausted.max }, defer };
}

function roleCode(scope: ScriptScope, { role, chosen }: RoleCall): Code {
  return expressionCode(scope, chosen?.expression) ?? quote(role.value);
}

/** `step.role` for extensions: the agent, or the reviewer of a review that names one. */
function stepRoleCode(scope: ScriptScope, step: Step): Code {
  if (step.kind === "agent") return roleCode(scope, step.call);
  const reviewers = step.kind === "check" && step.check.kind === "review" ? step.check.reviewers : undefined;
  return quote(reviewers?.kind === "one" ? reviewers.role.value : "");
}

function callFields(scope: ScriptScope, call: RoleCall): Fields {
  const { prompt, via, modelChoice, timeoutMs } = call;
  for (const name of rolesOfCall(call)) scope.script.roles.add(name);
  return {
    role: roleCode(scope, call),
    modelChoice: literal(modelChoice),
    prompt: textValueCode(scope, prompt),
    via: literal(via),
    timeoutMs: literal(timeoutMs),
  };
}

function kindFields(scope: FlowScope, step: Step): [helper: string, fields: Fields] {
  const { script } = scope;
  const { project } = script;
  switch (step.kind) {
    case "agent":
      return ["agentStep", { ...callFields(scope, step.call), ...answerFields(scope, step) }];
    case "check": {
      const { check, warnings, since, fix } = step;
      const loop =
        fix &&
        object({
          ...callFields(scope, fix),
          max: literal(fix.max),
          patience: literal(fix.patience),
          first: valueCode(scope, fix.first),
        });
      const security = holdsSecurityGate(project, checksOfStep(step));
      return [
        "checkStep",
        {
          check: stepCheckCode(scope, check),
          warnings: literal(warnings),
          since: literal(since),
          fix: loop && script.call("fixLoop", loop),
          security: flag(security),
        },
      ];
    }
    case "ask":
      if (step.output)
        return ["formStep", { question: textValueCode(scope, step.question), ...answerFields(scope, step) }];
      return ["askStep", { question: textValueCode(scope, step.question), options: literal(step.options) }];
    case "flow": {
      const flow = defineFlow(script, project.flows.get(step.flow.value) as Flow);
      return ["flowStep", { flow, with: entriesCode(scope, step.with) }];
    }
    case "steps":
      return ["groupStep", { ...listFields(scope, step.steps), result: valueCode(scope, step.result) }];
    case "each": {
      const inner = { ...scope, names: [...scope.names, step.as, "index"] };
      const usesChange = (nested: Step): boolean =>
        nested.kind === "check" ||
        (nested.kind === "agent" && (nested.call.chosen !== undefined || !callsWriter(project, nested))) ||
        stepReadsChange(project, nested);
      const measured = reachedSteps(project, step.steps).some(usesChange) || readsChange(step.result);
      return [
        "eachStep",
        {
          list: valueCode(scope, step.list),
          as: quote(step.as),
          concurrency: literal(step.concurrency),
          max: literal(step.max),
          failFast: flag(step.failFast),
          keys: step.key && script.call("keyedBy", textValueCode(inner, step.key) as Code),
          measured: flag(script.writes && measured),
          isolateEach: hasWorktree(step) ? worktreeCode(script, false) : undefined,
          steps: stepsCode(inner, step.steps),
          result: valueCode(inner, step.result),
        },
      ];
    }
    case "parallel": {
      const merges = (child: Step): number => Number(reachedSteps(project, [child]).some(hasWorktree));
      const order = hasWorktree(step) ? step.steps : step.steps.toSorted((a, b) => merges(a) - merges(b));
      const mergeOrder = order.some((child, index) => child !== step.steps[index])
        ? order.map(({ id }) => id)
        : undefined;
      return [
        "parallelStep",
        { steps: stepsCode(scope, step.steps, hasWorktree(step)), mergeOrder: literal(mergeOrder) },
      ];
    }
    case "set": {
      const fields = scope.flow.state.filter(({ name }) => step.values.some(({ key }) => key.value === name));
      const state = literal(schemaOfFields(project, fields));
      return ["setStep", { values: entriesCode(scope, step.values) ?? "() => ({})", state }];
    }
    case "wait":
      return ["waitStep", { ms: literal(step.ms) }];
    case "until":
      return [
        "untilStep",
        {
          ...commandFields(scope, step.command),
          poll: literal(step.poll),
          timeout: quote(duration(step.poll.forMs)),
          format: literal(step.output && "json"),
          output: literal(step.output && schemaOfFields(project, step.output)),
        },
      ];
    case "goto":
      return ["gotoStep", {}];
    case "finally":
    case "broken":
      throw new Error("A project with errors cannot be built.");
  }
}

function worktreeCode(script: Script, needed: boolean): Code {
  const text = setupCommand(script.project);
  const command = text === undefined ? undefined : { text, env: [], timeoutMs: SETUP_TIMEOUT_MS };
  const options = { setup: command && object(commandFields({ script, names: [] }, command)), needed: flag(needed) };
  return script.call("inCopy", object(options));
}

function wrappersOf(scope: FlowScope, step: Step, opensPhase: boolean, givenWorktree: boolean): Code[] {
  const { script, needed, flow, uses } = scope;
  const { project } = script;
  const wrappers: Code[] = [];
  const ask = (question: string): number => wrappers.push(script.call("afterApproval", quote(question)));
  const canWrite =
    callsWriter(project, step) || step.kind === "until" || (step.kind === "check" && step.check.kind === "run");
  if (project.settings.autonomy === "checkpoint" && opensPhase) ask(`Begin the phase "${step.phase}"?`);
  if (project.settings.autonomy === "copilot" && canWrite) ask(`The step "${step.id}" can change files. Run it?`);

  // On `each` and `parallel`, the worktrees go to what is inside.
  const passesItOn = step.kind === "each" || step.kind === "parallel";
  if (hasWorktree(step) ? !passesItOn : givenWorktree) wrappers.push(worktreeCode(script, needed.has(step)));
  if (step.isolate?.value === "restore") wrappers.push(script.helper("restoredUnlessPassed"));
  // A step that holds others leaves it to them, as they may each have a copy of the files.
  if (uses.length > 0 && !("steps" in step) && step.kind !== "goto") {
    wrappers.push(script.call("usingServices", ...neededServices(flow, uses).map(quote)));
  }
  if (step.extensions.length > 0) {
    const definitions = step.extensions.map((extension) => defineExtension(script, extension));
    wrappers.push(script.call("extendedBy", stepRoleCode(scope, step), ...definitions));
  }
  return wrappers;
}
