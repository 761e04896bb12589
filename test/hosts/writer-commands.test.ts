/** What the real, headless Claude Code lets an agent run when the project does not set `shell`. */
import { expect, test } from "vitest";
import { readDenials } from "#hooks/denials.ts";
import { useClaude } from "#support/hosts.ts";
import { mockModel } from "#support/mock-model.ts";
import { project } from "#support/project.ts";
import { callOnce, FINE } from "./calls.ts";

const FILES = {
  ".opc/policies/team.yaml": "rules:\n  - { id: no-touch, command: touch, args: denied.txt, action: deny }\n",
  "package.json": { name: "app", version: "1.0.0", scripts: { build: "touch built.txt" } },
  "x.js": 'require("fs").writeFileSync("ran.txt", "");\n',
  "own.sh": "touch own.txt\n",
};
const ORDINARY = ["npm install --offline", "npm run build", "node x.js", "mv notes.txt moved.txt"];
const MADE = ["package-lock.json", "built.txt", "ran.txt", "moved.txt"];

async function work(commands, { prepare = (_box) => {}, access = "write" } = {}) {
  const box = project(FILES);
  box.git("init", "--quiet", "--bare", "../remote.git");
  box.git("remote", "add", "origin", box.path("../remote.git"));
  prepare(box);
  const model = await mockModel([...commands.map((shell) => ({ shell })), FINE]);
  useClaude(box, model);
  box.env.npm_config_update_notifier = "false";
  const { call } = await callOnce(box, "claude", { access }, { shell: undefined, guarded: true });
  const made = [...MADE, "own.txt", "denied.txt"].filter((name) => box.exists(name));
  return { box, made, notices: call.notices.join("\n"), prompt: model.requests[0].prompt };
}

const install = (box) => box.must("install", "claude");
const withSetting = (setting) => (box) => {
  install(box);
  box.write(".claude/settings.json", { ...JSON.parse(box.read(".claude/settings.json")), ...setting });
};

test("under the hooks, a writer may run whatever the policies allow, but for a push", async () => {
  const commands = [...ORDINARY, "sh own.sh", "touch denied.txt", "git push origin main"];
  const { box, made, prompt } = await work(commands, { prepare: install });

  expect(made).toEqual([...MADE, "own.txt"]);
  expect(box.git("ls-remote", "origin")).toBe("");
  expect(readDenials(box.root)).toMatchObject([{ rule: "no-touch" }]);
  expect(prompt).toMatch(/any command that this project's policies allow\. You may not run `git push`/);
});

test("the guard binds it even when a mistake in the settings has switched their hooks off", async () => {
  const { made } = await work(["sh own.sh", "touch denied.txt"], { prepare: withSetting({ model: 5 }) });
  expect(made).toEqual(["own.txt"]);
});

test("without the hooks, a writer has the everyday commands only", async () => {
  const prepare = (box) => box.write("../kept.txt", "");
  const { box, made, prompt, notices } = await work([...ORDINARY, "sh own.sh", "rm ../kept.txt"], { prepare });
  expect(box.exists("../kept.txt")).toBe(true);
  expect(made).toEqual(MADE);
  expect(prompt).toMatch(/only read, and these: `npm`/);
  expect(notices).toMatch(/not installed.*`sh own.sh`/s);
});

test("the same when all hooks are switched off, and the run says so", async () => {
  const { made, notices } = await work(["node x.js", "sh own.sh"], { prepare: withSetting({ disableAllHooks: true }) });
  expect(made).toEqual(["ran.txt"]);
  expect(notices).toContain('Take "disableAllHooks" out');
});

test("a reader gains nothing", async () => {
  const { made, prompt } = await work(["node x.js"], { prepare: install, access: "read" });
  expect(made).toEqual([]);
  expect(prompt).toContain("You may run commands that only read.");
});
