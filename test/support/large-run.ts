import { appendFileSync } from "node:fs";
import { journalLines } from "#runtime/journal/journal.ts";
import { beginning, Run } from "#runtime/runs/run.ts";

export const LARGE_FLOW = {
  ".opc/flows/many.yaml": `
    limits: { agents: 20000 }
    inputs: { items: [integer] }
    steps:
      - id: all
        each: inputs.items
        max: 10000
        steps:
          - { id: build, agent: coder, prompt: Build it }`,
};

/** The id of a finished run of `size` effects. Its journal is written in one go, as flushing each line takes long. */
export async function largeRun(box, size, summary = "Built it, and ran the tests.") {
  box.write("../inputs.json", { items: [...Array(size).keys()] });
  const id = box.json(["start", "many", "--inputs", "../inputs.json"]).run;
  const { replay, journal, ledger, folder } = await Run.load(box.root, id);
  const entries = [];
  for (let [effect] = replay.pending; effect; [effect] = replay.pending) {
    const answer = { reply: { summary } };
    if (!ledger.begun.has(effect.ticket)) entries.push(beginning(effect));
    entries.push({ type: "answered", ticket: effect.ticket, answer });
    await replay.give(effect.ticket, answer);
  }
  appendFileSync(`${folder}/journal.jsonl`, journalLines(entries, journal.entries.at(-1).hash));
  box.must("next", "--run", id);
  return id;
}
