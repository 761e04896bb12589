/**
 * A case is a folder named CODE, or CODE--VARIATION, that is laid over the starter's .opc/. Its `expected.txt` is what
 * `opc check` prints; `vitest run test/compiler/diagnostics --update` writes it. The case named CODE is the example in
 * docs/diagnostics.md. What cannot be committed, such as a huge file, is made by the default export of a `setup.mjs`.
 */
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "#support/sandbox.ts";

export const CASES = join(REPOSITORY, "test/compiler/diagnostics/cases");
export const [EXPECTED, SETUP] = ["expected.txt", "setup.mjs"];

export const caseNames = () => readdirSync(CASES).sort();

const modules = import.meta.glob("../../../compiler/diagnostics/catalogue/*.ts", { eager: true });

/** Each diagnostic's code and severity, with the name of the catalogue's file that defines it. */
export const catalogue = Object.entries(modules).flatMap(([path, exported]) =>
  Object.values(exported)
    .filter((kind) => kind.code)
    .map(({ code, severity }) => ({ code, severity, group: /([\w-]+)\.ts$/.exec(path)[1] })),
);
