import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "#compiler/compile.ts";
import { renderDiagnostics } from "#compiler/diagnostics/render.ts";
import { project } from "#support/project.ts";
import { REPOSITORY } from "#support/sandbox.ts";

const LIBRARY = join(REPOSITORY, "dist-templates/library");
const PATHS = ["flows", "gates", "roles", "policies", "runbooks"].flatMap((folder) =>
  readdirSync(join(LIBRARY, folder)).map((name) => `${folder}/${name}`),
);
const SLIPS = ["", ..."\"'[]{}:#*&!|>-?,\t\n ", "${{", "}}", ": ", "null", "0", "[]", "{}", "constructor", "\u00a0"];

const edit = fc.record({
  at: fc.nat({ max: 100_000 }),
  /** Whether it takes the place of a line's whole value, or of a few characters. */
  whole: fc.boolean(),
  removed: fc.nat({ max: 6 }),
  added: fc.constantFrom(...SLIPS),
});

function apply(text, { at, whole, removed, added }) {
  const values = [...text.matchAll(/(?<=: |- ).+/g)];
  const value = values[at % values.length];
  const [start, length] = whole ? [value.index, value[0].length] : [at % text.length, removed];
  return text.slice(0, start) + added + text.slice(start + length);
}

test("a damaged file builds or gets diagnostics that stand inside it, and never throws", async () => {
  const sandbox = project({}, { git: false });
  const property = fc.asyncProperty(fc.constantFrom(...PATHS), edit, async (path, slip) => {
    sandbox.write(`.opc/${path}`, Buffer.from(apply(readFileSync(join(LIBRARY, path), "utf8"), slip)));

    const { diagnostics, sources } = await compile(sandbox.root).finally(() => rmSync(sandbox.path(`.opc/${path}`)));

    for (const { file, line, column } of diagnostics) {
      expect(sources.texts.get(file).split("\n")[line - 1].length + 1).toBeGreaterThanOrEqual(column);
    }
    expect(renderDiagnostics(diagnostics, sources)).not.toMatch(/\[object |"undefined"|hint: undefined/);
  });

  await fc.assert(property, { seed: 1, numRuns: 150 });
});
