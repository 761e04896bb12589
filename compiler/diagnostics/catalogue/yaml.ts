/** Where YAML cannot read a file, or reads it in a way that its author did not mean. */
import { defineDiagnostic } from "../diagnostic.ts";
import { brief, yamlQuoted } from "../wording.ts";

interface Written {
  /** The value as it stands in the file. */
  written: string;
}

export const yamlSyntax = defineDiagnostic({
  code: "yaml-syntax",
  severity: "error",
  describe: ({ problem, hint }: { problem: string; hint: string }) => ({
    message: `This is not valid YAML. ${brief(problem)}.`,
    hint: hint,
  }),
});

export const yamlTag = defineDiagnostic({
  code: "yaml-tag",
  severity: "error",
  describe: ({ written }: Written) => ({
    message: "YAML reads a value that starts with ! as a tag, and drops that part.",
    hint: `Put it in quotes: ${yamlQuoted(written)}`,
  }),
});

export const yamlAlias = defineDiagnostic({
  code: "yaml-alias",
  severity: "error",
  describe: ({ written }: Written) => ({
    message: "YAML reads a value that starts with * as an alias, and there is no such anchor.",
    hint: /^\*[\w-]+$/.test(written)
      ? `Define &${written.slice(1)} above this line or, for text, write ${yamlQuoted(written)}`
      : `Put it in quotes: ${yamlQuoted(written)}`,
  }),
});

export const yamlTemplate = defineDiagnostic({
  code: "yaml-template",
  severity: "error",
  describe: ({ written }: Written) => ({
    message: "Inside { } or [ ], YAML takes the braces of ${{ }} for its own.",
    hint: `Put it in quotes: ${yamlQuoted(written)}`,
  }),
});

export const yamlColon = defineDiagnostic({
  code: "yaml-colon",
  severity: "error",
  describe: ({ written }: Written) => ({
    message: 'YAML reads the ": " in this text as the end of a key.',
    hint: `Put it in quotes: ${yamlQuoted(written)}`,
  }),
});

export const yamlNeedsQuotes = defineDiagnostic({
  code: "yaml-needs-quotes",
  severity: "error",
  describe: ({ written }: Written) => ({
    message: `YAML does not read a value that starts with ${written.charAt(0)} as plain text.`,
    hint: /^\[\w+\]\?$/.test(written)
      ? `For an optional list, write { type: ${written.slice(0, -1)}, optional: true }`
      : `Put all of it in quotes: ${yamlQuoted(written)}`,
  }),
});

export const yamlEscape = defineDiagnostic({
  code: "yaml-escape",
  severity: "error",
  describe: (params: { escape: string; written?: string }) => {
    const rewritten = params.written?.replace(/\\(["\\])/g, "$1").replaceAll("'", "''");
    return {
      message: `Between double quotes, YAML takes ${params.escape} for an escape of its own.`,
      hint:
        rewritten === undefined
          ? "Use single quotes, or double the backslash."
          : `Use single quotes: '${brief(rewritten)}'`,
    };
  },
});

export const yamlComment = defineDiagnostic({
  code: "yaml-comment",
  severity: "warning",
  describe: ({ key, written }: Written & { key: string }) => ({
    message: `YAML reads this as a comment, so \`${key}\` ends before it.`,
    hint: `To keep it, write ${yamlQuoted(written)}. If it is a comment, put two spaces before it.`,
  }),
});

export const noBreakSpace = defineDiagnostic({
  code: "no-break-space",
  severity: "warning",
  describe: (_: object) => ({
    message: "This is a no-break space, as in text copied from a web page. It does not part two words.",
    hint: "Replace it with an ordinary space. If it is meant, put the value in quotes.",
  }),
});

export const duplicateKey = defineDiagnostic({
  code: "duplicate-key",
  severity: "error",
  describe: ({ key, line }: { key: string; line: number }) => ({
    message: `\`${brief(key)}\` is already given on line ${line}.`,
    hint: "Remove one of them. If this starts a new item of a list, put `- ` before it.",
  }),
});

export const aliasBomb = defineDiagnostic({
  code: "alias-bomb",
  severity: "error",
  describe: (_: object) => ({
    message: "The aliases in this file expand to more than the limit of 1 MB.",
    hint: "Move what repeats to a flow or a gate of its own.",
  }),
});

export const nestedTooDeeply = defineDiagnostic({
  code: "nested-too-deeply",
  severity: "error",
  describe: ({ limit }: { limit: number }) => ({
    message: `Lists and mappings are nested more than the limit of ${limit} deep here.`,
    hint: "Flatten them, and check that every [ and { is closed.",
  }),
});
