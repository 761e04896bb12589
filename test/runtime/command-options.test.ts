import { describe, expect, test } from "vitest";
import { stage } from "#support/effects.ts";
import { project } from "#support/project.ts";
import { mayReadChange } from "#workspace/change/for-commands.ts";

const SHOW = 'cat "$OPC_CHANGED"; echo "$OPC_BASE"';

describe("cwd", () => {
  test("a command runs there, and its findings are located from the project's root", async () => {
    const box = stage({ "web app/list.json": [{ severity: "warning", problem: "Unused", location: "src/a.js:3" }] });
    const { printed } = await box.command("cat list.json", { cwd: "web app", format: "findings" });
    expect(printed.findings[0].location).toBe("web app/src/a.js:3");
  });

  test.each([
    ["missing", "is not a folder"],
    ["a.txt", "is not a folder"],
    ["lib/../..", "leads out of the project"],
    ["", "is empty"],
  ])("%j %s", async (cwd, problem) => {
    expect((await stage({ "a.txt": "" }).command("true", { cwd })).error).toContain(problem);
  });
});

describe("the change", () => {
  test("a script that the command does not name the variables to is told of it", async () => {
    const box = stage({ "show.sh": SHOW, "old.txt": "" });
    const base = box.git("rev-parse", "HEAD");
    await box.begin({ writes: true });
    box.git("rm", "old.txt");
    box.write("größe 1.txt", "1");
    box.commit();
    box.write("two\nlines", "2");
    const { stdout } = await box.command("sh show.sh", { since: "run" });
    expect(stdout).toBe(`größe 1.txt\nold.txt\n"two\\nlines"\n${base}`);
  });

  test("on a branch, OPC_BASE is where it left the trunk", async () => {
    const box = stage({ "a.txt": "" });
    const fork = box.git("rev-parse", "HEAD");
    box.git("switch", "--create", "work");
    box.write("b.txt", "");
    box.commit();
    await box.begin({ writes: false });
    expect((await box.command(SHOW, { since: "run" })).stdout).toBe(`b.txt\n${fork}`);
    expect((await box.command(SHOW, { since: "head" })).stdout).toBe(box.git("rev-parse", "HEAD"));
  });

  test("`since: branch` is the whole branch, in a run that writes too", async () => {
    const box = stage({ "a.txt": "" });
    const fork = box.git("rev-parse", "HEAD");
    box.git("switch", "--create", "work");
    box.write("b.txt", "");
    box.commit();
    box.write("c.txt", "");
    await box.begin({ writes: true });
    expect((await box.command(SHOW, { since: "branch" })).stdout).toBe(`b.txt\nc.txt\n${fork}`);
  });

  test("change.files leaves no path out", async () => {
    const box = stage();
    for (let index = 0; index < 250; index++) box.write(`many/${index}.txt`, "");
    const { paths } = await box.act("change", { since: "head", globs: [], patch: false, listPaths: true });
    expect(paths).toHaveLength(250);
  });

  test("change.lines counts what a person would have to read", async () => {
    const box = stage();
    const lines = (word, count) => Array.from({ length: count }, (_, index) => `${word} ${index}\n`).join("");
    box.writeAll({ "edited.txt": "a\nb\n", "old name.txt": lines("moved", 40), "gone.txt": lines("gone", 5) });
    box.commit();
    box.git("mv", "old name.txt", "nëw\tname.txt");
    box.git("rm", "gone.txt");
    box.writeAll({
      "edited.txt": "a\nc\n",
      "package-lock.json": lines("lock", 900),
      "a.png": Uint8Array.of(0, 10, 10),
    });
    const change = await box.act("change", { since: "head", globs: [], patch: false, listPaths: true });
    expect(change.lines).toBe(2 + 5 + 1 + 1 + 1);
  });

  test.each([
    ["echo a >> log 2>&1 && test -e b", false],
    ["test $(wc -l < log) -ge 3", false],
    ['cat "$OPC_CHANGED"', true],
    ["npm test", true],
    ['echo "$(./files.sh)"', true],
    ["echo a & ./check.sh", true],
  ])("%s may read it: %s", (command, expected) => {
    expect(mayReadChange(command)).toBe(expected);
  });
});

test("change.files follows what a writer and a gate's commands do", () => {
  const box = project({
    ".opc/flows/main.yaml": `
      steps:
        - id: edit
          agent: coder
          expect: [{ that: "change.files.includes('a.txt')" }]
        - id: check
          gate:
            - run: touch made.txt
            - { if: "change.files.includes('made.txt')", assert: "false", message: It saw the new file. }
    `,
    "../answers.yaml": "answers: { edit: { write: { a.txt: one } } }\n",
  });
  const { findings } = box.json(["run", "main", "--scenario", "../answers.yaml"]);
  expect(findings.map(({ problem }) => problem)).toEqual(["It saw the new file."]);
});

describe("reuse", () => {
  const GATE = `
    inputs: { mode: { type: string, default: a } }
    checks:
      - run: echo "$MODE" >> ../count; touch ignored/cache; test ! -e ignored/broken
        env: { MODE: "\${{ inputs.mode }}" }
        reuse: true
  `;
  const check = { gate: "g" };
  const start = (steps) =>
    project({
      ".gitignore": "ignored/*\n!ignored/keep\n",
      "ignored/keep": "",
      ".opc/gates/g.yaml": GATE,
      ".opc/flows/main.yaml": { steps },
      "../answers.yaml": "answers: {}\n",
    });

  test("a pass stands until something may have changed it", () => {
    const mark = (text) => ({ gate: [{ run: `echo ${text} >> ../count` }] });
    const box = start([
      ...[check, mark("check"), { review: "reader" }, check],
      ...[mark("env"), { ...check, with: { mode: "b" } }],
      ...[check, mark("writer"), { agent: "coder" }, check],
      ...[{ run: "echo step >> ../count" }, check],
      ...[mark("ignored"), { gate: [{ run: "touch ignored/broken" }] }, { ...check, id: "last" }],
    ]);
    const { waiting } = box.json(["run", "main", "--scenario", "../answers.yaml"]);
    expect(waiting[0].address).toBe("last");
    expect(box.read("../count").replaceAll("\n", " ")).toMatch(/^a check env b a writer a step a ignored a /);
  });

  test("it does not outlast a person's answer, or an edit while a reviewer works", () => {
    const box = start([check, { ask: "Go on?" }, check, { review: "reader" }, { ...check, id: "last" }]);
    box.json(["start", "main"]);
    box.must("decide", "approve");
    const [{ ticket }] = box.json(["next"]).work;
    box.write("ignored/broken", "");
    const input = JSON.stringify({ summary: "Read it.", findings: [] });
    expect(box.json(["submit", ticket], { input }).waiting[0].address).toBe("last");
    expect(box.read("../count")).toBe("a\na\na\n");
  });
});

test("a pass that needed a retry is called flaky, and a try that was cut off is not repeated", () => {
  const box = project({
    ".opc/flows/main.yaml": `
      steps:
        - { run: "test -e ../tried || { touch ../tried; false; }", retry: { max: 1, delay: 10ms } }
        - { id: deploy, run: "echo x >> ../deploys; kill -9 $PPID", retry: 3 }
    `,
  });
  box.opc(["run", "main"]);
  const { notices, waiting } = box.json(["resume"]);
  expect(notices.join()).toContain("is flaky: it failed once");
  expect(waiting[0]).toMatchObject({ address: "deploy", kind: "blocked" });
  expect(box.read("../deploys")).toBe("x\n");
});
