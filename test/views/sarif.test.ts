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

test("paths start at the repository's root when the project is a subfolder", () => {
  const sandbox = project({
    "web/.opc/opc.yaml": "version: 1\n",
    "web/.opc/gates/g.yaml": { checks: [{ scan: "scope", with: { allow: [] } }, { run: "false" }] },
  });
  sandbox.write("web/new.txt", "x\n");
  const inWeb = { opc: (args) => sandbox.opc(args, { cwd: "web" }) };

  expect(sarif(inWeb, "gate", "g").results.map(({ uri }) => uri)).toEqual(["web/new.txt", "web/.opc/opc.yaml"]);
  sandbox.write("web/.opc/flows/f.yaml", "steps:\n  - agent: nobody\n");
  expect(sarif(inWeb, "check").results[0].uri).toBe("web/.opc/flows/f.yaml");
});

const read = (run) => readPrinted(JSON.stringify({ runs: [run] }), "sarif", "/repo");

test("a message may be given by id and arguments, and a place by a base or an index", () => {
  const at = (artifactLocation) => [{ physicalLocation: { artifactLocation, region: { startLine: 3 } } }];
  const { findings } = read({
    tool: {
      driver: {
        rules: [{ id: "R1", messageStrings: { unused: { text: "{0} is unused in {{{1}}}." } } }],
        globalMessageStrings: { slow: { text: "It is slow." } },
      },
    },
    originalUriBaseIds: { ROOT: { uri: "file:///repo/" }, SRC: { uri: "my%20src/", uriBaseId: "ROOT" } },
    artifacts: [{ location: { uri: "b.c", uriBaseId: "SRC" } }],
    results: [
      {
        ruleId: "R1",
        message: { id: "unused", arguments: ["x", "main"] },
        locations: at({ uri: "a.c", uriBaseId: "SRC" }),
      },
      { message: { id: "slow" }, locations: at({ index: 0 }) },
      { message: { text: "Use {}." }, locations: at({ uri: "c.c", uriBaseId: "%SRCROOT%" }) },
    ],
  });

  expect(findings.map(({ location, problem }) => `${location} ${problem}`)).toEqual([
    "my src/a.c:3 x is unused in {main}. (R1)",
    "my src/b.c:3 It is slow.",
    "c.c:3 Use {}.",
  ]);
});

test("a tool that broke off is quoted", () => {
  const toolExecutionNotifications = [
    { level: "note", message: { text: "Starting." } },
    { level: "error", message: { text: "Out of memory." } },
  ];

  expect(read({ results: [], invocations: [{ executionSuccessful: false, toolExecutionNotifications }] })).toEqual({
    unreadable: expect.stringContaining("did not finish: Out of memory."),
  });
});
