import { expect, test } from "vitest";
import { advance } from "#runtime/runs/advance.ts";
import { decide } from "#runtime/runs/decide.ts";
import { stateOf } from "#runtime/runs/state.ts";
import { builtOnce, until } from "./support.ts";

const clone = builtOnce({
  ".opc/opc.yaml": { version: 1, vars: { script: "../notify.sh" }, notify: `sh \${{ vars.script }}` },
  ".opc/flows/ask.yaml": {
    steps: [{ id: "first", ask: "Go?" }, { wait: "1ms" }, { id: "last", ask: "Ship?", on: { fail: "abort" } }],
  },
  ".opc/flows/quick.yaml": { steps: [{ run: "true" }] },
  ".opc/gates/ready.yaml": { checks: [{ run: "true" }] },
});

function listening(script = "tr -d '\\n' >> ../told; echo >> ../told") {
  const p = clone();
  p.write("../notify.sh", script);
  p.write("../told", "");
  const lines = () => p.read("../told").split("\n").slice(0, -1);
  return {
    p,
    told: () =>
      lines()
        .map((line) => JSON.parse(line))
        .map(({ status, waiting }) => waiting[0]?.address ?? status),
  };
}

test("it hears once of each question, and of the end", async () => {
  const { p, told } = listening();
  const run = await p.open("ask");
  for (const choice of ["approve", "reject"]) {
    await advance(run, { sleep: true });
    await advance(run);
    await decide(run, { choice });
  }
  p.opc(["resume"]);
  p.opc(["gate", "ready"]);
  expect(told()).toEqual(["first", "last", "failed"]);
});

test("its failure is a notice, without a credential that it printed", async () => {
  const { p } = listening(`echo "No route for ghp_${"a1B2".repeat(9)}" >&2; exit 6`);
  const run = await p.open("quick");
  await advance(run);
  expect(stateOf(run)).toMatchObject({
    status: "done",
    notices: [expect.stringMatching(/`notify`.*exited with 6.*No route for \[redacted\]/)],
  });
});

test("news that a crash cut off is told by `resume --due`", async () => {
  const { p, told } = listening();
  const script = p.read("../notify.sh");
  p.write("../notify.sh", "touch ../begun; exec sleep 2");
  const { child, done } = p.startOpc(["run", "quick"]);
  await until(() => p.exists("../begun"));
  child.kill("SIGKILL");
  await done;
  p.write("../notify.sh", script);
  for (const _ of [1, 2]) p.opc(["resume", "--due"]);
  expect(told()).toEqual(["done"]);
});
