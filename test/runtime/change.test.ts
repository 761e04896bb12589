import { expect, test } from "vitest";
import { project } from "#support/project.ts";

const FLOW = `
  steps:
    - { id: work, agent: coder }
    - id: judge
      gate: { checks: [{ scan: stubs }] }
    - { id: changed, scan: scope, with: { min: 1 } }
`;
const STUB = "// TODO: write it\n";

function begin(box, files, flow = "main") {
  const { work } = box.json(["start", flow]);
  box.writeAll(files);
  return { submit: () => box.json(["submit", work[0].ticket], { input: '{"summary":"Done."}' }) };
}

test("what an unfinished run wrote is judged with the next run's change, and is not that run's work", () => {
  const box = project({ ".opc/flows/main.yaml": FLOW, ".opc/flows/plan.yaml": "steps: [{ agent: coder }]\n" });
  box.write("earlier.js", STUB);
  begin(box, { "cut-off.js": STUB });
  box.must("stop");
  expect(begin(box, {}, "plan").submit().status).toBe("done");
  const second = begin(box, { "halted.js": STUB }).submit();
  expect(second.findings.map(({ location }) => location)).toEqual(["cut-off.js:1", "halted.js:1"]);
  expect(second.notices).toEqual([expect.stringMatching(/earlier run .*stopped.* left edits in cut-off\.js\./)]);

  box.git("add", "halted.js");
  box.git("commit", "--quiet", "--message", "Work");
  box.writeAll({ "cut-off.js": "1;\n", "by-hand.js": STUB });
  expect(
    begin(box, {})
      .submit()
      .findings.map(({ location }) => location),
  ).toEqual(["halted.js:1"]);
  box.write("halted.js", "1;\n");
  expect(begin(box, {}).submit().findings).toMatchObject([{ address: "changed" }]);
});

test("the person and the fixer are told of a test that was already failing", () => {
  const box = project({
    ".opc/flows/main.yaml":
      "steps:\n  - { agent: coder }\n  - { id: t, gate: { checks: [{ run: sh t.sh }] }, fix: { agent: coder } }\n",
    "t.sh": "echo 'FAIL parses dates'; exit 1\n",
  });
  const { notices, work } = begin(box, { "new.txt": "x\n" }).submit();
  const told = "`sh t.sh` was already failing before this run began, at: FAIL parses dates.";
  expect([notices, work[0].prompt]).toEqual([[`t: ${told}`], expect.stringContaining(told)]);
});

test("a gate measures from `base`, and says when `paths` left it nothing; a build, when a glob matches nothing", () => {
  const box = project({
    ".opc/opc.yaml": "version: 1\nbase: next\n",
    ".opc/gates/api.yaml": "checks: [{ run: exit 1, paths: [api, '!api/docs'] }]\n",
  });
  const warnings = () => box.json(["build"]).diagnostics.map(({ code }) => code);
  expect([warnings(), warnings()]).toEqual([["unmatched-glob"], ["unmatched-glob"]]);
  const record = box.read(".opc/dist/build.json");
  box.git("switch", "--quiet", "--create", "next");
  box.write("api/a.js", "1;\n");
  expect([warnings(), box.read(".opc/dist/build.json")]).toEqual([[], record]);
  box.commit();
  expect(box.json(["gate", "api"])).toMatchObject({
    verdict: "pass",
    notices: [expect.stringMatching(/Nothing was checked.*api/)],
  });
  expect(box.json(["gate", "api", "--base", "main"]).verdict).toBe("fail");
});

test("a gate's evidence goes when a gate inside it fails alone, unless that one only advises", () => {
  const box = project({
    ".opc/gates/inner.yaml": "checks: [{ run: test ! -e ../broken }]\n",
    ".opc/gates/outer.yaml": "checks: [{ gate: inner }]\n",
    ".opc/gates/advised.yaml": "checks: [{ gate: inner, severity: suggestion }]\n",
  });
  box.must("gate", "outer");
  box.must("gate", "advised");
  box.write("../broken", "");
  box.opc(["gate", "inner"]);
  expect(box.exec("sh", ["-c", "ls .opc/runs/.evidence/*"]).stdout).toBe("advised.json\n");
});
