import { expect, test } from "vitest";
import { readScenario } from "#hosts/scripted/scenario.ts";
import { filesOf, project } from "#support/project.ts";
import { readPage } from "../../end-to-end/docs/pages.ts";
import { follow } from "../../end-to-end/docs/transcript.ts";

const FLOW = `
  steps:
    - id: build
      agent: coder
      prompt: Do it.
    - id: tests
      run: touch ran
      on:
        fail: { goto: build, max: 1, exhausted: abort }
`;
const ONE_RETRY = "flow: ship\nanswers:\n  tests: [{ code: 1, stdout: 3 failing }, { code: 0 }]\n";

function withScenarios(scenarios) {
  const files = Object.entries(scenarios).map(([name, text]) => [`.opc/tests/${name}`, text]);
  return project({ ".opc/flows/ship.yaml": FLOW, ...Object.fromEntries(files) }, { git: false });
}

test("plays scenarios without touching a file, and lists the routes that none took", () => {
  const box = withScenarios({ "retry.yaml": `${ONE_RETRY}expect:\n  prompts: { build: 3 failing }\n` });
  const before = filesOf(box);

  expect(box.must("test").stdout).toBe(
    "pass  retry\n\nScenarios took 1 of 2 routes. None took:\n  ship  tests  fail.exhausted -> abort\n\n1 passed.\n",
  );
  expect(filesOf(box)).toEqual(before);

  box.write(
    ".opc/tests/more/gives-up.yml",
    "flow: ship\nanswers: { tests: { code: 1 } }\nexpect: { status: failed }\n",
  );
  expect(box.json(["test"])).toMatchObject({ passed: 2, failed: 0, routes: { total: 2, untaken: [] } });
});

test("a failure shows expected against actual, at its line", () => {
  const box = withScenarios({ "retry.yaml": `${ONE_RETRY}expect:\n  path: [build, tests]\n  calls: { build: 1 }\n` });

  const { exit, stdout } = box.opc(["test", "retry"]);

  expect(exit).toBe(1);
  expect(stdout).toBe(`FAIL  retry
      .opc/tests/retry.yaml:5:3 The run took another path.
        expected: ["build","tests"]
        actual:   ["build","tests","build","tests"]
      .opc/tests/retry.yaml:6:12 "build" was called another number of times.
        expected: 1
        actual:   2

1 failed, 0 passed.
`);
});

test("each faulty scenario fails with its cause, and the rest are still played", () => {
  const cases = {
    "broken.yaml": ["flow: [\n", /not valid YAML/],
    "empty.yaml": ["", /is empty/],
    "misfit.yaml": ["flow: ship\nanswers: { tests: { code: one } }\n", /answer at "tests" does not fit/],
    "misspelt-address.yaml": ["flow: ship\nanswers: { test: {} }\n", /never asked\. Did you mean "tests"/],
    "misspelt-flow.yaml": ["flow: shpi\n", /Did you mean "ship"/],
    "misspelt-key.yaml": ["flow: ship\nexpect: { staus: failed }\n", /Did you mean "status"/],
    "no-flow.yaml": ["answers: {}\n", /Add `flow: NAME`/],
    "not-done.yaml": ["flow: ship\nanswers: { build: { blocked: No access } }\n", /waits at "build"/],
    "prompt.yaml": ["flow: ship\nexpect: { prompts: { build: Undo it } }\n", /No prompt at "build"/],
  };
  const texts = Object.fromEntries(Object.entries(cases).map(([name, [text]]) => [name, text]));

  const { exit, scenarios } = withScenarios({ ...texts, "sound.yaml": ONE_RETRY }).json(["test"]);

  expect(exit).toBe(1);
  expect(scenarios.map(({ failures }) => failures.map(({ message }) => message))).toEqual([
    ...Object.values(cases).map(([, message]) => [expect.stringMatching(message)]),
    [],
  ]);
});

test("no calls can be expected only of steps that exist, and of all that is inside them", () => {
  const expecting = (calls, answer = "approve") => ({
    flow: "outer",
    answers: { sure: answer },
    expect: { status: answer === "approve" ? "done" : "waiting", calls },
  });
  const box = withScenarios({
    "a.yaml": expecting({ release: 0 }),
    "b.yaml": expecting({ "release/test": 0 }),
    "c.yaml": expecting({ release: 0, "release/tests": 0, "release/build/strategist": 0 }, "reject"),
  });
  box.write(".opc/flows/outer.yaml", "steps:\n  - { id: sure, ask: Sure? }\n  - { id: release, flow: ship }\n");

  expect(box.json(["test"]).scenarios.map(({ failures }) => failures)).toMatchObject([
    [{ expected: 0, actual: 2 }],
    [{ message: expect.stringMatching(/no step "test".*Did you mean "tests"/) }],
    [],
  ]);
});

test("says what to do with no scenario, and with a mistyped name", () => {
  expect(withScenarios({}).must("test").stdout).toContain("There is no scenario in .opc/tests/. Add");
  expect(withScenarios({ "retry.yaml": ONE_RETRY }).opc(["test", "rerty"])).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining('Did you mean "retry"?'),
  });
});

test("the page on scenarios shows what opc prints", () => {
  expect(follow(readPage("docs/scenarios.md"), project())).toBe(2);
});

test.each(["\r\n", "\r"])("a scenario for a real run reads the same with %j and a byte order mark", async (eol) => {
  const box = withScenarios({ "a.yaml": ONE_RETRY, "b.yaml": `\uFEFF${ONE_RETRY.replaceAll("\n", eol)}` });

  expect(await readScenario(box.path(".opc/tests/b.yaml"))).toEqual(await readScenario(box.path(".opc/tests/a.yaml")));
});

test("a scenario's write outside the project is refused, with none of its files written", () => {
  const box = withScenarios({ "a.yaml": "answers:\n  build: { write: { in.txt: a, ../out.txt: b } }\n" });

  const { exit, stdout, stderr } = box.opc(["run", "ship", "--scenario", ".opc/tests/a.yaml"]);

  expect(exit).not.toBe(0);
  expect(stdout + stderr).toContain("outside the project");
  expect([box.exists("in.txt"), box.exists("../out.txt")]).toEqual([false, false]);
});
