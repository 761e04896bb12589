/** The project's hooks inside the agents that a headless run starts. */
import { describe, expect, test } from "vitest";
import { approveCodexHooks } from "#support/hosts.ts";
import { copiesOf } from "#workspace/copy-folders.ts";
import { installedProject } from "./ship.ts";

const edit = { id: "edit", agent: "coder", prompt: "Edit." };
const setUp = installedProject({
  ".opc/gates/never.yaml": { checks: [{ run: "false" }] },
  ".opc/policies/team.yaml": {
    rules: [
      { id: "frozen", write: "frozen.txt", action: "deny", reason: "This file is frozen." },
      { id: "green", event: "stop", require: "never" },
    ],
  },
  ".opc/flows/here.yaml": { steps: [edit] },
  ".opc/flows/apart.yaml": { steps: [{ ...edit, isolate: "worktree" }] },
});

describe.each(["claude", "codex"])("on %s, guards bind an agent and stop rules do not", (host) => {
  test.each([
    ["in the project", ["here"]],
    ["in a run's worktree", ["here", "--worktree"]],
    ["in a step's copy", ["apart"]],
  ])("%s, though git ignores the host's folder", async (_, args) => {
    const { sandbox, model } = await setUp(({ prompt, turn }) => {
      const folder = /Work in (.+), a separate/.exec(prompt)?.[1] ?? ".";
      const name = ["frozen.txt", "free.txt"][turn];
      return name ? { write: `${folder}/${name}`, content: "yes\n" } : { answer: { summary: "Edited." } };
    });
    sandbox.write(".gitignore", ".claude\n.codex\n");
    sandbox.git("rm", "-r", "--cached", ".claude", ".codex");
    sandbox.commit();
    await approveCodexHooks(sandbox);

    const { stdout } = await sandbox.startOpc(["run", ...args, "--host", host, "--json"]).done;
    const { status, worktree = { folder: "." } } = JSON.parse(stdout);
    expect(status).toBe("done");
    expect(model.requests[1].results[0]).toContain("This file is frozen");
    const written = ["frozen.txt", "free.txt"].filter((name) => sandbox.exists(`${worktree.folder}/${name}`));
    expect(written).toEqual(["free.txt"]);
    expect(model.requests).toHaveLength(3);
  });
});

test("Codex starts at the root for a step's copy, and still cannot write there", async () => {
  const { sandbox } = await setUp([{ write: "stray.txt", content: "no\n" }, { answer: { summary: "Edited." } }]);
  await approveCodexHooks(sandbox);

  expect((await sandbox.startOpc(["run", "apart", "--host", "codex"]).done).exit).toBe(0);
  expect(sandbox.exists("stray.txt")).toBe(false);
});

test.each([
  ["the temporary folder", "", /\/tmp\/opc-\d+\//],
  ["only the project", "TMPDIR=/nowhere", /\.opc\/runs\/\.trees\//],
])("a run begun in Codex's sandbox, which may write to %s, has a copy that agents can edit", async (_, env, where) => {
  const { sandbox, model } = await setUp(({ turn }) => {
    if (turn === 0) return { shell: `${env} node .opc/dist/opc.mjs start apart` };
    return turn === 1 ? { shell: `echo yes > '${copiesOf(sandbox.root)[0]}/free.txt'` } : { text: "Done." };
  });
  await sandbox.start("codex", ["exec", "--sandbox", "workspace-write", "-"], { input: "Go." }).done;

  expect(copiesOf(sandbox.root), model.requests.at(-1).results.join("\n")).toEqual([expect.stringMatching(where)]);
  const { work, notices } = sandbox.json(["next"]);
  expect(notices).toContainEqual(expect.stringContaining("XDG_STATE_HOME"));
  sandbox.opc(["submit", work[0].ticket], { input: '{"summary": "Edited."}' });
  expect(sandbox.read("free.txt")).toBe("yes\n");
});
