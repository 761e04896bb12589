/** What may come next in an expression: a name, a member, or a value of an enum. */
import { bindExpressions } from "../../check/expressions/index.ts";
import { readableNames } from "../../check/expressions/names.ts";
import { findStep, type Scope, stepIds } from "../../check/expressions/scope.ts";
import { enumValues } from "../../check/expressions/types/typed.ts";
import { runTimeCommand, runTimeValue } from "../../diagnostics/catalogue/inserts.ts";
import { allChecks, checksOfStep } from "../../resolve/walk.ts";
import { wordAround } from "../cursor.ts";
import type { Extent } from "../text-file.ts";
import { type Choice, fieldChoice, paragraphs, stepChoice } from "./choice.ts";
import { varChoices } from "./keys.ts";
import { declaredFields, freeNames, membersWithTypes, type Probed, probe, type Setting, typesOf } from "./probe.ts";
import type { Surroundings } from "./surroundings.ts";
import { lastChain, openQuote, parametersIn } from "./unfinished.ts";

const NAMES = new Map(
  Object.entries({
    inputs: "What this flow or gate was given.",
    vars: "The project's constants.",
    state: "The flow's values that `set` steps change.",
    steps: "The results of the steps of this list, and of the lists around it.",
    run: "The run's id, and a folder for artifacts that every role may write to.",
    deferred: "The warnings deferred so far.",
    change: "The paths of the change as it is now, deleted files included.",
    index: "The position of this item in its `each`, from 0.",
    services: "The `port` and `url` of each service in use here.",
    outcome: "How the steps before this `finally` ended.",
    output: "The answer that is being tested.",
    step: "The step that this extension is attached to.",
  }),
);

const RESULTS = new Map(
  Object.entries({
    verdict: "How the step ended.",
    findings: "What it found.",
    summary: "What its agent said of the work.",
    output: "The fields that it declares under `output`, or its `result`.",
    rounds: "How often it judged.",
    code: "The command's exit code.",
    stdout: "What the command printed.",
    stderr: "What the command printed as errors.",
    answer: "What the person chose.",
    note: "What the person added.",
  }),
);

/** These are read one member at a time, and have no type as a whole. */
const UNTYPED = ["steps", "services"];

