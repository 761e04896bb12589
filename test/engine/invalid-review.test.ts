import { expect, test } from "vitest";
import { compile } from "#compiler/compile.ts";
import { drive } from "#compiler/scenarios/drive.ts";
import { neutralResult } from "#hosts/scripted/results.ts";
import { Replay } from "#runtime/runs/replay.ts";
import { project } from "#support/project.ts";

test("the findings of an answer that misses the schema outlast an empty resend", async () => {
  const flow = { steps: [{ review: "reader", on: { fail: "abort" } }] };
  const { files } = await compile(project({ ".opc/flows/lone.yaml": flow }, { git: false }).root);
  const script = files.find(({ path }) => /lone\.js$/.test(path)).content;
  const leak = { severity: "critical", problem: "A leak.", why: "It leaks.", fix: "Close it." };
  const answers = [
    { invalid: ["answer.summary is missing."], reported: [leak] },
    { reply: { summary: "Fine.", findings: [] } },
  ];
  const replay = new Replay(script, { run: { id: "r", dir: "/r" }, inputs: {} });

  await drive(
    replay,
    async (effect) => (effect.kind === "agent" ? answers.shift() : neutralResult(effect, [])),
    () => false,
  );

  expect(answers).toEqual([]);
  expect(replay.trace.visits).toMatchObject([{ verdict: "fail", findings: [leak] }]);
});
