import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { approveCodexHooks, useClaude, useCodex } from "#support/hosts.ts";
import { mockModel } from "#support/mock-model.ts";
import { builtProject, filesOf } from "#support/project.ts";

const FILES = { ".opc/flows/ship.yaml": "steps:\n  - agent: coder\n    prompt: Do it.\n" };

/** The checks of the first target by name. Every failure must come with its cure. */
async function examine(box, ...names) {
  const { exit, stdout } = await box.startOpc(["doctor", ...names, "--json"]).done;
  const { project, targets } = JSON.parse(stdout);
  const checks = [...project, ...targets[0].checks];
  const failures = checks.filter(({ status }) => status === "fail");
  expect(failures.filter(({ cure }) => !cure)).toEqual([]);
  return {
    exit,
    failed: failures.map(({ name }) => name),
    ...Object.fromEntries(checks.map((one) => [one.name, one])),
  };
}

async function withClaude(options?) {
  const box = builtProject(FILES);
  useClaude(box, await mockModel([]), options);
  box.must("install", "claude");
  return box;
}

test("a sound install answers every sample, which leaves no trace, and a real call shows as fired", async () => {
  const box = await withClaude();
  const before = filesOf(box);

  expect(await examine(box, "claude")).toMatchObject({
    exit: 0,
    "signed in": { status: "ok" },
    "guard hook": { status: "ok", lastFired: null },
    "stop hook": { status: "ok" },
    "session-start hook": { status: "ok" },
    "workflow hook": { status: "ok" },
  });
  expect(filesOf(box)).toEqual(before);

  const call = { hook_event_name: "PreToolUse", cwd: box.root, tool_name: "Bash", tool_input: { command: "ls" } };
  box.exec("sh", [box.path(".claude/opc/guard.sh"), "claude"], { input: JSON.stringify(call) });
  expect((await examine(box, "claude"))["guard hook"].detail).toContain("last fired just now");
});

test("a lost program fails the hooks that need it, and the cure fixes them", async () => {
  const box = await withClaude();
  rmSync(box.path(".claude/opc/hook"));

  const report = await examine(box, "claude");

  expect(report.exit).toBe(1);
  expect(report.failed).toEqual(expect.arrayContaining(["up to date", "guard hook", "workflow hook"]));
  box.must("install", "claude");
  expect((await examine(box, "claude")).failed).toEqual([]);
});

test("broken sources, no sign-in and hooks that are switched off are all reported at once", async () => {
  const box = await withClaude({ signedIn: false });
  box.writeAll({ ".opc/flows/ship.yaml": "steps: [", ".claude/settings.local.json": { disableAllHooks: true } });

  expect((await examine(box, "claude")).failed).toEqual(["sources", "signed in", "approved"]);
});

test("Codex fails until it is installed, and then until its hooks are approved", async () => {
  const box = builtProject(FILES);
  useCodex(box, await mockModel([]));
  expect((await examine(box, "codex")).failed).toEqual(["installed"]);

  box.must("install", "codex");
  expect(await examine(box, "codex")).toMatchObject({
    failed: ["approved"],
    approved: { cure: expect.stringContaining("/hooks") },
  });

  await approveCodexHooks(box);
  expect((await examine(box, "codex")).failed).toEqual([]);
});

test("git's hooks fail once git no longer runs them", async () => {
  const box = builtProject(FILES);
  expect((await examine(box, "git")).failed).toEqual(["installed"]);
  box.must("install", "git");
  expect((await examine(box, "git")).failed).toEqual([]);

  box.git("config", "core.hooksPath", ".githooks");

  expect((await examine(box, "git")).failed).toEqual(["up to date"]);
});

test("an empty file in the place of a host's folder stops nothing, and a file with content is kept", async () => {
  const box = builtProject({ ...FILES, ".codex": "", ".cursor": "mine\n" });
  expect(box.json(["doctor"]).targets.map(({ target }) => target)).toEqual(["claude", "cursor", "codex"]);

  const { stdout, stderr } = box.opc(["install"]);

  expect(stdout + stderr).toContain(".cursor is a file");
  expect([".claude/settings.json", ".codex/hooks.json"].filter((file) => !box.exists(file))).toEqual([]);
  box.must("build");
  box.must("uninstall");
  expect(box.exists(".codex")).toBe(false);
  expect(box.read(".cursor")).toBe("mine\n");
});
