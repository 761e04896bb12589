import { expect, test } from "vitest";
import { filesOf, folder, project } from "#support/project.ts";

const FLOW = "inputs: { task: string }\nsteps:\n  - agent: coder\n    prompt: Do it.\n";
const STACK_TRACE = /^\s+at .+:\d+/m;

test.each([
  ["broken YAML", "steps: [\n", /ship\.yaml:\d+:\d+ error \[yaml-syntax\][\s\S]*hint: /],
  ["an empty file", "", /ship\.yaml:1:1 error .*empty[\s\S]*hint: /],
  ["a misspelt key", FLOW.replace("prompt", "promt"), /ship\.yaml:4:5 error [\s\S]*Did you mean "prompt"/],
  ["a misspelt role", FLOW.replace("coder", "codr"), /ship\.yaml:3:12 error [\s\S]*Did you mean "coder"/],
])("%s is named with its hint by each command, which changes no file", (_, text, message) => {
  const box = project({ ".opc/flows/ship.yaml": text });
  const before = filesOf(box);

  for (const args of [["build"], ["install"], ["test"], ["run", "ship", "x"]]) {
    const { exit, stdout, stderr } = box.opc(args);
    expect(exit).toBe(2);
    expect(stdout + stderr).toMatch(message);
    expect(stdout + stderr).not.toMatch(STACK_TRACE);
  }
  expect(filesOf(box)).toEqual(before);
});

test("a missing input and a missing agent CLI each leave no run", () => {
  const box = project({ ".opc/flows/ship.yaml": FLOW });
  box.must("build");
  const before = filesOf(box);

  expect(box.opc(["run", "ship"])).toMatchObject({ exit: 2, stderr: expect.stringContaining("-i task=") });
  // The machine that runs the tests may have a real one.
  box.write("../bin/git", `#!/bin/sh\nPATH='${box.env.PATH.split(":").slice(1).join(":")}' exec git "$@"\n`, 0o755);
  const { exit, stderr } = box.opc(["run", "ship", "x"], { env: { PATH: box.path("../bin") } });
  expect(exit).toBe(1);
  expect(stderr).toMatch(/no `claude` on the PATH[\s\S]*--scenario/);
  expect(filesOf(box)).toEqual(before);
});

test.each(["check", "build", "test", "install", "doctor", "status", "ci"])(
  "%s without .opc/ points to init",
  (name) => {
    const box = folder({}, { git: false });

    expect(box.json([name])).toEqual({
      exit: 2,
      error: { code: "no-project", message: expect.stringMatching(/opc init/) },
    });
    expect(filesOf(box)).toEqual({});
  },
);

test("a file where a folder must go is named, and is not taken for a bug", () => {
  const { exit, error } = folder({ ".opc": "" }, { git: false }).json(["init"]);

  expect(exit).toBe(1);
  expect(error).toEqual({ code: "file-system", message: expect.stringMatching(/\.opc: a file is in the way/) });
});

test.each([
  [["biuld"], "Did you mean build?"],
  [["help", "biuld"], "Did you mean build?"],
  [["build", "--chek"], "Did you mean --check?"],
  [["install", "cluade"], 'Did you mean "claude"?'],
  [["doctor", "gitub"], 'Did you mean "github"?'],
  [["list", "rols"], 'Did you mean "role'],
  [["eject", "flow", "revew"], 'Did you mean "review"?'],
  [["eject", "flow", "verify"], "That is the name of a gate."],
])("opc %j gets a suggestion", (args, suggestion) => {
  expect(project({}, { git: false }).opc(args)).toEqual({
    exit: 2,
    stdout: "",
    stderr: expect.stringContaining(suggestion),
  });
});
