/** One flow for every way of running: a command that fails, its fix, two reviewers at once, and a question. */
import { cpSync, readFileSync } from "node:fs";
import { afterAll, beforeAll } from "vitest";
import { allVisits } from "#protocol/trace.ts";
import { Run } from "#runtime/runs/run.ts";
import { runIds } from "#runtime/runs/store.ts";
import { useClaude, useCodex } from "#support/hosts.ts";
import { mockModel } from "#support/mock-model.ts";
import { folder } from "#support/project.ts";
import { Sandbox, STARTER } from "#support/sandbox.ts";

const SHIP = `
  inputs:
    task: string
  steps:
    - id: build
      agent: coder
      prompt: \${{ inputs.task }}
    - id: tests
      run: test -f fixed.txt
      fix: coder
    - id: review
      review: [reader, thinker]
    - id: confirm
      ask: Ship it?
`;

export const SHIPPED = {
  status: "done",
  visits: ["build pass", "tests fail pass pass", "review pass pass", "confirm pass"],
  findings: ["Could be shorter."],
};

/** Builds and installs once for a file. Each call of what it returns gives a copy, with both hosts on a mock model. */
export function installedProject(files = {}) {
  let original: Sandbox;
  beforeAll(() => {
    original = new Sandbox({ ...STARTER, ".opc/flows/ship.yaml": SHIP, ...files });
    original.must("build");
    original.must("install", "claude", "codex");
    original.commit();
  });
  afterAll(() => original.remove());
  return async (script) => {
    const sandbox = folder({}, { git: false });
    cpSync(original.root, sandbox.root, { recursive: true });
    const model = await mockModel(script);
    useClaude(sandbox, model);
    useCodex(sandbox, model);
    return { sandbox, model };
  };
}

/** What an agent of the flow does with its prompt: its name for the task, the file it writes, and its answer. */
export function taskOf(prompt) {
  const [, role] = /# Your role: (\w+)/.exec(prompt) ?? [];
  if (prompt.includes("# Findings to fix")) {
    const resolutions = [{ finding: 1, status: "fixed", note: "Added the file." }];
    return { name: "fix", file: "fixed.txt", answer: { summary: "Fixed.", resolutions } };
  }
  if (role === "coder") return { name: "build", file: "built.txt", answer: { summary: "Built." } };
  const findings = role === "reader" ? [{ severity: "suggestion", problem: "Could be shorter." }] : [];
  return { name: role, answer: { summary: "Read it.", findings } };
}

/** A model that does each task well. In the Workflow tool it also gives its ticket back. */
export function crew({ prompt, turn }) {
  const { file, answer } = taskOf(prompt);
  return file && turn === 0 ? { write: file, content: "yes\n" } : { answer: { ...answer, ticket: ticketIn(prompt) } };
}

export function ticketIn(prompt) {
  return /^\s*Ticket: (\S+)/m.exec(prompt)?.[1];
}

/** The tasks that were begun, in name order. */
export function tasksBegun({ requests }) {
  const firsts = requests.filter(({ turn, prompt }) => turn === 0 && prompt.includes("# Your role"));
  return firsts.map(({ prompt }) => taskOf(prompt).name).sort();
}

export function onlyRun(sandbox) {
  const [id, ...others] = runIds(sandbox.root);
  if (others.length > 0) throw new Error("There is more than one run.");
  return id;
}

/** What the journal says: each visit with the verdicts of its rounds and then its own. */
export async function storyOf(sandbox) {
  const run = await Run.load(sandbox.root, onlyRun(sandbox));
  const visits = allVisits(run.trace.visits);
  return {
    status: run.status,
    visits: visits.map((visit) =>
      [visit.address, ...[...visit.rounds, visit].flatMap(({ verdict }) => verdict ?? [])].join(" "),
    ),
    findings: visits.flatMap(({ findings }) => findings.map(({ problem }) => problem)),
  };
}

export function journalOf(sandbox) {
  const lines = sandbox
    .read(`.opc/runs/${onlyRun(sandbox)}/journal.jsonl`)
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line));
}

export function isRelay({ prompt }) {
  return /\/relay\//.test(ticketIn(prompt) ?? "");
}

/** A chat whose agent launches a workflow with this tool input, an honest relay, and `agents` for the roles. */
export function nativeChat(input, agents = crew, relay = ({ prompt }) => ({ answer: { ticket: ticketIn(prompt) } })) {
  return (request) => {
    if (request.subagent) return isRelay(request) ? relay(request) : agents(request);
    return request.turn === 0 ? { tool: "Workflow", input: input() } : { text: "Over." };
  };
}

export function startNative(sandbox, { prompt = "Run it.", mode = "acceptEdits", args = [], cwd = "." } = {}) {
  const flags = [
    "--output-format",
    "stream-json",
    "--verbose",
    "--permission-mode",
    mode,
    "--allowedTools",
    "Workflow",
  ];
  return sandbox.start("claude", ["-p", ...flags, ...args], { input: prompt, cwd });
}

/** What the script returned, if it was launched. */
export async function runNative(sandbox, options?) {
  const { stdout } = await startNative(sandbox, options).done;
  const events = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const notification = events.find(({ subtype }) => subtype === "task_notification");
  return notification && JSON.parse(readFileSync(notification.output_file, "utf8")).result;
}
