import { cpSync, statSync } from "node:fs";
import { join } from "node:path";
import { advance } from "#runtime/runs/advance.ts";
import { openRun } from "#runtime/runs/open.ts";
import { Run } from "#runtime/runs/run.ts";
import { createRunFolder, newRunId } from "#runtime/runs/store.ts";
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

/** Every run sleeps, and one in ten is due each time. Two are real, and the others have their entries. */
async function fill(box, runs) {
  const { workflows } = JSON.parse(box.read(".opc/dist/manifest.json"));
  for (const [name, count] of Object.entries({ due: runs / 10, nap: runs - runs / 10 })) {
    const script = { workflow: workflows[name], source: box.read(`.opc/dist/${workflows[name].script}`) };
    const first = await openRun(box.root, { ...script, inputs: {}, mode: { way: "headless" } });
    await advance(first);
    const [opened, ...entries] = first.history.map(({ at, previous, hash, ...body }) => body);
    for (let index = 1; index < count; index++) {
      const run = newRunId();
      createRunFolder(box.root, script, { ...opened, run }, (draft) => {
        cpSync(join(first.folder, "polls"), join(draft, "polls"), { recursive: true });
        return entries;
      });
      await (await Run.load(box.root, run)).save();
    }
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
