import { expect, test } from "vitest";
import { folder } from "#support/project.ts";

const withRule = (keys) =>
  folder({
    ".opc/opc.yaml": { version: 1, vars: { none: [] } },
    ".opc/policies/team.yaml": { rules: [{ id: "pushes", command: "git push", ...keys }] },
  });

test("a rule whose exceptions are an empty var holds in full", () => {
  const sandbox = withRule({ unless: "${{ vars.none }}", action: "deny" });

  expect(sandbox.json(["guard", "git push"])).toMatchObject({ exit: 1, action: "deny", rule: "pushes" });
});

test("a rule that requires an empty var is refused, not dropped", () => {
  const sandbox = withRule({ require: "${{ vars.none }}" });

  expect(sandbox.json(["check"])).toMatchObject({ exit: 2, diagnostics: [{ code: "empty-var" }] });
});
