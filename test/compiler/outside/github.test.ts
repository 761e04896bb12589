import { expect, test } from "vitest";
import { builtProject, filesOf, folder } from "#support/project.ts";
import { OPC } from "#support/sandbox.ts";
import { hashText } from "#system/build-record.ts";
import { runWorkflow } from "./runner.ts";
import { TEAM, within } from "./team.ts";

const WORKFLOW = ".github/workflows/opc.yml";
const GATES = "Run the required gates afresh";

const settings = (vars) => JSON.stringify({ version: 1, hosts: ["claude"], use: { policies: ["green"] }, vars });
// The set-up stands in for `npm ci` in a project that has opc as a dev dependency.
const VARS = {
  test: "cat status.txt && grep -qx good status.txt",
  setup: `mkdir -p node_modules/.bin && ln -s '${OPC}' node_modules/.bin/opc`,
};
const FILES = { ...TEAM, ".opc/opc.yaml": settings(VARS), ".gitignore": "node_modules\n" };

/** The workflow is on main, and the branch `work` is checked out. */
function pullRequest() {
  const box = builtProject(FILES);
  box.must("install", "github");
  box.commit();
  box.git("switch", "--quiet", "--create", "work");
  return box;
}

test("a sound pull request passes, and is not blamed for what main gained meanwhile", () => {
  const box = pullRequest();
  box.write("notes.txt", "better\n");
  box.commit();
  box.git("switch", "--quiet", "main");
  box.write("old.js", "// TODO: finish\n");
  box.commit();

  const last = runWorkflow(box, "work");

  expect(last).toMatchObject({ step: GATES, exit: 0, stdout: expect.stringMatching(/pass +gate verify/) });
  expect(last.stdout).not.toContain("old.js");
});

test("a waiver and evidence that are committed pass nothing, and findings become annotations", () => {
  const box = pullRequest();
  box.writeAll({ "status.txt": "::notice::All is well\n", "a,b.js": "const a = 1;\n// TODO: finish\n" });
  box.must("gate", "verify", "--waive", "Trust me");
  box.git("add", "--force", ".opc/runs/.evidence");
  box.commit();
  expect(box.git("ls-files", ".opc/runs")).toContain("verify.json");

  const { stdout, ...last } = runWorkflow(box, "work");

  expect(last).toMatchObject({ step: GATES, exit: 1 });
  const obeyed = stdout
    .replace(/^::stop-commands::(.+)\n[\s\S]*^::\1::\n/m, "")
    .trimEnd()
    .split("\n");
  expect(obeyed).toEqual([
    expect.stringMatching(/^::error title=opc verify\/tests::.*%0A::notice::All is well/),
    expect.stringMatching(/^::warning file=a%2Cb\.js,line=2,title=opc verify\/stubs::/),
  ]);
});

test("a build that was altered along with its record passes neither the workflow nor `opc ci` alone", () => {
  const box = pullRequest();
  const record = JSON.parse(box.read(".opc/dist/build.json"));
  const manifest = JSON.stringify({ ...JSON.parse(box.read(".opc/dist/manifest.json")), rules: [] });
  record.outputs["manifest.json"] = hashText(manifest);
  box.writeAll({ ".opc/dist/manifest.json": manifest, ".opc/dist/build.json": record, "status.txt": "bad\n" });
  box.commit();

  expect(runWorkflow(box, "work")).toMatchObject({ step: "Check that the build is current", exit: 1 });
  expect(box.json(["ci", "--base", "main"])).toMatchObject({ exit: 1, gates: [{ gate: "verify", verdict: "fail" }] });
});

test("without --base, a stray file does not hide the branch's commits, and a missing default branch is refused", () => {
  const box = pullRequest();
  box.write("a.js", "// TODO: finish\n");
  box.commit();
  box.write("install.log", "Done.\n");
  expect(box.json(["ci"])).toMatchObject({ exit: 1, gates: [{ findings: [{ location: "a.js:1" }] }] });

  box.git("branch", "--delete", "--force", "main");
  expect(box.json(["ci"])).toMatchObject({ exit: 2, error: { code: "unknown-base" } });
});

