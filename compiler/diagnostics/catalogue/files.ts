/** Files and folders that cannot be used. */
import { MAX_FILE_CHECKS, MAX_FLOW_STEPS, MAX_STEP_DEPTH } from "#protocol/limits.ts";
import { defineDiagnostic } from "../diagnostic.ts";

export const noSettings = defineDiagnostic({
  code: "no-settings",
  severity: "error",
  describe: (_: object) => ({
    message: "The project has no settings file.",
    hint: "Create it with the line `version: 1`, or run `opc init`.",
  }),
});

const UNREADABLE: Record<string, [cause: string, hint: string]> = {
  EISDIR: ["it is not a plain file", "Put a file in its place."],
  ENOENT: ["it does not exist, or links to something that does not", "Check the path."],
  EACCES: ["permission was refused", "Check its owner and mode."],
};

export const unreadableFile = defineDiagnostic({
  code: "unreadable-file",
  severity: "error",
  describe: ({ errno }: { errno: string }) => {
    const [cause, hint] = UNREADABLE[errno] ?? [`the system says ${errno}`, "Put a readable file in its place."];
    return { message: `This file cannot be read: ${cause}.`, hint };
  },
});

export const fileTooLarge = defineDiagnostic({
  code: "file-too-large",
  severity: "error",
  describe: ({ bytes }: { bytes: number }) => ({
    message: `This file has ${bytes} bytes, and the limit for a source file is 1 MB.`,
    hint: "Split it, or have the agent read the long text from the repository.",
  }),
});

export const notUtf8 = defineDiagnostic({
  code: "not-utf8",
  severity: "error",
  describe: (_: object) => ({
    message: "This file is not UTF-8 text.",
    hint: "Save it again with UTF-8 as its encoding.",
  }),
});

const LEAST: Record<string, string> = {
  settings: "`version: 1`",
  role: "`instructions`",
  gate: "a list of `checks`",
  flow: "a list of `steps`",
  policy: "a list of `rules`",
  runbook: "`flow` or `units`",
  extension: "`attach`, and `context` or `checks`",
  scenario: "`flow`",
  eval: "`gate`, `change` and `expect`",
};

export const emptyFile = defineDiagnostic({
  code: "empty-file",
  severity: "error",
  describe: ({ kind }: { kind: string }) => ({
    message: "This file is empty.",
    hint: `Give it ${LEAST[kind]}${kind === "settings" ? "" : ", or delete it"}.`,
  }),
});

export const duplicateFile = defineDiagnostic({
  code: "duplicate-file",
  severity: "error",
  describe: ({ what, other }: { what: string; other: string }) => ({
    message: `This file and ${other} both define ${what}.`,
    hint: "Delete or rename one of them.",
  }),
});

export const badFileName = defineDiagnostic({
  code: "bad-file-name",
  severity: "error",
  describe: ({ kind, name, reserved }: { kind: string; name: string; reserved: boolean }) => {
    if (reserved) return { message: `The ${kind} name "${name}" is reserved.`, hint: "Rename the file." };
    const words = name
      .replace(/([a-z])([A-Z])/g, "$1-$2")
      .normalize("NFKD")
      .replace(/\p{Mark}/gu, "");
    const usable = words
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-")
      .slice(0, 60);
    return {
      message: `"${name}" cannot be the name of this ${kind}: hosts name their agents and workflows after these files.`,
      hint: `Rename the file with up to 60 small letters a-z, digits, - and _${usable ? `, such as "${usable}"` : ""}.`,
    };
  },
});

export const strayFile = defineDiagnostic({
  code: "stray-file",
  severity: "warning",
  describe: ({ hint }: { hint: string }) => ({ message: "opc does not read this, so it has no effect.", hint: hint }),
});

export const unknownPack = defineDiagnostic({
  code: "unknown-pack",
  severity: "error",
  describe: ({ name, isPath, found }: { name: string; isPath: boolean; found: boolean }) => {
    if (found) {
      return {
        message: `"${name}" is not laid out like .opc/.`,
        hint: "Name the folder that holds the pack's flows/, roles/, gates/ or opc.yaml.",
      };
    }
    const install = isPath ? "" : " For an npm package, install the project's dependencies first.";
    return { message: `There is no pack "${name}".`, hint: `Write a folder's path from the project root.${install}` };
  },
});

export const packSetting = defineDiagnostic({
  code: "pack-setting",
  severity: "warning",
  describe: ({ key }: { key: string }) => ({
    message: `A pack's settings can only declare \`vars\`, so \`${key}\` has no effect here.`,
    hint: "Set it in the project's own .opc/opc.yaml.",
  }),
});

export const missingTextFile = defineDiagnostic({
  code: "missing-text-file",
  severity: "error",
  describe: ({ path, expected }: { path: string; expected: string }) => ({
    message: `There is no file "${path}".`,
    hint: `Create ${expected}, or correct the path.`,
  }),
});

export const textFileOutside = defineDiagnostic({
  code: "text-file-outside",
  severity: "error",
  describe: ({ path, origin }: { path: string; origin: string }) => ({
    message: `"${path}" lies outside the ${origin}, and its text would be copied into the build.`,
    hint: `Move it into the ${origin}.`,
  }),
});

export const noFrontMatter = defineDiagnostic({
  code: "no-front-matter",
  severity: "error",
  describe: (_: object) => ({
    message: "This Markdown runbook has no front matter.",
    hint: "Start it with `flow` or `units` between two lines of `---`. If it is no runbook, move it out of runbooks/.",
  }),
});

export const unclosedFrontMatter = defineDiagnostic({
  code: "unclosed-front-matter",
  severity: "error",
  describe: (_: object) => ({
    message: "The front matter that starts here has no end.",
    hint: "Put a line of `---` between its keys and the instructions.",
  }),
});

export const tooManySteps = defineDiagnostic({
  code: "too-many-steps",
  severity: "error",
  describe: (_: object) => ({
    message: `This flow has more than the limit of ${MAX_FLOW_STEPS} steps.`,
    hint: "Use `each` for steps that repeat, or split the flow.",
  }),
});

export const tooManyChecks = defineDiagnostic({
  code: "too-many-checks",
  severity: "error",
  describe: (_: object) => ({
    message: `This file has more than the limit of ${MAX_FILE_CHECKS} checks.`,
    hint: "Let one command make many checks, and report them with `format: findings`.",
  }),
});

export const stepsTooDeep = defineDiagnostic({
  code: "steps-too-deep",
  severity: "error",
  describe: (_: object) => ({
    message: `These steps are nested more than the limit of ${MAX_STEP_DEPTH} deep.`,
    hint: "Move the inner steps to a flow of their own, and run it with `flow`.",
  }),
});
