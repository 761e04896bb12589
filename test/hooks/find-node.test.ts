/** Hooks that a desktop app starts, with no Node on their PATH. */
import { mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { render } from "#compiler/emit/templates.ts";
import { project } from "#support/project.ts";
import { installedOnce } from "./installed-once.ts";

const installed = installedOnce({
  ".opc/opc.yaml": "version: 1\nuse: { policies: [safety] }\n",
  ".opc/policies/team.yaml": "rules:\n  - { id: finish, event: stop, require: green }\n",
  ".opc/gates/green.yaml": "checks:\n  - run: 'true'\n",
  ".opc/flows/ship.yaml": "steps:\n  - { agent: reader, prompt: Go }\n",
});

/** A program that says its version, and can run nothing. */
function fakeNode(box, folder, version) {
  box.write(`../${folder}/node`, `#!/bin/sh\n[ "$1" = --version ] && echo v${version}\n`, 0o755);
}

function found(box, env = {}) {
  const script = `set -eu\n${render("find-node.sh", {})}\nopc_find_node || exit 0\nnode --version`;
  return box.exec("sh", ["-c", script], { env }).stdout.trim();
}

test.each([
  ".nvm/versions/node/vVERSION/bin",
  ".local/share/fnm/node-versions/vVERSION/installation/bin",
  "Library/Application Support/fnm/node-versions/vVERSION/installation/bin",
  ".volta/tools/image/node/VERSION/bin",
  ".asdf/installs/nodejs/VERSION/bin",
  ".local/share/mise/installs/node/VERSION/bin",
])("a Node that is new enough is found in %s", (folder) => {
  const box = project({}, { git: false });
  for (const old of ["18.20.0", "20.2.0", "20.18.3", "8.17.0"]) fakeNode(box, folder.replace("VERSION", old), old);
  expect(found(box)).toBe("");
  fakeNode(box, folder.replace("VERSION", "22.1.0"), "22.1.0");
  expect(found(box)).toBe("v22.1.0");
});

test.each([
  ["v24\r\n", "v24.3.0"],
  ["18\n", "v20.19.0"],
  ["lts/*\n", "v20.19.0"],
])("with %j in .nvmrc it is %s", (pinned, expected) => {
  const box = project({ ".nvmrc": pinned }, { git: false });
  for (const version of ["18.1.0", "20.19.0", "24.3.0"]) fakeNode(box, `moved/versions/node/v${version}/bin`, version);
  expect(found(box, { NVM_DIR: box.path("../moved") })).toBe(expected);
});

function withOnlyNvm() {
  const p = installed();
  const env = p.withoutNode();
  symlinkSync(p.exec("sh", ["-c", "command -v git"]).stdout.trim(), `${env.PATH}/git`);
  const bin = p.path(`../.nvm/versions/node/${process.version}/bin`);
  mkdirSync(bin, { recursive: true });
  symlinkSync(process.execPath, `${bin}/node`);
  return { p, env };
}

test.each([
  ["git's own hook", {}, (p) => p.read(".git/hooks/pre-commit")],
  [
    "Lefthook's command",
    { "lefthook.yml": "" },
    (p) => parse(p.read("lefthook-opc.yml"))["pre-commit"].commands.opc.run,
  ],
])("%s uses it", (_, files, scriptOf) => {
  const { p, env } = withOnlyNvm();
  p.writeAll({ ...files, ".opc/policies/git.yaml": { rules: [{ id: "c", command: "git commit", require: "green" }] } });
  p.must("build");
  p.must("install", "git");
  expect(p.exec("sh", ["-ec", scriptOf(p)], { env }).stdout).toContain('The gate "green" has not passed');
});

test("the guard, the stop hook and the bridge use it, also when the Node on PATH is too old", () => {
  const { p, env } = withOnlyNvm();
  expect(p.tryShell("claude", "echo $HOME", { env }).answer).toBe("none");
  fakeNode(p, "only-sh", "12.22.9");
  expect(p.tryShell("cursor", "git push -f", { env }).text).toContain("no-force-push");

  p.write("notes.txt", "changed\n");
  expect(p.tryStop("claude", 0, { env }).answer).toBe("hold");

  const launch = { cwd: p.root, permission_mode: "plan", tool_name: "Workflow", tool_input: { name: "opc-ship" } };
  const { stdout } = p.exec("sh", [p.path(".claude/opc/bridge.sh")], { env, input: JSON.stringify(launch) });
  expect(stdout).toContain("plan mode");
});
