/** Runs as a project would have collected them, played in this process with no command or model behind them. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beginning } from "#runtime/journal/entries.ts";
import { createRunFolder, newRunId } from "#runtime/runs/store.ts";
import { answerAll } from "#support/answer-all.ts";

export const FILES = {
  ".opc/gates/ready.yaml": {
    checks: [
      { id: "tests", run: "true" },
      { id: "code", review: ["reader", "thinker"] },
    ],
  },
  ".opc/flows/ship.yaml": {
    steps: [
      { id: "build", agent: "coder", prompt: "Build it" },
      { id: "check", gate: "ready", fix: { agent: "coder", patience: 2 } },
    ],
  },
  ".opc/flows/poll.yaml": { steps: [{ id: "vote", ask: "What now?", options: ["skip", "go"] }] },
};

export const exits = (code) => ({ code, stdout: "", stderr: "" });
export const finds = (...findings) => ({ reply: { summary: "Looked.", findings } });

function usualAnswer(effect) {
  if (effect.kind !== "agent") {
    return {
      command: exits(0),
      snapshot: { snapshot: "s" },
      change: { snapshot: "s", files: [], total: 0, touched: [] },
      edits: { snapshot: "s", changed: [], added: [] },
      locate: { missing: [] },
      evidence: { recorded: [] },
      withdraw: { withdrawn: [] },
    }[effect.kind];
  }
  if (effect.purpose === "review") return finds();
  const fixed = (_, index) => ({ finding: index + 1, status: "fixed", note: "Fixed." });
  return {
    reply: { summary: "Done.", resolutions: effect.findings && Array.from({ length: effect.findings }, fixed) },
  };
}

/**
 * Plays a run until it ends or waits. `answers` gives a list for an address, whose last entry repeats; a person's is
 * under `ADDRESS?`. Each agent call costs `cost`.
 */
export async function pastRun(root, name, { answers = {}, way = "headless", cost = undefined } = {}) {
  const read = (file) => readFileSync(join(root, ".opc/dist", file), "utf8");
  const { workflows, gates } = JSON.parse(read("manifest.json"));
  const workflow = workflows[name] ?? gates[name];
  const facts = { run: newRunId(), inputs: {}, base: "s", actor: "ci" };
  createRunFolder(root, { workflow, source: read(workflow.script) }, facts, () => [{ type: "driven", way }]);

  const left = structuredClone(answers);
  await answerAll(root, facts.run, (effect) => {
    const { kind, address, ticket } = effect;
    const given = { person: left[`${address}?`], agent: left[address], command: left[address] }[kind];
    const answer = given ? (given.length > 1 ? given.shift() : given[0]) : usualAnswer(effect);
    if (!answer) return undefined;
    if (kind === "person") return [{ type: "answered", ticket, answer, by: { actor: "ci", inChat: false } }];
    return [beginning(effect), { type: "answered", ticket, answer, call: { host: "claude", cost } }];
  });
  return facts.run;
}
