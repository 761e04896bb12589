import { statSync } from "node:fs";
import { advance } from "#runtime/runs/advance.ts";
import { openRun } from "#runtime/runs/open.ts";
import { Sandbox, STARTER } from "#support/sandbox.ts";
import { type Figure, ratio } from "./measure.ts";

const FILES = {
  ...STARTER,
  ".opc/flows/poll.yaml": {
    steps: [{ until: 'echo >> ../polls; test "$(wc -l < ../polls)" -ge "$POLLS"', every: "1ms" }],
  },
  ".opc/flows/nap.yaml": { steps: [{ until: "false", every: "1h", timeout: "2h" }] },
  ".opc/flows/due.yaml": { steps: [{ until: "false", every: "1ms" }] },
};

function journalBytes(box, polls) {
  box.write("../polls", "");
  const { run, status } = box.json(["run", "poll"], { env: { POLLS: String(polls) } });
  if (status !== "done" || box.read("../polls").length !== polls) throw new Error(`${polls} polls were not made.`);
  return statSync(box.path(`.opc/runs/${run}/journal.jsonl`)).size;
}

/** Every run sleeps, and one in ten is due each time. */
async function fill(box, runs) {
  const { workflows } = JSON.parse(box.read(".opc/dist/manifest.json"));
  for (let index = 0; index < runs; index++) {
    const workflow = workflows[index % 10 === 0 ? "due" : "nap"];
    const source = box.read(`.opc/dist/${workflow.script}`);
    await advance(await openRun(box.root, { workflow, source, inputs: {}, mode: { way: "headless" } }));
  }
}

export default async function measure(): Promise<Figure[]> {
  const [few, many] = [new Sandbox(FILES), new Sandbox(FILES)];
  try {
    for (const box of [few, many]) box.must("build");
    const growth = journalBytes(few, 1000) / journalBytes(few, 1);
    await fill(few, 100);
    await fill(many, 1000);
    const due = await ratio(
      () => many.must("resume", "--due"),
      () => few.must("resume", "--due"),
      5,
    );
    return [
      { name: "the journal after 1,000 polls, against one", value: growth, unit: "x", atMost: 1 },
      { name: "opc resume --due over 1,000 runs, against 100", value: due, unit: "x", atMost: 12 },
    ];
  } finally {
    few.remove();
    many.remove();
  }
}
