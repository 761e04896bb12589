import { expect, test } from "vitest";
import { folder, project } from "#support/project.ts";

test("list shows the library outside a project", () => {
  const { stdout } = folder({}, { git: false }).must("list");

  expect(stdout).toMatch(/^flows\n[\s\S]*^ {2}build-verify +library +Builds [\s\S]*^roles\n[\s\S]*^policies\n/m);
});

test("list shows each name once, from the nearest of the project, a pack and the library", () => {
  const role = (description) => `description: ${description}\ninstructions: Look.\n`;
  const box = project({
    ".opc/opc.yaml": "version: 1\npacks: [./team]\n",
    ".opc/roles/backend.yaml": role('"Ours \\e[31m"'),
    "team/roles/backend.yaml": role("Theirs"),
    "team/roles/security.yaml": role("Theirs"),
  });

  const { items } = box.json(["list", "roles"]);
  const origins = (name) => items.filter((item) => item.name === name).map(({ origin }) => origin);

  expect(["backend", "security", "pm"].map(origins)).toEqual([["project"], ["pack"], ["library"]]);
  expect(box.must("list", "role").stdout).not.toContain("\x1b");
});

test("list says how to add an extension, which needs no `use`", () => {
  expect(project().must("list", "extensions").stdout).toContain("Add one as .opc/extensions/NAME.yaml");
});

test("an ejected item of each kind has its modeline and builds, and is never overwritten", () => {
  const box = project({ ".opc/opc.yaml": "version: 1\nvars: { test: make test }\n" });
  const items = {
    flow: "review",
    role: "backend",
    gate: "verify",
    policy: "green",
    runbook: "release",
    extension: "lessons",
  };

  for (const [kind, name] of Object.entries(items)) {
    const { file } = box.json(["eject", kind, name]);
    expect(box.read(file)).toMatch(`# yaml-language-server: $schema=../dist/schemas/${kind}.schema.json\n`);
  }
  box.write(".opc/roles/backend.yaml", "description: Ours.\ninstructions: Mind the ledger.\n");

  expect(box.json(["eject", "role", "backend"])).toMatchObject({ exit: 1, error: { code: "exists" } });
  box.must("build");
  expect(box.read(".opc/dist/workflows/review.js")).toContain("Mind the ledger.");
});
