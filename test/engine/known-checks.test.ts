import { expect, test } from "vitest";
import { project } from "#support/project.ts";
import { promptsOf } from "#support/prompts.ts";

test("a writer is told the commands that will judge it, and a reviewer those that passed on its files", async () => {
  const box = project({
    ".opc/flows/make.yaml": "steps: [{ id: write, agent: coder }, { run: echo deployed }]",
    ".opc/flows/main.yaml": `
      steps:
        - { id: make, flow: make }
        - id: check
          gate:
            - run: test -f fixed.txt
            - { run: 'test -n "$X"', env: { X: x } }
            - { run: "false", severity: suggestion }
            - scan: secrets
          fix: coder
        - { id: same, review: reader }
        - run: touch later.txt
        - { id: stale, review: reader }
        - { id: last, agent: coder }
    `,
    "../answers.yaml": "answers: { check/fix: { write: { fixed.txt: yes it is } } }\n",
  });

  const { run, status } = box.json(["run", "main", "--scenario", "../answers.yaml"]);
  const prompts = Object.fromEntries((await promptsOf(box.root, run)).map(({ address, prompt }) => [address, prompt]));

  expect(status).toBe("done");
  const judges = "# The commands that will judge the work\n\n- `test -f fixed.txt`\n- `false`\n\n";
  expect(prompts["make/write"]).toContain(judges);
  expect(prompts["check/fix"]).toContain(judges);
  expect(prompts.last).not.toContain("will judge");
  expect(prompts.same).toContain("as they are now: `test -f fixed.txt`, the secrets scan.");
  expect(prompts.stale).not.toContain("already passed");
});
