import { expect, test } from "vitest";
import { parse } from "yaml";
import { filesOf, folder } from "#support/project.ts";

test("leaves a built project whose scenario passes and whose gate runs the project's tests", () => {
  const box = folder({ "package.json": { scripts: { test: "echo 2 failing && false" } }, ".cursor/rules/a.mdc": "" });

  expect(box.must("init").stdout).toMatch(/test: +npm test[\s\S]*Next:\n {2}opc test/);

  expect(parse(box.read(".opc/opc.yaml"))).toMatchObject({
    hosts: ["cursor"],
    vendor: false,
    use: { flows: ["quick", "build-verify", "review"], policies: ["safety"] },
    vars: { test: "npm test", lint: "", typecheck: "" },
  });
  for (const file of ["opc.yaml", "flows/ship.yaml", "tests/fixes-a-finding.yaml"]) {
    const [, schema] = /^# yaml-language-server: \$schema=(.+)/.exec(box.read(`.opc/${file}`));
    expect(box.exists(`.opc/${file}/../${schema}`), file).toBe(true);
  }
  expect(box.must("build").stdout).toContain("is up to date");
  expect(box.json(["match", "Fix the crash on save"]).runbook).toBe("fix-bug");
  expect(box.json(["test"])).toMatchObject({ exit: 0, passed: 1 });
  expect(box.json(["gate", "verify"]).findings).toMatchObject([{ problem: expect.stringContaining("2 failing") }]);
});

test("says what it did not find, and which tools would trip over generated files", () => {
  const { stdout } = folder({ "eslint.config.js": "" }, { git: false }).must("init");

  expect(stdout).toContain("Found no test command. Set `vars.test`");
  expect(stdout).toContain("Could not add to eslint.config.js, and ESLint will fail");
});

test.each([
  [{ ".opc/opc.yml": "version: 1\n" }, "exists"],
  [{ ".opc/flows/ship.yaml": "# Mine\n" }, "exists"],
  [{ "package.json": "{" }, "invalid-package"],
  [{ "pyproject.toml": "[tool" }, "invalid-package"],
])("writes nothing beside %j", (files, code) => {
  const box = folder(files, { git: false });
  const before = filesOf(box);

  expect(box.json(["init"]).error.code).toBe(code);
  expect(filesOf(box)).toEqual(before);
});
