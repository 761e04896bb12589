import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copiesOf } from "#workspace/copy-folders.ts";
import { as, builtOnce, until } from "./support.ts";

const flow = (steps, more = {}) => ({ description: "A test.", steps, ...more });
const TOKEN = `ghp_${"a1B2c3D4e5".repeat(4).slice(0, 36)}`;
const project = builtOnce({
  "app.txt": "start\n",
  ".opc/gates/sound.yaml": { description: "Sound.", checks: [{ id: "grep", run: "grep -q good app.txt" }] },
  ".opc/flows/release.yaml": flow([
    { id: "prepare", run: "echo x >> ../prepared" },
    { id: "build", agent: "coder" },
    { id: "verify", gate: "sound" },
    { id: "deploy", run: "cat app.txt >> ../deployed" },
  ]),
  ".opc/flows/copies.yaml": flow([
    { id: "plan", agent: "reader" },
    {
      id: "part",
      isolate: "worktree",
      steps: [
        { id: "edit", agent: "coder" },
        { id: "polish", agent: "coder" },
      ],
    },
  ]),
  ".opc/flows/staged.yaml": flow(
    [
      { id: "up", run: "touch ../staging" },
      { id: "sign", ask: "Good?" },
    ],
    { finally: [{ id: "down", run: "rm ../staging; echo No daemon; exit 1" }] },
  ),
  ".opc/flows/busy.yaml": flow([
    { id: "churn", run: "while :; do echo more >> app.txt; touch ../began; sleep 0.05; done" },
  ]),
  ".opc/flows/graded.yaml": flow([
    { id: "build", agent: "coder" },
    { id: "look", agent: "reader", output: { sound: "boolean" } },
    { assert: "steps.look.output.sound" },
    { id: "sign", ask: "Ship it?" },
  ]),
  ".opc/flows/sides.yaml": flow([
    {
      id: "both",
      parallel: [
        {
          id: "quick",
          steps: [
            { id: "one", agent: "reader" },
            { id: "two", agent: "reader" },
          ],
        },
        { id: "slow", agent: "reader" },
      ],
    },
  ]),
  ".opc/flows/secret.yaml": flow([
    { id: "login", run: 'cat ../token; echo early > "$OPC_ARTIFACTS/early.txt"' },
    { id: "edit", agent: "coder" },
    {
      id: "use",
      run: 'printf %s "$GOT" > ../used; echo late > "$OPC_ARTIFACTS/late.txt"',
      env: { GOT: "${{ steps.login.stdout }}" },
    },
  ]),
});

const good = { build: { write: { "app.txt": "good\n", "new.txt": "new\n" } } };
function released(...options) {
  const box = project();
  const state = box.json(["run", "release", ...box.scenario(good), ...options]);
  expect(state.status).toBe("done");
  return { box, old: state };
}

test("lists the run steps that would repeat, keeps what came before, and keeps the base and the label", () => {
  const { box, old } = released();
  const refused = box.opc(["redo", "deploy"]);
  expect([refused.exit, box.runs().length]).toEqual([2, 1]);
  expect(refused.stderr).toMatch(/would run again:\n {2}deploy: cat app.txt.*\nIf that is safe, add --yes/);
  expect(box.json(["redo", "verify/grep"]).error.message).toContain("name verify");

  const state = box.json(["redo", "deploy", "--yes"], as("ada"));
  expect(state).toMatchObject({ again: ["deploy"], scripted: true, redo: { from: old.run, by: "ada" } });
  expect(box.entries(state.run)[0].base).toBe(box.entries(old.run)[0].base);
  expect(box.json(["resume", ...box.scenario()])).toMatchObject({ status: "done", used: { agents: 0 } });
  expect([box.read("../prepared"), box.read("../deployed")]).toEqual(["x\n", "good\ngood\n"]);
});

test("a pass is not carried over to other files", () => {
  const { box } = released();
  box.write("app.txt", "broken\n");
  expect(box.json(["redo", "deploy", "--yes"]).notices.join()).toContain("have changed since verify ran");
  expect(box.json(["resume", ...box.scenario()]).waiting[0].address).toBe("verify");
  expect(box.read("../deployed")).toBe("good\n");
});

test("--restore puts the files back, and its patch brings back all that it undid, also in a redo of a redo", () => {
  const { box } = released();
  box.write("app.txt", "broken\n");
  box.json(["redo", "deploy", "--restore", "--yes"]);
  expect([box.read("app.txt"), box.summary(box.runs().at(-1)).at]).toEqual(["good\n", ["deploy"]]);

  box.write("mine.txt", "by hand\n");
  const { patch, run } = box.json(["redo", "build", "--restore", "--note", "Smaller"]);
  expect([box.read("app.txt"), box.exists("new.txt"), box.exists("mine.txt")]).toEqual(["start\n", false, false]);
  expect(box.json(["next"]).work).toMatchObject([{ address: "build", prompt: expect.stringContaining("Smaller") }]);
  expect(box.json(["status", "--all"]).runs.map(({ status }) => status)).toEqual(["done", "stopped", "working"]);
  expect(box.runs().at(-1)).toBe(run);
  box.git("apply", patch);
  expect([box.read("app.txt"), box.read("new.txt"), box.read("mine.txt")]).toEqual(["good\n", "new\n", "by hand\n"]);
});

