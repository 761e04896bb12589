import { renameSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { locations, stage } from "#support/effects.ts";
import { project } from "#support/project.ts";

const LOG = "console\\.log\\(";

test("reports added lines in `files`, and not those that were there, moved or indented", async () => {
  const p = stage({ "src/a.js": "console.log(1);\nconsole.log(2);\nrun();\n", "src/old.js": "console.log(9);\n" });
  p.write("src/a.js", "run();\n  console.log(2);\nconsole.log(1);\nconsole.log(3);\n");
  renameSync(p.path("src/old.js"), p.path("src/moved.js"));
  p.write("src/ü b.js", "\uFEFFconsole.log(4);\r\n");
  p.write("src/vendor/c.js", "console.log(5);\n");
  p.write("tool.js", "console.log(6);\n");

  const found = await p.scan("pattern", {
    added: [`^ *${LOG}.*;$`],
    files: ["src"],
    ignore: ["src/vendor"],
    message: "Use the logger.",
  });

  expect(locations(found)).toEqual(["src/a.js:4", "src/ü b.js:1"]);
  expect(found[0]).toMatchObject({
    severity: "critical",
    acceptable: true,
    problem: 'Use the logger. This line was added: "console.log(3);".',
  });
});

test("reports a second copy of a line, and a line that only now matches", async () => {
  const p = stage({ "a.js": "console.log(1);\nrun();\n" });
  p.write("a.js", "console.log(1);\n\trun();\nconsole.log(1);\n");
  expect(locations(await p.scan("pattern", { added: [LOG, "^\\t"] }))).toEqual(["a.js:3", "a.js:2"]);
});

test("reports removed lines, of deleted files too", async () => {
  const p = stage({ "a.js": "checkAuth();\nrun();\n", "b.js": "CHECKAUTH();\n", "c.js": "checkAuth();\n" });
  p.write("a.js", "run();\n");
  rmSync(p.path("b.js"));
  p.write("c.js", "checkAuth();\r\nmore();\r\n");
  expect(locations(await p.scan("pattern", { removed: ["checkAuth"] }))).toEqual(["a.js"]);
  expect(locations(await p.scan("pattern", { removed: ["checkAuth"], "ignore-case": true }))).toEqual(["a.js", "b.js"]);
});

test.each([
  [{ added: ["(a+)+$"] }, /\/\(a\+\)\+\$\/ on a\.txt was ended after 5 seconds/],
  [{ added: ["("] }, /cannot use `added`.*Unterminated group/],
  [{ added: [], removed: [] }, /nothing to look for/],
  [{ added: ["a"], files: [] }, /with\.files must be at least 1/],
])("cannot judge with %j", async (options, error) => {
  const p = stage({ "a.txt": "" });
  p.write("a.txt", `${"a".repeat(60)}!\n`);
  expect((await p.act("scan", { scan: "pattern", options, since: "head" })).error).toMatch(error);
});

test("a finding can be accepted, which covers no other line", () => {
  const p = project({ ".opc/opc.yaml": { version: 1, vars: { banned: "debugger" } } });
  p.write(
    ".opc/gates/tidy.yaml",
    '# No debugger.\nchecks:\n  - scan: pattern\n    with: { added: "${{ vars.banned }}" }\n',
  );
  p.write("a.js", "debugger;\n");
  const { findings } = p.json(["gate", "tidy"]);
  expect(locations(findings)).toEqual(["a.js:1"]);

  p.must("accept", findings[0].id, "--reason", "It is a fixture");
  p.write("a.js", "run();\ndebugger;\nif (x) debugger;\n");
  expect(p.json(["gate", "tidy"])).toMatchObject({
    verdict: "fail",
    findings: [{ location: "a.js:3" }],
    accepted: [{ id: findings[0].id }],
  });
});
