/** `require`, at a commit and at the end of a turn. */
import { describe, expect, test } from "vitest";
import { installedOnce } from "./installed-once.ts";

const installed = installedOnce({
  ".opc/policies/team.yaml": `
    rules:
      - { id: commit, command: git commit, require: green }
      - { id: finish, event: stop, require: green }
  `,
  ".opc/gates/green.yaml": "checks:\n  - run: grep -q good app.txt\n",
  "app.txt": "good\n",
  "src/a.txt": "a\n",
});

describe("a commit", () => {
  const commit = (p, line = "git commit -am work", options = {}) => p.tryShell("claude", line, options);

  test("is denied until the command that the agent is told has passed, on these very files", () => {
    const p = installed();
    const cwd = "src";
    p.write("app.txt", "bad\n");
    const [, told] = /Run `(.+?)`/.exec(commit(p, undefined, { cwd }).text);
    expect(p.exec("sh", ["-c", told], { cwd }).exit).toBe(1);
    expect(commit(p).answer).toBe("deny");

    p.write("app.txt", "good enough\n");
    expect(p.exec("sh", ["-c", told], { cwd }).exit).toBe(0);
    expect(commit(p).answer).toBe("none");
    p.write("new.txt", "more\n");
    expect(commit(p).answer).toBe("deny");
  });

  test("must hold the files that passed", () => {
    const p = installed();
    p.write("app.txt", "bad\n");
    p.git("add", "app.txt");
    p.writeAll({ "app.txt": "good again\n", "new.txt": "new\n" });
    p.must("gate", "green");

    expect(commit(p, "git commit -m work").text).toMatch(/would differ .* at app.txt/);
    expect(commit(p, "git commit -am work").text).toMatch(/would differ .* at new.txt/);
    expect(commit(p, "git add -A && git commit -m work").answer).toBe("none");
    expect(commit(p, "echo bad > app.txt; git add -A; git commit -m work").text).toContain("changes files first");
  });

  test("needs evidence from the tree that it is made in", () => {
    const p = installed();
    const there = { cwd: "../other tree" };
    p.git("worktree", "add", "--quiet", "-b", "other", there.cwd);
    p.write("app.txt", "good here\n");
    p.write(`${there.cwd}/app.txt`, "good there\n");
    p.must("gate", "green");
    const answers = () =>
      [commit(p), commit(p, undefined, there), commit(p, "git -C '../other tree' commit -am work")].map(
        ({ answer }) => answer,
      );
    expect(answers()).toEqual(["none", "deny", "deny"]);
    p.opc(["gate", "green"], there);
    expect(answers()).toEqual(["none", "none", "none"]);
  });

  test("goes ahead on a person's waiver, with its debt, until the next edit", () => {
    const p = installed();
    p.write("app.txt", "bad\n");
    expect(commit(p, "opc gate green --waive later").answer).toBe("ask");
    p.must("gate", "green", "--waive", "The server is down");

    expect(commit(p).text).toContain(".opc/debt");
    expect(commit(p, "git add -A && git commit -m work").answer).toBe("none");
    expect(p.tryStop("claude").answer).toBe("none");
    p.write("app.txt", "worse\n");
    expect(commit(p, "git add -A && git commit -m work").answer).toBe("deny");
  });
});

describe("a stop", () => {
  function edited(host = "claude") {
    const p = installed();
    p.fire(host, "start");
    p.write("app.txt", "bad\n");
    return p;
  }

  test.each([
    ["claude", (reason) => ({ decision: "block", reason }), { systemMessage: expect.stringContaining("unresolved") }],
    ["codex", (reason) => ({ decision: "block", reason }), { systemMessage: expect.stringContaining("unresolved") }],
    ["cursor", (followup_message) => ({ followup_message }), {}],
  ])("on %s is held three times, and then once in each later turn", (host, hold, letGo) => {
    const p = edited(host);
    const held = hold(expect.stringContaining("node .opc/dist/opc.mjs gate green"));
    expect([0, 1, 2, 3, 0, 1].map((tries) => p.tryStop(host, tries).reply)).toEqual([
      held,
      held,
      held,
      letGo,
      held,
      letGo,
    ]);
  });

  test("is not held for what was changed before the chat, but is for what the chat committed", () => {
    const p = installed();
    p.write("app.txt", "bad\n");
    p.fire("claude", "start");
    expect(p.tryStop("claude").answer).toBe("none");
    p.write("app.txt", "worse\n");
    p.commit();
    p.fire("claude", "start", { source: "compact" });
    expect(p.tryStop("claude").answer).toBe("hold");
  });

  test("is let go in the end when the agent keeps editing and never passes", () => {
    const p = edited();
    const answers = Array.from({ length: 9 }, (_, tries) => {
      p.write("app.txt", `bad ${tries}\n`);
      return p.tryStop("claude", tries).answer;
    });
    expect(answers).toEqual([...Array(8).fill("hold"), "none"]);
  });

  test("is not held for an agent that opc spawned, a turn that was cut off, or a running workflow", () => {
    const p = edited();
    const stops = [
      p.tryStop("claude", 0, { env: { OPC_TICKET: "build@1" } }),
      p.tryStop("cursor", 0, { fields: { status: "aborted" } }),
      p.tryStop("claude", 0, { fields: { background_tasks: [{ type: "workflow", status: "running" }] } }),
      p.tryStop("claude", 0, { fields: { permission_mode: "plan" } }),
      p.tryStop("claude"),
    ];
    expect(stops.map(({ answer }) => answer)).toEqual(["none", "none", "none", "none", "hold"]);
  });
});
