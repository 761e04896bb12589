/** `${{ }}` and vars in places that cannot take them. */
import { didYouMean } from "#protocol/suggest.ts";
import { defineDiagnostic } from "../diagnostic.ts";
import { brief, yamlQuoted } from "../wording.ts";

export const unclosedInsert = defineDiagnostic({
  code: "unclosed-insert",
  severity: "error",
  describe: (_: object) => ({
    message: "This ${{ has no }} to close it.",
    hint: "Close it, and every quote and brace inside it. For the characters themselves, write $${{.",
  }),
});

export const emptyInsert = defineDiagnostic({
  code: "empty-insert",
  severity: "error",
  describe: (_: object) => ({
    message: "There is no expression here.",
    hint: "Write one, such as inputs.task. For the characters ${{ themselves, write $${{.",
  }),
});

export const insertInExpression = defineDiagnostic({
  code: "insert-in-expression",
  severity: "error",
  describe: ({ rewritten }: { rewritten: string }) => ({
    message: "This is an expression already, so no part of it needs ${{ }}.",
    hint: `Write ${yamlQuoted(rewritten)}`,
  }),
});

export const unknownVar = defineDiagnostic({
  code: "unknown-var",
  severity: "error",
  describe: ({ name, known }: { name: string; known: readonly string[] }) => ({
    message: `There is no var "${brief(name)}".`,
    hint: didYouMean(name, known) ?? "Add it under `vars` in .opc/opc.yaml.",
  }),
});

export const varNotText = defineDiagnostic({
  code: "var-not-text",
  severity: "error",
  describe: ({ name, given }: { name: string; given: string }) => ({
    message: `\`vars.${name}\` is ${given}, and only text can stand here.`,
    hint: "Make it text under `vars` in .opc/opc.yaml.",
  }),
});

export const runTimeCommand = defineDiagnostic({
  code: "run-time-command",
  severity: "error",
  describe: ({
    key,
    source,
    command,
    env,
  }: {
    key: string;
    source: string;
    command: string;
    env: [string, string][];
  }) => {
    const scalar = (text: string): string => (/^["'!&*[{|>%@`]|: | #/.test(text) ? yamlQuoted(text) : brief(text));
    const run = command.includes("\n")
      ? [
          `${key}: |`,
          ...command
            .trimEnd()
            .split("\n")
            .slice(0, 20)
            .map((line) => `  ${line}`),
        ]
      : [`${key}: ${scalar(command)}`];
    const variables = env.map(([name, value]) => `  ${name}: ${scalar(`\${{ ${value} }}`)}`);
    return {
      message: `A command can hold only plain vars. The value of \`${brief(source)}\` could be run as shell code.`,
      hint: ["Pass it through `env`:", ...run, "env:", ...variables].join("\n"),
    };
  },
});

export const runTimeValue = defineDiagnostic({
  code: "run-time-value",
  severity: "error",
  describe: ({ source }: { source: string }) => ({
    message: `This is fixed when the project is built, so \`${brief(source)}\` cannot stand in it.`,
    hint: "Write it out, or use ${{ vars.NAME }}. To choose during a run, use `if` on a step for each choice. For the characters ${{ themselves, write $${{.",
  }),
});

export const emptyVar = defineDiagnostic({
  code: "empty-var",
  severity: "error",
  describe: ({ name, lack }: { name: string; lack: string }) => ({
    message: `\`vars.${name}\` is empty, so ${lack}.`,
    hint: `Set \`${name}\` under \`vars\` in .opc/opc.yaml.`,
  }),
});

export const checkLeftOut = defineDiagnostic({
  code: "check-left-out",
  severity: "warning",
  describe: ({ name, what }: { name: string; what: string }) => ({
    message: `\`vars.${name}\` is empty, so ${what} is left out.`,
    hint: `To run it, set \`${name}\` under \`vars\` in .opc/opc.yaml.`,
  }),
});

export const notAnInsert = defineDiagnostic({
  code: "not-an-insert",
  severity: "warning",
  describe: ({ source }: { source: string }) => ({
    message: "This stays as it is written: no value is inserted.",
    hint: `To insert one, write \${{ ${brief(source)} }}.`,
  }),
});

export const insertInVar = defineDiagnostic({
  code: "insert-in-var",
  severity: "warning",
  describe: ({ name }: { name: string }) => ({
    message: `\`vars.${name}\` is used as it is written, so this \${{ }} inserts nothing.`,
    hint: "Write the value out, or put the ${{ }} where the var is used.",
  }),
});
