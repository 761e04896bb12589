import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, project } from "#support/project.ts";
import { REPOSITORY } from "#support/sandbox.ts";

const FLOW = `
  steps:
    - { id: build, tags: [build], agent: coder }
    - { id: check, tags: [review], run: "true", on: { fail: abort } }`;
const FINDS = `echo '[{"severity":"warning","problem":"A raw colour"}]'`;
const check = (run, more = {}) => ({ attach: "review", checks: [{ run, format: "findings", ...more }] });
const context = (run, more = {}) => ({ attach: "build", context: { run, ...more } });

function withExtensions(extensions, files = {}) {
  const own = Object.entries(extensions).map(([name, content]) => [`.opc/extensions/${name}.yaml`, content]);
  return project({ ".opc/flows/ship.yaml": FLOW, "../none.yaml": "answers: {}", ...Object.fromEntries(own), ...files });
}

const run = (sandbox) => sandbox.json(["run", "ship", "--scenario", "../none.yaml"]);
const noticesOf = ({ notices }) => JSON.stringify(notices);

test("contexts of the project and its packs join the prompt in name order, past those that break", () => {
  const sandbox = withExtensions(
    {
      "a-hangs": context("echo Half; sleep 60", { timeout: "300ms" }),
      "b-crashes": context("echo Half; kill -9 $$"),
      "c-binary": context("printf 'Half\\000'"),
      "d-missing": context("./no-such-script"),
      "y-own": context('echo Own words; echo Kept > "$OPC_ARTIFACTS/brief.txt"'),
      replaced: context("echo New words"),
      unwanted: { attach: [] },
    },
    {
      ".opc/opc.yaml": "version: 1\npacks: [team]\n",
      "node_modules/team/extensions/e-pack.yaml": context("echo Pack words"),
      "node_modules/team/extensions/replaced.yaml": context("echo Old words"),
      "node_modules/team/extensions/unwanted.yaml": context("echo Unwanted words"),
    },
  );

  const started = sandbox.json(["start", "ship"]);
  expect(started.work[0].prompt.match(/Half|\w+ words/g)).toEqual(["Pack words", "New words", "Own words"]);
  expect(noticesOf(started).match(/[a-d]-\w+(?=\\" was passed over)/g)).toHaveLength(4);
  expect(sandbox.read(`.opc/runs/${started.run}/artifacts/brief.txt`)).toBe("Kept\n");
});

test("a check that hangs, crashes or prints rubbish neither hides nor adds a finding", () => {
  const outcome = run(
    withExtensions({
      "a-hangs": check("sleep 60", { timeout: "300ms" }),
      "b-crashes": check("echo Traceback >&2; exit 1"),
      "c-rubbish": check("echo '<html>'"),
      "d-misshapen": check(`echo '[{"severity":"fatal"}]'`),
      sound: check(FINDS),
    }),
  );

  expect(outcome).toMatchObject({ status: "failed", findings: [{ problem: "A raw colour" }] });
  expect(noticesOf(outcome).match(/was passed over/g)).toHaveLength(4);
});

test.each([
  ["context", context("exit 3"), "build"],
  ["check", check("echo '<html>'"), "check"],
])("a required %s that cannot run blocks its step", (_, extension, address) => {
  const outcome = run(withExtensions({ must: { ...extension, required: true } }));

  expect(outcome).toMatchObject({ exit: 3, waiting: [{ kind: "blocked", address }] });
});

test("a context that fails three times in a row switches its extension off, though its check works", () => {
  const flow = { steps: [{ each: [1, 2, 3, 4, 5], steps: [{ tags: "review", run: "true" }] }] };
  const failing = { ...check("echo []"), context: { run: "echo Tried >> ../tries; exit 1" } };
  const sandbox = withExtensions({ flaky: failing }, { ".opc/flows/ship.yaml": flow });

  const outcome = run(sandbox);
  expect(outcome.status).toBe("done");
  expect(noticesOf(outcome)).toContain("is off for this run");
  expect(sandbox.read("../tries")).toBe("Tried\n".repeat(3));
});

test("the example pack has a library flow fix a raw colour", () => {
  const example = folder();
  cpSync(join(REPOSITORY, "examples/team-pack"), example.root, { recursive: true });
  example.commit();

  expect(example.json(["test"])).toMatchObject({ passed: 1, failed: 0 });
  const outcome = example.json(["run", "build", "--scenario", ".opc/tests/demo.yaml"]);
  expect(outcome.status).toBe("done");
  expect(example.read("styles/delete.css")).toContain("var(--danger)");
  expect(readdirSync(example.path(`.opc/runs/${outcome.run}/artifacts`))).toEqual(["tokens.json"]);
});
