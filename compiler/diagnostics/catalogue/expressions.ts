import { didYouMean } from "#protocol/suggest.ts";
import { defineDiagnostic } from "../diagnostic.ts";

const MOST_LISTED = 20;

/** The name that was probably meant, or else the choices. */
function suggest(name: string, known: readonly string[], lead: string): string | undefined {
  const listed = known.slice(0, MOST_LISTED).join(", ") + (known.length > MOST_LISTED ? " and more" : "");
  return didYouMean(name, known) ?? (known.length > 0 ? `${lead} ${listed}.` : undefined);
}

export const expressionSyntax = defineDiagnostic({
  code: "expression-syntax",
  severity: "error",
  describe: ({ problem, hint }: { problem: string; hint?: string }) => ({
    message: `This is not a valid expression: ${problem}.`,
    hint: hint ?? "Expressions are JavaScript, such as: inputs.size == 'small' && !inputs.draft",
  }),
});

export const forbiddenExpression = defineDiagnostic({
  code: "forbidden-expression",
  severity: "error",
  describe: ({ deed, hint }: { deed: string; hint: string }) => ({ message: `An expression cannot ${deed}.`, hint }),
});

export const unknownVariable = defineDiagnostic({
  code: "unknown-variable",
  severity: "error",
  describe: ({ name, known, hint }: { name: string; known: string[]; hint?: string }) => ({
    message: `There is no "${name}" to read here.`,
    hint: hint ?? didYouMean(name, known) ?? `It can read ${known.join(", ")}. For text, write '${name}' in quotes.`,
  }),
});

export const unknownStep = defineDiagnostic({
  code: "unknown-step",
  severity: "error",
  describe: ({ id, known, hint }: { id: string; known: string[]; hint?: string }) => ({
    message: `There is no step "${id}" to read here.`,
    hint: hint ?? suggest(id, known, "The steps here are"),
  }),
});

const NO_RESULT = {
  later: ["it comes later, and no route leads from it back to here", "Move it up, or add a route back."],
  itself: ["this is part of that step, and no route brings it round again", 'In "expect", its answer is "output".'],
  jumped: ["every path to here jumps over it", "Check the routes of the steps before it."],
  concurrent: ["the two run at the same time", 'Read it after the "parallel" step.'],
} as const;

export const stepNotRun = defineDiagnostic({
  code: "step-not-run",
  severity: "error",
  describe: ({ id, because }: { id: string; because: keyof typeof NO_RESULT }) => ({
    message: `Step "${id}" cannot have a result here: ${NO_RESULT[because][0]}.`,
    hint: NO_RESULT[because][1],
  }),
});

export const unknownField = defineDiagnostic({
  code: "unknown-field",
  severity: "error",
  describe: ({ owner, name, known, hint }: { owner: string; name: string; known: string[]; hint?: string }) => ({
    message: `${owner} has no "${name}".`,
    hint: hint ?? suggest(name, known, "It has"),
  }),
});

export const unknownMethod = defineDiagnostic({
  code: "unknown-method",
  severity: "error",
  describe: (params: { owner: string; type: string; name: string; known: string[]; hint?: string }) => ({
    message: `${params.owner} is ${params.type}, which has no method "${params.name}" that an expression may call.`,
    hint: params.hint ?? suggest(params.name, params.known, "Its methods are"),
  }),
});

export const impossibleValue = defineDiagnostic({
  code: "impossible-value",
  severity: "error",
  describe: ({ subject, value, known }: { subject: string; value: string; known: string[] }) => ({
    message: `${subject} can never be "${value}".`,
    hint: suggest(value, known, "Here it is one of:"),
  }),
});

export const maybeUndefined = defineDiagnostic({
  code: "maybe-undefined",
  severity: "error",
  describe: ({ subject, cause, hint }: { subject: string; cause?: string; hint: string }) => ({
    message: `${subject} may be missing here${cause ? `, because ${cause}` : ""}.`,
    hint: hint,
  }),
});

export const typeMismatch = defineDiagnostic({
  code: "type-mismatch",
  severity: "error",
  describe: ({ problem, hint }: { problem: string; hint?: string }) => ({ message: problem, hint }),
});

export const constantCondition = defineDiagnostic({
  code: "constant-condition",
  severity: "error",
  describe: ({ subject, type, instead }: { subject: string; type: string; instead?: string }) => ({
    message: `${subject} is ${type}, which always counts as true.`,
    hint: instead ? `Write what you mean to test, such as: ${instead}` : "Test one of its fields.",
  }),
});

export const missingInput = defineDiagnostic({
  code: "missing-input",
  severity: "error",
  describe: ({ owner, names, where }: { owner: string; names: string[]; where: string }) => ({
    message: `${owner} needs ${names.map((name) => `"${name}"`).join(" and ")}.`,
    hint: `Add ${names.length === 1 ? "it" : "them"} ${where}.`,
  }),
});

export const circularResult = defineDiagnostic({
  code: "circular-result",
  severity: "error",
  describe: (_: object) => ({
    message: "The type of this value depends on itself, through the output of an earlier round.",
    hint: 'Carry the value from round to round in "state", which has a declared type.',
  }),
});
