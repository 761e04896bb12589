import { expect, test } from "vitest";
import { Replay } from "#runtime/runs/replay.ts";
import { isAlive, markOf } from "#system/processes.ts";
import { builtOnce } from "./support.ts";

const TEXT = "Add the flag for dry running to the command line parser please!";
const words = (value) => `${value}.match(/^(\\w+\\s?)*$/) != null`;

const clone = builtOnce({
  ".opc/flows/first.yaml": {
    limits: { time: "1s" },
    inputs: { task: "string" },
    steps: [{ id: "words", assert: words("inputs.task") }],
  },
  ".opc/flows/later.yaml": {
    limits: { time: "1s" },
    steps: [
      { id: "say", ask: "Say something." },
      { id: "words", assert: words("steps.say.note") },
    ],
  },
  ".opc/flows/serve.yaml": `
    steps:
      - run: |
          sleep 170 & echo $! > "$HOME/pids"
          env -i sleep 170 & echo $! >> "$HOME/pids"
          (trap '' TERM; exec sleep 170) & echo $! >> "$HOME/pids"
          node -e 'const c = child_process.spawn("sleep", ["170"], { detached: true, stdio: "ignore" }); c.unref(); console.log(c.pid)' >> "$HOME/pids"
      - ask: Go on?
  `,
});

test("a runaway regular expression ends the run, and nobody waits for it again", async () => {
  const project = clone();
  const state = project.json(["start", "first", TEXT]);

  expect(state).toMatchObject({ status: "failed", reason: expect.stringMatching(/"words" ran for more than 1/) });
  expect(project.entries().at(-1)).toMatchObject({ type: "ended", overranAfter: 0 });
  expect(project.json(["status"])).toMatchObject({ status: "failed", reason: state.reason });
});

test("a run that was killed in a runaway expression can be stopped", () => {
  const project = clone();
  project.json(["start", "later"]);
  project.opc(["decide", "approve", "--note", TEXT]);
  project.write(project.journalFile(), project.read(project.journalFile()).replace(/.*"ended".*\n$/, ""));

  expect(project.json(["stop"])).toMatchObject({ status: "stopped", exit: 0 });
  expect(project.entries().at(-1)).toMatchObject({ status: "stopped", overranAfter: 1 });
});

test("time in which a script had no processor does not count against it", async () => {
  let sleeps = 1;
  const source = `await opc.perform({ ticket: "a" }); const b = await opc.perform({ ticket: "b" }); return { status: b.wait() };`;
  const wait = () => {
    if (sleeps-- > 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5000);
    return "done";
  };
  const replay = new Replay(source, { run: { id: "r", dir: "" }, inputs: {} });
  await replay.begun;
  await replay.give("a", {});
  await replay.give("b", { wait }, 300);

  expect(sleeps).toBe(-1);
  expect(replay.outcome).toEqual({ status: "done" });
});

test.each([
  ["done", ["decide", "approve"]],
  ["stopped", ["stop"]],
])("what a step left running lasts until the run is %s", (status, command) => {
  const project = clone();
  project.json(["start", "serve"]);
  const marks = project.read("../pids").trim().split("\n").map(Number).map(markOf);
  expect(marks.map((mark) => isAlive(mark))).toEqual([true, true, true, true]);

  expect(project.json(command).status).toBe(status);

  return expect.poll(() => marks.filter((mark) => isAlive(mark))).toEqual([]);
});
