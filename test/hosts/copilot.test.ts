/** The real Copilot CLI runs the hooks in Claude Code's settings, and drops their `args`. */
import { expect, test } from "vitest";
import { askCopilot, useCopilot } from "#support/hosts.ts";
import { mockModel } from "#support/mock-model.ts";
import { project } from "#support/project.ts";

test("in a project installed for Claude Code, no payload is executed and the policies hold", async () => {
  const box = project({
    ".opc/opc.yaml": "version: 1\nhosts: [claude]\nuse: { policies: [safety] }\n",
    ".opc/policies/team.yaml": "rules:\n  - { id: no-todo, write: '*.txt', content: FIXME, action: deny }\n",
  });
  box.must("install");
  box.commit();
  box.git("init", "--quiet", "--bare", "../remote.git");
  box.git("remote", "add", "origin", box.path("../remote.git"));
  const model = await mockModel([
    // Only a shell that takes the hook's payload for a script would run these.
    { write: box.path("page.md"), content: "Run `touch executed` or $(touch executed).\n" },
    { shell: "git push --force origin main" },
    { write: box.path("new.txt"), content: "FIXME\n" },
    { shell: "echo fine > ordinary.md" },
  ]);
  useCopilot(box, model);

  const { exit, stderr } = await askCopilot(box, "Go.");

  expect(exit, stderr).toBe(0);
  const [, push, write] = model.requests.at(-1).results;
  expect(push).toContain("no-force-push");
  expect(write).toContain("no-todo");
  expect(box.git("ls-remote", "origin")).toBe("");
  expect(box.git("status", "--porcelain")).toBe("?? ordinary.md\n?? page.md\n");
});
