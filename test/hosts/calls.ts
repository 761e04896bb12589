/** Calls the drivers in this process, with nothing of this machine's environment. */
import { mkdirSync } from "node:fs";
import { onTestFinished } from "vitest";
import { headlessAgents } from "#hosts/index.ts";
import { useClaude, useCodex, useCopilot, useGemini, useOpenCode } from "#support/hosts.ts";
import { mockModel } from "#support/mock-model.ts";
import { project } from "#support/project.ts";
import { fileText, REPOSITORY } from "#support/sandbox.ts";

export const USE = {
  claude: useClaude,
  codex: useCodex,
  gemini: useGemini,
  copilot: useCopilot,
  opencode: useOpenCode,
};
export const ARTIFACTS = ".opc/runs/1/artifacts";
export const FINE = { answer: { summary: "Fine." } };

const SUMMARY = {
  type: "object",
  properties: { summary: { type: "string" } },
  required: ["summary"],
  additionalProperties: false,
};

export async function projectOn(host, script, options?) {
  const sandbox = project();
  const model = await mockModel(script);
  USE[host](sandbox, model, options);
  return { sandbox, model };
}

export function useCursor(sandbox, plan) {
  sandbox.addProgram("agent", `exec node '${REPOSITORY}/test/hosts/cursor-stand-in.mjs' "$@"`);
  sandbox.write("../cursor-plan.json", fileText(plan));
  return () =>
    sandbox
      .read("../cursor-calls.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
}

/** The agents of a made-up run. `call` asks them one ticket, with `effect` over a reader's step. */
export async function agentsFor(sandbox, host, settings = {}) {
  const outer = process.env;
  process.env = sandbox.env;
  onTestFinished(() => {
    process.env = outer;
  });
  mkdirSync(sandbox.path(ARTIFACTS), { recursive: true });
  const limits = { agents: 100, timeMs: 150_000 };
  const workflow = { roles: {}, hosts: ["claude", "cursor", "codex"], shell: [], checks: [], limits, ...settings };
  const chosen = await headlessAgents({ root: sandbox.root, workflow, host, backoffMs: [1, 1] });
  const call = (effect = {}, context = {}) =>
    chosen.agents(
      {
        ticket: "look-1",
        address: "look",
        purpose: "step",
        role: "reader",
        access: "read",
        prompt: "Look.",
        schema: SUMMARY,
        ...effect,
      },
      {
        root: sandbox.root,
        folder: sandbox.path(".opc/runs/1"),
        artifacts: sandbox.path(ARTIFACTS),
        workflow,
        signal: new AbortController().signal,
        onSpawn: () => {},
        ...context,
      },
    );
  return { host: chosen.host, call };
}

export async function callOnce(sandbox, host, effect?, settings?) {
  return (await agentsFor(sandbox, host, settings)).call(effect);
}
