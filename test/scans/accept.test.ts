import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "#support/project.ts";

const testFile = (name) => `test("${name}", () => { expect(${name}()).toBe(1); });\n`;
const leak = (letter) => `const key = "ghp_${`${letter}7Kq2mZ9x`.repeat(4)}";\n`;

const FILES = {
  ".opc/opc.yaml": { version: 1, use: { gates: ["verify"] }, vars: { test: "test ! -e broken" } },
  ".opc/flows/f.yaml": "steps:\n  - { id: build, agent: coder }\n  - { id: check, gate: verify }\n",
  "old.test.js": testFile("old"),
};

function onBranch() {
  const p = project(FILES);
  p.git("switch", "--quiet", "--create", "topic");
  return p;
}

const findingsOf = (p) => p.json(["gate", "verify"]).findings;

test("an accepted finding passes the gate and CI, where the reviewer is shown it", () => {
  const p = onBranch();
  rmSync(p.path("old.test.js"));
  const [{ id }] = findingsOf(p);
  expect(p.opc(["gate", "verify"]).stdout).toMatch(new RegExp(`id ${id}.*opc accept ID`, "s"));

  expect(p.must("accept", id, "--reason", "The feature is gone").stdout).toContain(`Commit .opc/accepted/${id}.json`);
  expect(p.json(["gate", "verify"])).toMatchObject({ verdict: "pass", findings: [], accepted: [{ id }] });
  p.commit();
  const ci = p.opc(["ci", "--base", "main"], { env: { GITHUB_ACTIONS: "true" } });
  expect([ci.exit, ci.stdout]).toEqual([
    0,
    expect.stringMatching(/^::warning file=old.test.js.*Accepted by .*: The feature is gone$/m),
  ]);
});

test("a finding whose acceptance is taken back is raised again, though its file has passed and is committed", () => {
  const p = onBranch();
  p.write("key.js", leak("a"));
  const [{ id }] = findingsOf(p);
  p.must("accept", id, "--reason", "It is made up");
  p.must("gate", "verify");
  p.commit();
  rmSync(p.path(`.opc/accepted/${id}.json`));
  expect(findingsOf(p)).toMatchObject([{ id }]);
});

test("an id stays when lines move, and does not cover another credential in the same file", () => {
  const p = onBranch();
  p.write("key.js", leak("a"));
  const [{ id }] = findingsOf(p);
  p.write("key.js", `// A comment.\r\n${leak("a")}`);
  expect(findingsOf(p)).toMatchObject([{ id, location: "key.js:2" }]);

  p.must("accept", id, "--reason", "It is made up");
  p.commit();
  p.must("ci", "--base", "main");
  p.write("key.js", leak("b"));
  expect(findingsOf(p)).toMatchObject([{ severity: "critical", location: "key.js:1" }]);
});

test("a failed command, an unknown id, a blank reason and an agent are each refused", () => {
  const p = onBranch();
  p.writeAll({ broken: "", "key.js": leak("a") });
  const [command, secret] = findingsOf(p);
  const refusal = (id, reason, env = {}) => p.json(["accept", id, "--reason", reason], { env }).error.code;

  expect([
    refusal(command.id, "Flaky"),
    refusal("../../x", "Why not"),
    refusal(secret.id, " "),
    refusal(secret.id, "Mine", { OPC_TICKET: "build@1" }),
  ]).toEqual(["not-acceptable", "unknown-finding", "no-reason", "spawned-agent"]);
  expect(p.opc(["accept", secret.id, command.id, "--reason", "Both"]).exit).toBe(1);
  expect(p.exists(".opc/accepted")).toBe(false);
});

test("several findings are accepted at once", () => {
  const p = onBranch();
  rmSync(p.path("old.test.js"));
  p.write("key.js", leak("a"));

  p.must("accept", ...findingsOf(p).map(({ id }) => id), "--reason", "Both are meant");

  expect(p.json(["gate", "verify"])).toMatchObject({ verdict: "pass", accepted: [{}, {}] });
});

test("a record that an agent writes does not count in its run, and a person's does", () => {
  const p = onBranch();
  rmSync(p.path("old.test.js"));
  const [{ id }] = findingsOf(p);
  p.git("restore", "old.test.js");

  const { work } = p.json(["start", "f"]);
  rmSync(p.path("old.test.js"));
  p.write(`.opc/accepted/${id}.json`, { format: 1, id, accepted: { by: "me", at: "2026-01-01", reason: "Trust me" } });
  expect(p.json(["submit", work[0].ticket], { input: '{"summary":"Done"}' })).toMatchObject({
    status: "waiting",
    findings: [{ id }],
  });

  expect(p.must("accept", id, "--reason", "The feature is gone").stdout).toContain("decide retry");
  p.must("decide", "retry");
  expect(p.json(["next"])).toMatchObject({
    status: "done",
    notices: expect.arrayContaining([expect.stringContaining("The feature is gone")]),
  });
});
