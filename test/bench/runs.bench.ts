import { statSync } from "node:fs";
import { Run } from "#runtime/runs/run.ts";
import { LARGE_FLOW, largeRun } from "#support/large-run.ts";
import { Sandbox, STARTER } from "#support/sandbox.ts";
import { bareNode, type Figure, peakMegabytes, REPORT_MEMORY, ratio } from "./measure.ts";

const FILES = {
  ...STARTER,
  ...LARGE_FLOW,
  ".opc/flows/steps.yaml": { steps: Array.from({ length: 20 }, () => ({ agent: "coder", prompt: "Build it" })) },
};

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
    const [small, large] = [await largeRun(box, 1000), await largeRun(box, 10_000)];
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
        atMost: 5,
      },
      {
        name: "the same through the bundled runtime",
        value: await ratio(() => opc("status"), bareNode),
        unit: "x",
        atMost: 5,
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
