import { expect, test } from "vitest";
import { readPrinted } from "#protocol/printed.ts";
import { project } from "#support/project.ts";

function sarif(sandbox, ...args) {
  const { exit, stdout } = sandbox.opc([...args, "--format", "sarif"]);
  const [run] = JSON.parse(stdout).runs;
  const results = run.results.map(({ ruleId, level, message, locations: [{ physicalLocation }] }) => {
    return {
      ruleId,
      level,
      text: message.text,
      uri: physicalLocation.artifactLocation.uri,
      ...physicalLocation.region,
    };
  });
  return { exit, stdout, run, results };
}

test("check gives each diagnostic its place, and keeps its exit code", () => {
  const sandbox = project({ ".opc/flows/ship.yaml": "steps:\n  - agent: codr\n  - gate: verify\n" });

  const { exit, results } = sarif(sandbox, "check");

  expect(exit).toBe(2);
  expect(results[0]).toMatchObject({ ruleId: "unknown-role", level: "error", uri: ".opc/flows/ship.yaml" });
  expect(results[0]).toMatchObject({ startLine: 2, startColumn: 12, endColumn: 16 });
  expect(results[0].text).toContain("coder");
  expect(results[1]).toMatchObject({ ruleId: "check-left-out", level: "warning", uri: ".opc/opc.yaml" });
  expect(results[1].text).toContain("library:gates/verify.yaml");
  expect(sandbox.opc(["check", "--format", "sarif", "--json"]).exit).toBe(2);
});

test("a gate's findings keep their severity and place, and can be read back", () => {
  const sandbox = project({
    "docs/größe #1.md": "one\ntwo\n",
    "found.json": [
      { severity: "critical", problem: "Wrong", location: "docs/größe #1.md:2", why: "It misleads", fix: "Fix it" },
      { severity: "suggestion", problem: "Nowhere in particular" },
    ],
    ".opc/gates/ready.yaml": "checks:\n  - { id: lint, run: cat found.json, format: findings }\n",
  });

  const { exit, stdout, run, results } = sarif(sandbox, "gate", "ready");

  expect([exit, run.properties.verdict]).toEqual([1, "fail"]);
  expect(results).toMatchObject([
    { ruleId: "ready/lint", level: "error", uri: "docs/gr%C3%B6%C3%9Fe%20%231.md", startLine: 2 },
    { level: "note", uri: ".opc/opc.yaml", startLine: 1 },
  ]);
  expect(results[0].text).toBe("Wrong\n\nWhy: It misleads\n\nFix: Fix it");
  expect(readPrinted(stdout, "sarif").findings[0]).toMatchObject({
    severity: "critical",
    location: "docs/größe #1.md:2",
  });
});

test("a gate that could not run is never a clean log", () => {
  const sandbox = project({
    ".opc/gates/broken.yaml": "checks:\n  - run: no-such-program\n",
    ".opc/gates/clean.yaml": "checks:\n  - run: exit 0\n",
  });

  const [broken, clean] = [sarif(sandbox, "gate", "broken"), sarif(sandbox, "gate", "clean")];

  expect([broken.exit, broken.run.invocations[0].executionSuccessful]).toEqual([1, false]);
  expect(broken.results).toMatchObject([{ level: "error" }]);
  expect([clean.exit, clean.run.invocations[0].executionSuccessful, clean.results]).toEqual([0, true, []]);
});
