/** Looks up what each name in an expression stands for. */

import type { Json } from "#protocol/json.ts";
import {
  expressionSyntax,
  forbiddenExpression,
  stepNotRun,
  unknownField,
  unknownStep,
  unknownVariable,
} from "../../diagnostics/catalogue/expressions.ts";
import { serviceNotUsed, unknownService } from "../../diagnostics/catalogue/services.ts";
import type { Diagnostic, Span } from "../../diagnostics/diagnostic.ts";
import type { Expression, Field, Settings, Step } from "../../resolve/model.ts";
import { allSteps } from "../../resolve/walk.ts";
import { USE_A_COMMAND } from "./refusals.ts";
import { type EachStep, findStep, type Scope, stepIds } from "./scope.ts";
import type { Range, Read } from "./syntax.ts";

export type Meaning =
  | { kind: "step"; step: Step; certain: boolean; passed: boolean; needsOutput: boolean }
  | { kind: "field"; field: Field }
  | { kind: "fields"; fields: Field[] }
  | { kind: "var"; value: Json }
  /** In an extension: the run with its request, and the step that it is attached to. */
  | { kind: "extended-run" | "extended-step" }
  | { kind: "item"; loop: EachStep }
  | { kind: "service" | "outcome" }
  | { kind: "index" | "run" | "deferred" | "change" };

/** A name, or a name with its first member, as in `steps.build`. */
export interface Binding extends Range {
  meaning: Meaning;
  /** The same for every mention of one thing, so that a test of one narrows the others. */
  identity: unknown;
  /** It can change while a list of steps runs. */
  changes: boolean;
  shorthand: boolean;
}

const GLOBALS = new Set(
  `Array BigInt Boolean Date Function Infinity Intl JSON Map Math NaN Number Object Promise Reflect RegExp Set String
  Symbol agent args console env eval fetch global globalThis opc process require window`.split(/\s+/),
);

export function bind(read: Read, expression: Expression, scope: Scope, settings: Settings): Binding | Diagnostic {
  const { name, member } = read;
  const spanOf = ({ start, end }: Range): Span => expression.spanAt(start, end - start);
  const whole = (meaning: Meaning, identity: unknown = name): Binding => {
    const changes = ["state", "deferred", "change"].includes(name);
    return { start: read.start, end: read.end, shorthand: read.shorthand, meaning, identity, changes };
  };

  const known = readableNames(scope);
  if (!known.includes(name)) {
    if (GLOBALS.has(name)) return forbiddenExpression(spanOf(read), { deed: `use ${name}`, hint: globalHint(name) });
    return unknownVariable(spanOf(read), { name, known, hint: misplacedHint(name, scope, settings) });
  }
  if (name === "output" && scope.answer?.fields) return whole({ kind: "fields", fields: scope.answer.fields });
  if (scope.owner === "extension" && (name === "run" || name === "step")) return whole({ kind: `extended-${name}` });
  const loop = scope.loops.find((step) => step.as === name);
  if (loop) return whole({ kind: "item", loop }, loop.list);
  if (name === "outcome")
    return whole(
      { kind: name },
      scope.lists.find(({ over }) => over),
    );
  if (name === "index" || name === "run" || name === "deferred" || name === "change") return whole({ kind: name });

  const fields = name === "inputs" ? scope.inputs : scope.state;
  if (!member) {
    if (name === "services") {
      const hint = "Name one service, as in services.app.url.";
      return forbiddenExpression(spanOf(read), { deed: 'read "services" as a whole', hint });
    }
    if (name !== "steps")
      return whole(name === "vars" ? { kind: "var", value: settings.vars } : { kind: "fields", fields });
    const hint = "Name one step, as in steps.build or steps['build-docs'].";
    return forbiddenExpression(spanOf(read), { deed: 'read "steps" as a whole, or pick a step at run time', hint });
  }

  const part = (meaning: Meaning, identity: unknown): Binding => ({
    ...whole(meaning, identity),
    end: member.accessEnd,
  });
  const members = (): string[] =>
    name === "services"
      ? (scope.services?.known ?? [])
      : name === "steps"
        ? stepIds(scope)
        : name === "vars"
          ? Object.keys(settings.vars)
          : fields.map((field) => field.name);
  const hyphenated = expression.source[member.end] === "-" ? longestAt(expression.source, member.start, members()) : "";
  if (hyphenated.length > member.name.length) {
    const problem = `the "-" in "${hyphenated}" reads as a minus`;
    return expressionSyntax(expression.spanAt(member.start, hyphenated.length), {
      problem,
      hint: `Write ${name}['${hyphenated}'].`,
    });
  }

  if (name === "services") {
    if (!members().includes(member.name))
      return unknownService(spanOf(member), { name: member.name, known: members() });
    if (!scope.services?.running.includes(member.name)) return serviceNotUsed(spanOf(member), member);
    return part({ kind: "service" }, `services.${member.name}`);
  }
  if (name === "steps") {
    const { name: id } = member;
    const seen = findStep(scope, id);
    if (!seen) return unknownStep(spanOf(member), { id, known: members(), hint: nestedHint(id, scope) });
    const { step, knowledge } = seen;
    if (knowledge.kind === "none") return stepNotRun(spanOf(member), { id, because: knowledge.because });
    return part({ ...knowledge, kind: "step", step, needsOutput: read.needsOutput }, step);
  }
  const field = name === "vars" ? undefined : fields.find((declared) => declared.name === member.name);
  if (field) return part({ kind: "field", field }, field);
  if (name === "vars" && Object.hasOwn(settings.vars, member.name)) {
    return part({ kind: "var", value: settings.vars[member.name] ?? null }, `vars.${member.name}`);
  }
  const hint = members().length === 0 ? `Declare it under "${name}".` : undefined;
  return unknownField(spanOf(member), { owner: name, name: member.name, known: members(), hint });
}

