import { chmodSync, lstatSync, mkdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { HOST_IDS } from "#protocol/hosts.ts";
import { builtProject, filesOf } from "#support/project.ts";

const FILES = { ".opc/flows/ship.yaml": "steps:\n  - agent: coder\n    prompt: Do it.\n" };
const THEIR_HOOK = { matcher: "Bash", hooks: [{ type: "command", command: "./mine.sh" }] };
const SETTINGS = ".claude/settings.json";
const AGENT = ".claude/agents/opc-coder.md";

function projectWith(files = {}) {
  const box = builtProject(FILES, { git: false });
  box.writeAll(files);
  return box;
}

test("install adds to what is there, is safe to repeat, and uninstall gives back every byte", () => {
  const theirs = JSON.stringify({ model: "opus", hooks: { PreToolUse: [THEIR_HOOK] } }, null, "\t");
  const box = projectWith({
    [SETTINGS]: `\uFEFF${theirs.replaceAll("\n", "\r\n")}`,
    ".claude/agents/mine.md": "Mine.\n",
    ".cursor/hooks.json": '{\n  // Ours\n  "version": 1\n}\n',
  });
  const before = filesOf(box);

  expect(box.must("install").stdout).toMatch(/What is left for you[\s\S]*approve opc's hooks under \/hooks/);

  const text = box.read(SETTINGS);
  expect(JSON.parse(text.slice(1)).hooks.PreToolUse[0]).toEqual(THEIR_HOOK);
  expect(text).toContain(".claude/opc/guard.sh");
  expect(text).not.toMatch(/[^\r]\n|\n /);
  const installed = filesOf(box);
  expect(box.json(["install"]).targets.flatMap(({ changes }) => changes)).toEqual([]);
  expect(filesOf(box)).toEqual(installed);

  box.must("uninstall");
  expect(filesOf(box)).toEqual(before);
  expect(box.must("uninstall").stdout).toBe("Nothing of opc's is installed here.\n");
});

test.each([true, false])("with vendor: %s, every host is installed and given back byte for byte", (vendor) => {
  const box = builtProject({ ...FILES, ".opc/opc.yaml": { version: 1, hosts: HOST_IDS, vendor } }, { git: false });
  box.writeAll({
    ".gemini/settings.json": '{\n  // Ours\n  "ui": { "theme": "ANSI" }\n}',
    ".github/workflows/ci.yml": "on: push\n",
    ".opencode/.gitignore": "node_modules\npackage.json",
  });
  const before = filesOf(box);

  expect(box.json(["install"]).targets.map(({ target }) => target)).toEqual(HOST_IDS);
  expect(box.read(".gemini/settings.json")).toMatch(/Ours[\s\S]*BeforeTool/);
  expect(box.json(["install"]).targets.flatMap(({ changes }) => changes)).toEqual([]);

  box.must("uninstall");
  expect(filesOf(box)).toEqual(before);
});

test.each(["install", "uninstall"])(
  "%s --dry-run changes nothing, and lists what the real one then does",
  (command) => {
    const box = projectWith();
    if (command === "uninstall") box.must("install");
    const before = filesOf(box);

    const { targets } = box.json([command, "codex", "--dry-run"]);

    expect(filesOf(box)).toEqual(before);
    expect(targets[0].changes.map(({ path }) => path)).toContain(".codex/hooks.json");
    expect(box.json([command, "codex"]).targets).toEqual(targets);
  },
);

test("scripts go in before the settings that name them, and come out after", () => {
  const box = projectWith();

  expect(box.json(["install", "claude"]).targets[0].changes.at(-1).path).toBe(SETTINGS);
  expect(box.json(["uninstall", "claude"]).targets[0].changes[0].path).toBe(SETTINGS);
});

test("a symlinked settings file stays a link, and keeps its mode", () => {
  const box = projectWith({ "dotfiles/claude.json": "{}\n" });
  chmodSync(box.path("dotfiles/claude.json"), 0o600);
  mkdirSync(box.path(".claude"));
  symlinkSync("../dotfiles/claude.json", box.path(SETTINGS));

  box.must("install", "claude");
  expect(box.read("dotfiles/claude.json")).toContain("guard.sh");
  box.must("uninstall");

  expect(lstatSync(box.path(SETTINGS)).isSymbolicLink()).toBe(true);
  expect(statSync(box.path(SETTINGS)).mode & 0o777).toBe(0o600);
  expect(box.read(SETTINGS)).toBe("{}\n");
});

test("what the person adds after an install survives the uninstall", () => {
  const box = projectWith();
  box.must("install", "claude");
  const settings = JSON.parse(box.read(SETTINGS));
  settings.hooks.PreToolUse.push(THEIR_HOOK);
  box.writeAll({ [SETTINGS]: { ...settings, model: "opus" }, ".claude/agents/mine.md": "Mine.\n" });

  box.must("uninstall");

  expect(JSON.parse(box.read(SETTINGS))).toEqual({ hooks: { PreToolUse: [THEIR_HOOK] }, model: "opus" });
  expect(box.exists(".claude/agents/mine.md")).toBe(true);
});

test.each([
  [SETTINGS, '{\n  "hooks": {\n', "is not valid JSON at line"],
  [SETTINGS, "[]", "does not hold a JSON object"],
  [SETTINGS, '{ "hooks": { "Stop": {} } }', "a list for each event"],
  [SETTINGS, Buffer.from("\uFEFF{}", "utf16le"), "is not saved as UTF-8"],
  [`${SETTINGS}/inside`, "", "is a folder"],
  [".claude/opc/installed", "<<<<<<< HEAD", "is damaged"],
  [".claude/opc/installed", '{ "format": 1, "files": { "../x": "" }, "folders": [] }', "is damaged"],
  [".claude/opc/installed", '{ "format": 2 }', "written by a newer opc"],
])("unusable %s (%#) is reported and left alone, and other hosts go on", (path, content, problem) => {
  const box = projectWith({ [path]: content });
  const ofClaude = () => Object.entries(filesOf(box)).filter(([name]) => name.startsWith(".claude"));
  const before = ofClaude();

  const { exit, targets } = box.json(["install", "claude", "codex"]);

  expect(exit).toBe(1);
  expect(targets.map(({ problems }) => problems)).toEqual([[expect.stringContaining(problem)], []]);
  expect(ofClaude()).toEqual(before);
  expect(box.exists(".codex/hooks.json")).toBe(true);
});

test("a generated file that the person edited is reported, and neither overwritten nor removed", () => {
  const box = projectWith();
  box.must("install", "claude");
  box.write(AGENT, "My own words.\n");
  const problem = expect.stringContaining(`${AGENT} was edited after opc wrote it`);

  expect(box.opc(["build"]).stderr).toEqual(problem);
  expect(box.opc(["install", "claude"])).toMatchObject({ exit: 1, stdout: problem });
  expect(box.opc(["uninstall"]).stdout).toEqual(problem);
  expect(box.read(AGENT)).toBe("My own words.\n");
  expect(box.opc(["install", "claude"]).stdout).toContain(`${AGENT} is not opc's`);
});

test("uninstall needs no sources, and takes out only the host that is named", () => {
  const box = projectWith();
  box.must("install");
  rmSync(box.path(".opc"), { recursive: true });

  box.must("uninstall", "cursor");

  expect([".claude", ".cursor", ".codex"].map((name) => box.exists(name))).toEqual([true, false, true]);
});

test("a host that is not built for is refused with the way to add it", () => {
  const box = builtProject({ ".opc/opc.yaml": "version: 1\nhosts: [claude]\n" }, { git: false });

  expect(box.opc(["install", "codex"])).toMatchObject({
    exit: 2,
    stderr: expect.stringContaining("Add codex to `hosts`"),
  });
});

// Never regenerate this file: it stands for installs that people already have. A new format gets one of its own.
const STORED = JSON.parse(readFileSync(new URL("stored/format-1.json", import.meta.url), "utf8"));

test.each([
  ["as it is", false],
  ["after an upgrade", true],
])("a stored install of format 1 is uninstalled %s", (_, upgrade) => {
  const original = filesOf(projectWith(STORED.before));
  const box = projectWith(STORED.installed);
  if (upgrade) {
    box.must("build");
    expect(box.exists(".cursor/agents/opc-retired.md")).toBe(false);
    const fresh = projectWith();
    fresh.must("install", "cursor");
    expect(box.read(".cursor/opc/guard.sh")).toBe(fresh.read(".cursor/opc/guard.sh"));
    expect(JSON.parse(box.read(".cursor/hooks.json"))).toEqual(JSON.parse(fresh.read(".cursor/hooks.json")));
  }

  box.must("uninstall");

  expect(filesOf(box)).toEqual(original);
});
