/** What a library flow costs on a small change with nothing to find. Only the agents are scripted. */
import { readFileSync } from "node:fs";
import { offeredSchema } from "#protocol/answers.ts";
import { Run } from "#runtime/runs/run.ts";
import { writePrompt } from "#runtime/runs/work-files.ts";
import { promptsOf } from "#support/prompts.ts";
import { Sandbox } from "#support/sandbox.ts";

export const FALSIFIER = "greeting.txt still says hello";
const TASK = "Greet in French: greeting.txt should say bonjour";
const BUILT = { summary: "Changed the greeting.", write: { "greeting.txt": "bonjour\n" } };
export const ANSWERS = {
  quick: { "build/implement": BUILT },
  "execute-plan": {
    read: { output: { passes: [{ goal: "Greet in French", tasks: ["Say bonjour"], falsifier: FALSIFIER }] } },
    "passes/implement": { ...BUILT, output: { done: [1] } },
    report: { output: { stories: [], kept: [], changed: [], gaps: [] } },
  },
  "build-verify": {
    "spec/write": {
      output: {
        outcomes: [
          { outcome: "greeting.txt says bonjour", verification: "grep bonjour greeting.txt" },
          { outcome: "The English word is gone", verification: "! grep hello greeting.txt" },
          { outcome: "A missing file makes the check fail with an error", verification: "Run the tests without it" },
        ],
        constraints: ["It stays one line"],
        out_of_scope: ["Other languages"],
      },
    },
    "build/implement": BUILT,
    "test-design/design": {
      output: { cases: [{ steps: "Read it", expected: "bonjour", covers: ["OUT-1", "OUT-2", "OUT-3"] }] },
    },
    "test-execute/execute": {
      output: { graphical: false, cases: [{ id: "CASE-1", passed: true, observed: "bonjour" }] },
      write: { "$OPC_ARTIFACTS/evidence/case.txt": "$ cat greeting.txt\nbonjour\n" },
    },
  },
};

/** The share of all the words that lie in a run of five words which every text has. */
export function sharedShare(texts) {
  const RUN = 5;
  const lists = texts.map((text) => text.match(/[\p{L}\p{N}]+/gu));
  const runsOf = (words) => words.slice(RUN - 1).map((_, start) => words.slice(start, start + RUN).join(" "));
  const sets = lists.map((words) => new Set(runsOf(words)));
  const counts = lists.map((words) => {
    const starts = runsOf(words).flatMap((run, start) => (sets.every((set) => set.has(run)) ? start : []));
    return new Set(starts.flatMap((start) => Array.from({ length: RUN }, (_, offset) => start + offset))).size;
  });
  return counts.reduce((sum, count) => sum + count) / lists.flat().length;
}

/** `prompts` are whole, as a chat's subagents get them: with the schema, and where to put the answer. */
export async function costOf(flow) {
  const vars = { test: "echo ran >> ../test-runs.txt && grep bonjour greeting.txt" };
  const box = new Sandbox({
    ".opc/opc.yaml": { version: 1, vendor: false, use: { flows: [flow] }, vars, mandatory: ["skeptic-owner"] },
    "greeting.txt": "hello\n",
    "plan.md": `# Pass 1: Greet in French\n\n- Say bonjour\n\nFalsifier: ${FALSIFIER}\n`,
    "../scenario.yaml": { answers: ANSWERS[flow] },
  });
  try {
    const outcome = box.json([
      "run",
      flow,
      flow === "execute-plan" ? "plan.md" : TASK,
      "--scenario",
      "../scenario.yaml",
    ]);
    if (outcome.status !== "done") throw new Error(`${flow} did not finish: ${JSON.stringify(outcome)}`);
    const run = await Run.load(box.root, outcome.run);
    const prompts = (await promptsOf(box.root, run.id)).map((call) => {
      const { promptFile } = writePrompt(run, { ...call, schema: offeredSchema(call.schema) });
      return readFileSync(promptFile, "utf8");
    });
    return { calls: outcome.used.agents, testRuns: box.read("../test-runs.txt").split("\n").length - 1, prompts };
  } finally {
    box.remove();
  }
}
