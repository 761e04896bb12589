/** `issue` with the real gh and git. Only the agents and the person are scripted. */
import { describe, expect, test } from "vitest";
import { promptOf } from "../prompt-of.ts";
import { clonesOfShop, DESCRIBED, GH, problems } from "./clone.ts";
import { SITE } from "./mock.ts";

describe.skipIf(!GH)("issue, with gh", () => {
  const shop = clonesOfShop(["issue"]);

  test("refuses what is not an open issue of this repository, before any agent is called", async () => {
    const { github, run } = await shop();
    github.issues[3] = { by: "lead", title: "A pull request", pull_request: {} };
    for (const [issue, problem] of [
      ["#3", "is not an open issue"],
      ["4", "HTTP 404"],
      [`${SITE}-two/issues/3`, "is not an issue of"],
    ]) {
      const state = await run(["run", "issue", issue]);
      expect(state).toMatchObject({ status: "failed", used: { agents: 0 } });
      expect(problems(state)).toContain(problem);
    }
    expect((await run(["run", "issue", "3; touch owned"])).error.code).toBe("invalid-input");
  });

  test("has a stranger's issue approved, asks what is unclear, and delivers it under a claim", async () => {
    const { project, github, run } = await shop();
    project.write("my notes.txt", "Mine.\n");
    github.issues[12] = {
      by: "reporter",
      title: "$(touch owned)",
      body: "Wrong price.\r\n<!-- HIDDEN -->`touch owned`",
    };
    github.comments.push({ number: 12, by: "stranger", body: "PLANTED" });
    const answers = {
      triage: [{ output: { questions: ["What should it be?"] } }, { output: { questions: [] } }],
      "build/implement": { write: { "price.txt": "12\n", "price.test.txt": "12\n" } },
      "deliver/describe": DESCRIBED,
    };
    const approve = () => project.must("decide", "approve") && run(["resume"], answers);

    const first = await run(["run", "issue", `${SITE}/issues/12#issuecomment-1`], answers);
    expect(first).toMatchObject({ waiting: [{ address: "trust" }], used: { agents: 0 } });
    expect(project.read(`.opc/runs/${first.run}/artifacts/issue.md`)).toContain("> Wrong price.\n> <!-- HIDDEN -->");
    expect((await run(["run", "issue", "12"])).error.code).toBe("subject-claimed");

    expect((await approve()).waiting).toMatchObject([{ address: "answers" }]);
    expect(github.comments[1].body).toContain("1. What should it be?");
    github.comments.push({ number: 12, by: "lead", body: "Twelve." });
    expect((await approve()).waiting).toMatchObject([{ address: "trust" }]);

    expect(await approve()).toMatchObject({ status: "done", result: { url: `${SITE}/pull/100`, merged: false } });
    expect(github.pulls).toMatchObject([{ head: "issue-12", body: expect.stringContaining("\nCloses #12\n") }]);
    expect(github.git("diff", "--name-only", "main", "issue-12")).toBe("price.test.txt\nprice.txt");
    expect(project.exists("owned")).toBe(false);
    const prompt = await promptOf(project, "build/implement");
    expect(prompt).toContain("> Twelve.");
    expect(prompt).not.toContain("PLANTED");
  });
});
