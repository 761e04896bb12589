import { beginning } from "#runtime/journal/entries.ts";
import { answerAll } from "./answer-all.ts";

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

/** The id of a finished run of `size` effects. */
export async function largeRun(box, size, summary = "Built it, and ran the tests.") {
  box.write("../inputs.json", { items: [...Array(size).keys()] });
  const id = box.json(["start", "many", "--inputs", "../inputs.json"]).run;
  await answerAll(box.root, id, (effect, { begun }) => [
    ...(begun.has(effect.ticket) ? [] : [beginning(effect)]),
    { type: "answered", ticket: effect.ticket, answer: { reply: { summary } } },
  ]);
  box.must("next", "--run", id);
  return id;
}
