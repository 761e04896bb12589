import { appendFileSync, statSync } from "node:fs";
import { journalLines } from "../../dist-templates/runtime/journal/journal.ts";
import { Run } from "../../dist-templates/runtime/runs/index.ts";
import { beginning } from "../../dist-templates/runtime/runs/run.ts";
import { Sandbox, STARTER } from "../support/sandbox.ts";
import { bareNode, type Figure, peakMegabytes, REPORT_MEMORY, ratio } from "./measure.ts";

const FILES = {
  ...STARTER,
  ".opc/flows/many.yaml": `
    limits: { agents: 20000 }
    inputs: { items: [integer] }
    steps:
      - id: all
        each: inputs.items
        max: 10000
        steps:
          - { id: build, agent: coder, prompt: Build it }`,
  ".opc/flows/steps.yaml": { steps: Array.from({ length: 20 }, () => ({ agent: "coder", prompt: "Build it" })) },
};

/** A finished run of `size` effects. Its journal is written in one go, as flushing each line is not what is measured. */
async function finishedRun(box, opc, size) {
  box.write("../inputs.json", { items: [...Array(size).keys()] });
  const id = JSON.parse(opc("start", "many", "--inputs", "../inputs.json", "--json").stdout).run;
  const { replay, journal, folder } = await Run.load(box.root, id);
  const entries = [];
  for (let [effect] = replay.pending; effect; [effect] = replay.pending) {
    const answer = { reply: { summary: "Built it, and ran the tests." } };
    entries.push(beginning(effect), { type: "answered", ticket: effect.ticket, answer });
    await replay.give(effect.ticket, answer);
  }
  appendFileSync(`${folder}/journal.jsonl`, journalLines(entries, journal.entries.at(-1).hash));
  opc("next", "--run", id);
  return id;
}

export default async function measure(): Promise<Figure[]> {
  const box = new Sandbox(FILES);
  try {
    box.must("build");
    const runtime = box.path(".opc/dist/opc.mjs");
    const node = (...args) => {
      const done = box.exec(process.execPath, args);
      if (done.exit !== 0) throw new Error(done.stderr);
      return done;
    };
    const opc = (...args) => node(runtime, ...args);
    const [small, large] = [await finishedRun(box, opc, 1000), await finishedRun(box, opc, 10_000)];
    const replay = await ratio(
      () => Run.load(box.root, large),
      () => Run.load(box.root, small),
    );
    const memory = peakMegabytes(node(...REPORT_MEMORY, runtime, "status", "--run", large).stderr);

    opc("start", "steps");
    box.write("../answer.json", { summary: "Built it." });
    let step = 0;
    const submit = await ratio(() => opc("submit", `agent-${++step}@1`, "../answer.json"), bareNode);
    return [
      {
        name: "opc status, against node -e 0",
        value: await ratio(() => box.must("status"), bareNode),
        unit: "x",
        atMost: 3,
      },
      {
        name: "the same through the bundled runtime",
        value: await ratio(() => opc("status"), bareNode),
        unit: "x",
        // It is one file, which Node parses whole for any command.
        atMost: 4.5,
      },
      { name: "opc submit, against node -e 0", value: submit, unit: "x", atMost: 6 },
      { name: "replaying 10,000 effects, against 1,000", value: replay, unit: "x", atMost: 12 },
      { name: "memory to replay 10,000 effects", value: memory, unit: "MB", atMost: 200 },
      { name: "the bundled runtime", value: statSync(runtime).size / 1e6, unit: "MB", atMost: 1.5 },
    ];
  } finally {
    box.remove();
  }
}