/** `typed` is the expression up to the cursor. */
export function expressionChoices(around: Surroundings, typed: string): { word: Extent; choices: Choice[] } {
  const { text } = around.file;
  const { offset } = around.cursor;
  const quote = openQuote(typed);
  if (quote) {
    const word = {
      start: offset - (typed.length - quote.offset - 1),
      end: wordAround(text, offset, /[\p{L}\p{N}_-]/u).end,
    };
    const closing = text.slice(offset).search(/["'\\\n]/);
    if (/["'\\]/.test(text.charAt(offset + closing)) && !/[{}]/.test(text.slice(offset, offset + closing)))
      word.end = offset + closing;
    return { word, choices: choicesInQuotes(around, typed.slice(0, quote.offset).trim()) };
  }
  const word = wordAround(text, offset, /[\p{L}\p{N}_]/u);
  const before = typed.slice(0, typed.length - (offset - word.start)).trimStart();
  const owner = /^(.*?[^.\s])\s*\??\.\s*$/s.exec(before)?.[1];
  return {
    word,
    choices: owner === undefined ? nameChoices(around, before) : memberChoices(around, owner.replace(/\?$/, "")),
  };
}

function choicesInQuotes(around: Surroundings, before: string): Choice[] {
  const [, owner] = /^(.*?[\p{L}\p{N}_)\]])(?:\?\.)?\[$/su.exec(before) ?? [];
  if (owner) return memberChoices(around, owner).filter(({ kind }) => kind !== "method");
  const [, compared] = /^(.*?)\s*[=!]==?$/s.exec(before) ?? [];
  const setting = compared ? settingOf(around) : undefined;
  const probed = setting && compared ? operandOf(setting, compared) : undefined;
  const values = probed && enumValues(probed.typed.typeOf(probed.node));
  return (values ?? []).map((name) => ({ name, kind: "value" }));
}

function nameChoices(around: Surroundings, before: string): Choice[] {
  const setting = settingOf(around);
  if (!setting) return [{ name: "vars", kind: "name", docs: NAMES.get("vars") }];
  const parameters = parametersIn(before);
  const ended = freeNames(`${before}[${parameters.join(", ")}]`);
  const names = [...new Set([...parameters.filter((name) => !ended.includes(name)), ...readableNames(setting.scope)])];
  const operands = names.map((name) => (UNTYPED.includes(name) ? "0" : name));
  const types = typesOf(setting, before, operands) ?? typesOf(setting, "", operands);
  return names.map((name, index) => ({
    name,
    kind: "name",
    detail: UNTYPED.includes(name) ? undefined : types?.[index],
    docs: NAMES.get(name),
    definition: setting.scope.loops.find((loop) => loop.as === name)?.span,
  }));
}

function memberChoices(around: Surroundings, owner: string): Choice[] {
  const name = lastChain(owner);
  const vars = name === "vars" ? varChoices(around.names, "field") : [];
  const setting = settingOf(around);
  if (!setting) return vars;
  if (name === "steps") return readableSteps(setting);
  if (name === "services") return runningServices(setting.scope);

  const probed = operandOf(setting, owner);
  if (!probed) return [];
  const declared = [...vars, ...declaredFields(probed).map((field) => fieldChoice(field, "field"))];
  const isResult = probed.typed.meaningOf(probed.node)?.kind === "step";
  return membersWithTypes(probed).map(({ name: member, isMethod, type }) => ({
    docs: isResult ? RESULTS.get(member) : undefined,
    ...declared.find((choice) => choice.name === member),
    name: member,
    kind: isMethod ? "method" : "field",
    detail: type,
  }));
}

/** A mistake further left need not spoil the answer. */
function operandOf(setting: Setting, start: string): Probed | undefined {
  return probe(setting, start) ?? probe(setting, lastChain(start));
}

function readableSteps(setting: Setting): Choice[] {
  const { scope } = setting;
  const seen = [...new Set(stepIds(scope))].flatMap((id) => findStep(scope, id) ?? []);
  const steps = seen.filter(({ knowledge }) => knowledge.kind !== "none").map(({ step }) => step);
  const operands = steps.map(({ id }) => `steps[${JSON.stringify(id)}]`);
  const types = typesOf(setting, "", operands);
  return steps.map(stepChoice).map((choice, index) => ({
    ...choice,
    detail: types?.[index],
    docs: paragraphs(`\`${choice.detail}\``),
  }));
}

function runningServices({ services }: Scope): Choice[] {
  return (services?.flow.services ?? [])
    .filter(({ name }) => services?.running.includes(name.value))
    .map(({ name }) => ({ name: name.value, kind: "field", definition: name.span }));
}

/** Nothing where only vars can be inserted. */
function settingOf(around: Surroundings): Setting | undefined {
  const { project, diagnostics } = around.analysis;
  const fixedCodes = [runTimeCommand.code, runTimeValue.code];
  if (!project || diagnostics.some((found) => fixedCodes.includes(found.code) && around.isAround(found)))
    return undefined;

  const find = (): Setting | undefined => {
    const { sites, sound } = bindExpressions(project);
    const scope = sites.find(({ expression }) => around.isAround(expression.span))?.scope;
    return scope && { project, scope, sound };
  };
  const found = find();
  if (found) return found;
  // The model keeps no expression of a step or check that is unfinished, so it is given one as its `if`.
  const { step } = around;
  const holders = [...project.gates.values(), ...project.extensions].flatMap(({ checks }) => checks);
  const checks = allChecks(project, step ? checksOfStep(step) : holders);
  const unfinished = checks.findLast(({ span }) => around.isAround(span)) ?? step;
  if (!unfinished) return undefined;
  const { span } = unfinished;
  const holder = step?.kind === "check" && unfinished === step.check ? step : unfinished;
  holder.if = { source: "true", span, spanAt: () => span };
  return find();
}
