import { expect, test } from "vitest";
import { compile } from "#compiler/compile.ts";
import { folder } from "#support/project.ts";

test("an expression of the library is checked again when a project changes a type that it rests on", async () => {
  const project = folder(
    {
      ".opc/opc.yaml": { version: 1, use: { flows: ["review"] } },
      ".opc/flows/pick-reviewers.yaml": "inputs: { task: string }\nsteps: [{ run: 'true' }]\nresult: 3\n",
    },
    { git: false },
  );

  const { diagnostics } = await compile(project.root);

  const errors = diagnostics.filter(({ severity }) => severity === "error");
  expect([...new Set(errors.map(({ file }) => file))]).toEqual(["library:flows/review.yaml"]);
});
