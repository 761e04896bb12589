import { describe, expect, test } from "vitest";
import { approveCodexHooks, useCodex } from "#support/hosts.ts";
import { project } from "#support/project.ts";
import { agentsFor, callOnce, FINE, projectOn, useCursor } from "./calls.ts";

test("the first host that is installed and signed in runs", async () => {
  const { sandbox, model } = await projectOn("claude", [], { signedIn: false });
  useCodex(sandbox, model);
  expect((await agentsFor(sandbox)).host).toBe("codex");
});

test("without an agent CLI, each host's hint is named", async () => {
  await expect(agentsFor(project())).rejects.toThrow(
    /npm install -g @anthropic-ai.*Cursor.*@openai\/codex.*--scenario/s,
  );
});

describe("via", () => {
  test("another vendor answers before the run's own host", async () => {
    const { sandbox, model } = await projectOn("claude", [FINE]);
    useCodex(sandbox, model);
    const { call } = await callOnce(sandbox, "claude", { via: ["claude", "cursor", "codex"] });
    expect(call.host).toBe("codex");
    expect(model.requests.map(({ host }) => host)).toEqual(["codex"]);
  });

  test("falls back past a missing host and a refused key, and says so", async () => {
    const { sandbox } = await projectOn("claude", [FINE]);
    useCursor(sandbox, { stderr: "Error: Authentication required." });
    const { answer, call } = await callOnce(sandbox, "claude", { via: ["codex", "cursor"] });

    expect(answer).toHaveProperty("reply");
    expect(call.notices).toEqual([
      expect.stringMatching(/Claude Code answered.*Codex is not installed.*Cursor is not signed in/),
    ]);
  });
});

describe("in a project with policies", () => {
  const HOOKS = { hooks: { PreToolUse: [{ hooks: [{ type: "command", command: "sh .codex/opc/guard.sh" }] }] } };

  test("Codex is refused until it has approved the hooks", async () => {
    const { sandbox } = await projectOn("codex", [FINE]);
    sandbox.write(".codex/hooks.json", HOOKS);
    await expect(agentsFor(sandbox, "codex", { guarded: true })).rejects.toThrow("under /hooks");

    await approveCodexHooks(sandbox);
    expect((await callOnce(sandbox, "codex", {}, { guarded: true })).call.notices).toBeUndefined();
  });

  test("Codex is refused in a folder that it does not trust", async () => {
    const { sandbox } = await projectOn("codex", [FINE], { trusted: false });
    sandbox.write(".codex/hooks.json", HOOKS);
    await expect(agentsFor(sandbox, "codex", { guarded: true })).rejects.toThrow("trust the folder");
  });

  test("hooks that are not installed are reported once", async () => {
    const { sandbox } = await projectOn("claude", [FINE]);
    const { call } = await agentsFor(sandbox, "claude", { guarded: true });
    expect((await call()).call.notices).toEqual([expect.stringContaining("opc install claude")]);
    expect((await call()).call.notices).toBeUndefined();
  });
});