test("a change to the rules is pointed out, even one that leaves no gate", () => {
  const box = pullRequest();
  box.writeAll({
    ".opc/opc.yaml": "version: 1\n",
    ".opc/policies/team.yaml": "rules:\n  - { id: a, command: a, action: warn, reason: No. }\n",
  });

  const { stdout } = box.opc(["ci", "--base", "main"], { env: { GITHUB_ACTIONS: "true" } });

  expect(stdout).toContain("By the base's rules");
  expect(stdout.match(/^::warning file=[^,]+/gm)).toEqual([
    "::warning file=.opc/opc.yaml",
    "::warning file=.opc/policies/team.yaml",
  ]);
});

test("a gate with reviewers is blocked where no agent can be called, and install says so", () => {
  const box = builtProject({
    ".opc/gates/seen.yaml": "checks:\n  - review: reader\n",
    ".opc/policies/team.yaml": "rules:\n  - { id: seen, command: git push, require: seen }\n",
  });

  expect(box.must("install", "github").stdout).toMatch(/no opc to run yet[\s\S]*"seen" has reviewers/);
  expect(box.json(["ci"], { env: { OPC_TICKET: "inside-an-agent" } })).toMatchObject({
    exit: 1,
    gates: [{ verdict: "blocked" }],
  });

  box.commit();
  box.git("branch", "work");
  expect(runWorkflow(box, "work")).toMatchObject({ exit: 1, stdout: expect.stringContaining("vars.opc_package") });
});

test("a project in a folder gets its own workflow, with annotations from the top of the repository", () => {
  const box = folder(within("apps/web", FILES));
  box.opc(["install", "github"], { cwd: "apps/web" });
  box.commit();
  box.git("switch", "--quiet", "--create", "work");
  box.write("apps/web/a.js", "// TODO: finish\n");
  box.commit();

  expect(runWorkflow(box, "work", "opc-apps-web.yml")).toMatchObject({
    exit: 1,
    stdout: expect.stringContaining("::warning file=apps/web/a.js,line=1,"),
  });
});

test("actionlint accepts the workflow, whichever way it gets opc", ({ skip }) => {
  const box = builtProject(FILES);
  const lint = () => box.exec("actionlint", [], { env: { PATH: process.env.PATH } });
  box.must("install", "github");
  skip(lint().exit === null, "actionlint is not installed");
  expect(lint()).toMatchObject({ exit: 0, stdout: "" });

  box.write(".opc/opc.yaml", settings({ setup: 'echo "a: b"\nmake', opc_package: "./tools/opc flows.tgz" }));
  box.must("install", "github");
  expect(box.read(WORKFLOW)).toContain('PACKAGE: "./tools/opc flows.tgz"');
  expect(lint()).toMatchObject({ exit: 0, stdout: "" });
});

test("gets the package managers that the set-up needs and the runner lacks", () => {
  const setup = "pnpm install --frozen-lockfile && (cd api && uv sync --locked)";
  const box = builtProject({ ...FILES, ".opc/opc.yaml": settings({ ...VARS, setup }) });
  box.must("install", "github");

  expect(box.read(WORKFLOW)).toContain(`run: "corepack enable && pipx install uv && ${setup}"`);
});

test("uninstall removes the workflow, unless it was edited", () => {
  const box = builtProject(FILES);
  const before = filesOf(box);
  box.must("install", "github");
  box.must("uninstall");
  expect(filesOf(box)).toEqual(before);

  box.must("install", "github");
  const edited = `${box.read(WORKFLOW)}      - run: make docs\n`;
  box.write(WORKFLOW, edited);
  for (const command of ["install", "uninstall"]) expect(box.opc([command, "github"]).stdout).toContain("was edited");
  expect(box.read(WORKFLOW)).toBe(edited);
  expect(box.must("doctor", "github").stdout).toContain("edited since");
});