test("with its snapshots freed, nothing is restored and nothing begins", () => {
  const { box } = released();
  box.write("app.txt", "later\n");
  rmSync(box.path(".opc/runs/.snapshots"), { recursive: true });
  expect(box.json(["redo", "deploy", "--restore", "--yes"]).error.code).toBe("lost-snapshot");
  expect([box.read("app.txt"), box.runs().length]).toEqual(["later\n", 1]);
});

test("a step in a copy is redone from the start of that copy, whose work stays", () => {
  const box = project();
  const first = box.json(["start", "copies"]);
  box.submit(box.submit(first.work[0]).work[0]);
  const [copy] = copiesOf(box.root);
  writeFileSync(join(copy, "app.txt"), "unmerged\n");
  expect(box.json(["redo", "part/polish"]).notices.join()).toContain(`not merged stays in ${copy}`);
  const [again] = box.json(["next"]).work;
  expect([again.address, again.prompt.includes(copy)]).toEqual(["part/edit", false]);
  expect(box.exec("cat", [join(copy, "app.txt")]).stdout).toBe("unmerged\n");
});

test("what a reader saw is not kept for an assertion about other files", () => {
  const box = project();
  box.json(["run", "graded", ...box.scenario({ look: { output: { sound: true } } })]);
  expect(box.json(["redo", "sign"]).waiting).toMatchObject([{ address: "sign" }]);
  box.write("app.txt", "broken\n");
  expect(box.summary(box.json(["redo", "sign"]).run).at).toEqual(["look"]);
});

test("a step that was under way beside it begins again, and takes no edit since for its own", () => {
  const box = project();
  const { work } = box.json(["start", "sides"]);
  box.submit(work.find(({ address }) => address === "both/quick/one"));
  box.write("app.txt", "edited\n");
  box.json(["redo", "both/quick/two"]);
  const again = box.json(["next"]).work;
  expect(again.map(({ address }) => address).sort()).toEqual(["both/quick/two", "both/slow"]);
  expect(again.map((item) => box.submit(item).status)).toEqual(["working", "done"]);
});

test("a run that is at work is stopped only once that is confirmed, and has ended before the files go back", async () => {
  const box = project();
  const running = box.startOpc(["run", "busy"]);
  await until(() => box.exists("../began"));
  expect([box.opc(["redo", "churn", "--restore"]).exit, box.json(["status"]).status]).toEqual([2, "working"]);
  box.must("redo", "churn", "--restore", "--yes");
  expect([(await running.done).exit, box.read("app.txt")]).toEqual([1, "start\n"]);
});

test("credentials stay private and whole, and only earlier artifacts come along", () => {
  const box = project();
  box.write("../token", TOKEN);
  box.json(["run", "secret", ...box.scenario()]);
  const { run } = box.json(["redo", "edit", "--yes"]);
  const has = (name) => box.exists(`.opc/runs/${run}/artifacts/${name}`);
  expect([has("early.txt"), has("late.txt")]).toEqual([true, false]);
  box.write("../used", "");
  expect(box.json(["resume", ...box.scenario()]).status).toBe("done");
  expect(box.read("../used")).toContain(TOKEN);
  expect(box.read(box.journalFile(run))).not.toContain(TOKEN);
});

test("the new run takes over the worktree and the claim, which another person cannot", () => {
  const box = project();
  const old = box.json(["run", "release", ...box.scenario(good), "--worktree", "--subject", "PAY-1"], as("ada"));
  expect(box.json(["redo", "build", "--yes", "--restore"], as("bo")).error.code).toBe("subject-claimed");
  expect(box.exec("cat", [join(old.worktree.folder, "app.txt")]).stdout).toBe("good\n");
  const { run, worktree } = box.json(["redo", "build", "--yes"], as("ada"));
  expect(worktree).toEqual(old.worktree);
  expect(box.json(["claims"]).claims).toMatchObject([{ subject: "PAY-1", run }]);
  expect(box.json(["status"], { cwd: worktree.folder }).run).toBe(run);
});

test("asks before a finally takes down what a kept step set up, and says when that finally fails", () => {
  const box = project();
  box.json(["start", "staged"]);
  const refused = box.opc(["redo", "sign"]);
  expect([refused.exit, box.exists("../staging")]).toEqual([2, true]);
  expect(refused.stderr).toMatch(/`finally` may undo what these steps set up, and they do not run again: up\./);
  expect(box.json(["redo", "up"]).error.message).not.toContain("may undo");
  expect(box.json(["redo", "sign", "--yes"]).notices.join("\n")).toMatch(
    /may undo.*\nIn run .*finally\/down.*exited with 1/,
  );
});
