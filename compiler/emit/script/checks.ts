import type { Check, Command, Expectation, Extension, Field, Gate, GateBody, Reviewers } from "../../resolve/model.ts";
import { schemaOfFields } from "../../resolve/schema.ts";
import { allChecks, gateOfCheck, readRoles } from "../../resolve/walk.ts";
import { gateDigest } from "../digest.ts";
import { type Code, commented, type Fields, list, literal, object, quote, wrap } from "./code.ts";
import type { Script } from "./script.ts";
import {
  entriesCode,
  expressionCode,
  FLOW_NAMES,
  type ScriptScope,
  textCode,
  textValueCode,
  valueCode,
} from "./values.ts";

export function schemaCode(script: Script, fields: readonly Field[] | undefined): Code | undefined {
  return fields?.length ? literal(schemaOfFields(script.project, fields)) : undefined;
}

export function flag(value: boolean): Code | undefined {
  return value ? "true" : undefined;
}

export function origin({ span }: { span: { file: string; line: number } }): string {
  return `${span.file}:${span.line}`;
}

/** The check of a step. Its id and its `if` are the step's. */
export function stepCheckCode(scope: ScriptScope, check: Check): Code {
  return checkCode(scope, check, { once: flag(check.kind === "run") });
}

function membersCode(scope: ScriptScope, checks: readonly Check[]): Code {
  const kept = checks.filter(({ kind }) => kind !== "left-out");
  const own = (check: Check): Fields => ({ id: quote(check.id), if: expressionCode(scope, check.if) });
  return list(kept.map((check) => commented(origin(check), checkCode(scope, check, own(check)))));
}

function checkCode(scope: ScriptScope, check: Check, own: Fields): Code {
  const { script } = scope;
  const made = (helper: string, fields: Fields): Code =>
    script.call(helper, object({ ...own, ...fields, paths: literal(check.paths), severity: literal(check.severity) }));
  switch (check.kind) {
    case "run":
      return made("commandCheck", {
        ...commandFields(scope, check.command),
        retry: check.retry && script.call("retrying", literal(check.retry)),
        reuse: literal(check.reuse),
        idempotent: literal(check.idempotent),
        format: literal(check.output ? "json" : check.format),
        output: literal(check.output && schemaOfFields(script.project, check.output)),
      });
    case "scan":
      return made("scanCheck", { scan: quote(check.scan.value), with: entriesCode(scope, check.with) });
    case "assert": {
      const message = textValueCode(scope, check.message) ?? `() => ${quote(`This is not true: ${check.that.source}`)}`;
      return made("assertCheck", { that: expressionCode(scope, check.that), message });
    }
    case "findings":
      return made("findingsCheck", { findings: valueCode(scope, check.findings) });
    case "review":
      return made("reviewCheck", {
        ...reviewerFields(scope, check.reviewers),
        prompt: textValueCode(scope, check.prompt),
        via: literal(check.via),
        modelChoice: literal(check.modelChoice),
        ...answerFields(scope, check),
      });
    case "gate": {
      const gate =
        "checks" in check.gate
          ? wrap("() => (", object(gateFields(scope, check.gate)), ")")
          : defineGate(script, gateOfCheck(script.project, check) as Gate);
      return made("gateCheck", { gate, with: entriesCode(scope, check.with) });
    }
    default:
      throw new Error("A project with errors cannot be built.");
  }
}

export function commandFields(
  scope: ScriptScope,
  { text, env, stdin, cwd, timeoutMs, timeoutVar, message }: Omit<Command, "span">,
): Fields {
  return {
    command: textCode(scope.script, text),
    env: entriesCode(scope, env, "text"),
    stdin: textValueCode(scope, stdin),
    cwd: textValueCode(scope, cwd),
    timeoutMs: literal(timeoutMs),
    timeoutVar: literal(timeoutVar),
    message: literal(message),
  };
}

/** The `output` and `expect` of an agent step or a review. */
export function answerFields(
  { script, names }: ScriptScope,
  { output, expect = [] }: { output?: Field[]; expect?: Expectation[] },
): Fields {
  const inner = { script, names: [...names, "output"] };
  const conditions = expect.map(({ that, message }) =>
    object({ that: expressionCode(inner, that), message: textValueCode(inner, message) }),
  );
  return {
    output: literal(output && schemaOfFields(script.project, output)),
    expect: conditions.length > 0 ? list(conditions) : undefined,
  };
}

function reviewerFields(scope: ScriptScope, reviewers: Reviewers): Fields {
  const { project, roles } = scope.script;
  if (reviewers.kind === "one") {
    roles.add(reviewers.role.value);
    return { role: quote(reviewers.role.value) };
  }
  const isList = reviewers.kind === "list";
  const names = isList ? reviewers.roles.map(({ value }) => value) : readRoles(project).map(({ name }) => name);
  for (const name of [...names, ...project.settings.mandatory.map(({ value }) => value)]) roles.add(name);
  return { roles: isList ? wrap("() => ", literal(names)) : expressionCode(scope, reviewers.roles) };
}

function leftOutCode(checks: readonly Check[]): Code | undefined {
  const leftOut = checks.flatMap((check) =>
    check.kind === "left-out" ? { id: check.id, variable: check.variable } : [],
  );
  return leftOut.length > 0 ? literal(leftOut) : undefined;
}

function gateFields(scope: ScriptScope, { checks, warnings }: GateBody): Fields {
  return {
    warnings: warnings === "defer" ? quote(warnings) : undefined,
    checks: membersCode(scope, checks),
    leftOut: leftOutCode(checks),
  };
}

function defineGate(script: Script, gate: Gate): string {
  return script.define(gate, "Gate", () => {
    const reviewed = allChecks(script.project, gate.checks).some(({ kind }) => kind === "review");
    return object({
      identity: literal({ name: gate.name, digest: gateDigest(script.project, gate), reviewed }),
      inputs: schemaCode(script, gate.inputs),
      ...gateFields({ script, names: FLOW_NAMES }, gate),
    });
  });
}

export function defineExtension(script: Script, extension: Extension): string {
  // Its function is given `run` and `step`, so that no name of the flow around it can hide them.
  const scope = { script, names: FLOW_NAMES.filter((each) => each !== "run") };
  const { name, required, context, checks } = extension;
  return script.define(
    extension,
    "Extension",
    () =>
      object({
        name: quote(name),
        required: flag(required),
        context: context && object(commandFields(scope, context)),
        checks: checks.length > 0 ? membersCode(scope, checks) : undefined,
        leftOut: leftOutCode(checks),
      }),
    "{ run, step }",
  );
}