export function readableNames(scope: Scope): string[] {
  return [...namesIn(scope), ...(scope.answer?.fields ? ["output"] : [])];
}

function namesIn({ owner, loops, lists, services }: Scope): string[] {
  if (owner === "extension") return ["vars", "run", "step", "change"];
  if (owner === "subject") return ["inputs", "vars"];
  if (owner === "gate") return ["inputs", "vars", "run", "deferred", "change"];
  const items = loops.length > 0 ? [...loops.map((loop) => loop.as), "index"] : [];
  return [
    "inputs",
    "vars",
    "state",
    "steps",
    "run",
    "deferred",
    "change",
    ...items,
    ...(services?.known.length ? ["services"] : []),
    ...(lists.some(({ over }) => over) ? ["outcome"] : []),
  ];
}

function longestAt(source: string, start: number, names: string[]): string {
  return names.filter((name) => source.startsWith(name, start)).sort((a, b) => b.length - a.length)[0] ?? "";
}

function globalHint(name: string): string {
  return name === "JSON"
    ? 'A list or an object that is inserted into text becomes JSON by itself, and a "run" step can declare an "output".'
    : `It has no globals, so that a run can be replayed. ${USE_A_COMMAND}`;
}

function misplacedHint(name: string, scope: Scope, { vars }: Settings): string | undefined {
  if (scope.owner === "gate" && ["steps", "state", "services", "outcome"].includes(name)) {
    return 'A named gate cannot see into a flow. Give it an input, and pass the value under "with".';
  }
  if (name === "output" && (scope.owner === "flow" || scope.answer)) {
    return scope.answer
      ? 'Declare the step\'s "output" first.'
      : 'It exists only inside "expect". Elsewhere, write steps.ID.output.';
  }
  const owners = {
    inputs: scope.inputs.some((field) => field.name === name),
    state: scope.state.some((field) => field.name === name),
    steps: findStep(scope, name) !== undefined,
    vars: Object.hasOwn(vars, name),
  };
  const [owner] = Object.entries(owners).find(([, has]) => has) ?? [];
  if (owner) return `Did you mean ${owner}.${name}?`;
  if (name === "outcome") return 'It exists only in the steps of a "finally".';
  if (name === "services") return 'Declare one under the flow\'s "services".';
  if (name !== "item" && name !== "index") return undefined;
  return scope.loops[0]
    ? `This "each" calls its item "${scope.loops[0].as}".`
    : 'It exists only in the steps of an "each".';
}

function nestedHint(id: string, { lists }: Scope): string | undefined {
  const outer = lists
    .flatMap(({ results }) => [...results.members.values()])
    .find(({ step }) => step.kind !== "parallel" && allSteps([step]).some((inner) => inner.id === id))?.step;
  return (
    outer &&
    `It is inside "${outer.id}". Hand the value out in that step's "result", and read steps.${outer.id}.output.`
  );
}
