import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { builtOnce, finding } from "./support.ts";

const LONG = "a-step-with-a-long-name".repeat(2);
const nested = (depth) => ({
  id: LONG,
  ...(depth === 0 ? { agent: "reader", prompt: "Look" } : { steps: [nested(depth - 1)] }),
});

const clone = builtOnce({
  ".opc/flows/two.yaml": `
    steps:
      - { id: count, run: echo x >> ../count }
      - id: plan
        agent: reader
        prompt: Plan it
        output: { size: integer }
      - { id: build, agent: coder, prompt: Build it }`,
  ".opc/flows/wide.yaml": `
    steps:
      - id: all
        each: [1, 2, 3, 4, 5, 6]
        concurrency: 6
        steps:
          - { id: look, agent: reader, prompt: Look }
      - { id: after, run: echo x >> ../count }`,
  ".opc/flows/deep.yaml": { steps: [nested(7)] },
  ".opc/flows/second.yaml": "steps:\n  - { id: look, review: reader, via: [codex] }\n",
  ".opc/gates/looked.yaml": "checks:\n  - { id: look, review: reader }\n",
});

const CHAT = { env: { CLAUDE_CODE_SESSION_ID: "chat-1" } };

test("the printed commands and files are enough to finish a run", () => {
  const p = clone();
  let { stdout } = p.opc(["start", "two"], CHAT);
  for (const answer of [{ summary: "Planned.", output: { size: 2 } }, { summary: "Built." }]) {
    expect(stdout.length).toBeLessThan(1000);
    const prompt = readFileSync(/Prompt: (.*)/.exec(stdout)[1], "utf8");
    expect(prompt).toMatch(/(Plan|Build) it[\s\S]*"summary"/);
    writeFileSync(/^\/.*\.json$/m.exec(prompt)[0], `\ufeff${JSON.stringify(answer, null, 2).replaceAll("\n", "\r\n")}`);
    ({ stdout } = p.exec("sh", ["-c", /Then: +(.*)/.exec(stdout)[1]], CHAT));
  }
  expect(stdout).toMatch(/is done[\s\S]*plan.*Planned\.[\s\S]*build.*Built\./);
  expect(p.summary(p.runs()[0])).toMatchObject({ status: "done", way: "chat", host: "claude", chat: "chat-1", at: [] });
  expect(p.git("status", "--porcelain")).toBe("");
});

test("next repeats the same ticket, and neither counts nor performs anything twice", () => {
  const p = clone();
  const first = p.json(["start", "two"], CHAT);
  const journal = p.read(p.journalFile());
  const again = p.json(["next"]);
  expect(again.work).toEqual([{ ...first.work[0], repeated: true }]);
  expect([again.used.agents, p.read("../count"), p.read(p.journalFile())]).toEqual([1, "x\n", journal]);
  expect(p.summary(first.run)).toMatchObject({ status: "working", chat: "chat-1", at: ["plan"], during: ["two/plan"] });
});

test("another chat takes the run over, and its agent is told of the earlier attempt", () => {
  const p = clone();
  const { run, work } = p.json(["start", "two"], CHAT);
  const taken = p.json(["next"], { env: { CODEX_SESSION_ID: "chat-2" } });
  expect(work[0].prompt).not.toMatch(/cut off/);
  expect([taken.work[0].prompt, taken.used.agents]).toEqual([expect.stringMatching(/cut off/), 1]);
  expect(p.summary(run)).toMatchObject({ host: "codex", chat: "chat-2" });
});

test("a bad answer is refused by name, and the ticket stays open", () => {
  const p = clone();
  const [{ ticket }] = p.json(["start", "two"]).work;
  const journal = p.read(p.journalFile());
  for (const [input, message] of [
    ['{"summary":"x","output":{"size":"big"}}', /output.size must be a number/],
    ['{"summary":"x","verdict":"pass","output":{"size":1}}', /verdict is not a known field/],
    ["{}", /summary is missing/],
    ["[]", /one JSON object/],
    ["All done!", /is not JSON/],
    ["", /is empty/],
    [JSON.stringify({ summary: "x".repeat(2 ** 20), output: { size: 1 } }), /limit of 1 MB/],
  ]) {
    const { exit, error } = p.json(["submit", ticket], { input });
    expect([exit, error.code, error.message]).toEqual([1, "invalid-answer", expect.stringMatching(message)]);
  }
  expect(p.json(["submit", ticket, "nowhere.json"]).error.message).toMatch(/nowhere.json does not exist/);
  expect(p.submit({ ticket: "build@1" }).error.message).toMatch(/no open ticket "build@1". Its open tickets: plan@1/);
  expect(p.submit({ ticket: "count@1" }).error.code).toBe("unknown-ticket");
  expect(p.read(p.journalFile())).toBe(journal);
  const fenced = '```json\n{"summary":"x","output":{"size":1}}\n```\n';
  expect(p.json(["submit", ticket], { input: fenced }).work[0].address).toBe("build");
});

test("the first answer to a ticket stands", () => {
  const p = clone();
  const [plan] = p.json(["start", "two"]).work;
  p.submit(plan, { summary: "First", output: { size: 1 } });
  expect(p.submit(plan, { blocked: "Second" })).toMatchObject({ exit: 0, work: [{ address: "build" }] });
  expect(p.read(p.journalFile())).not.toMatch(/Second/);
});

test("answers sent at the same moment are all kept, and what follows runs once", async () => {
  const p = clone();
  const { work, run } = p.json(["start", "wide"]);
  const sent = [...work, work[0]].map(
    ({ ticket }) => p.startOpc(["submit", ticket], { input: '{"summary":"Seen."}' }).done,
  );
  expect((await Promise.all(sent)).map(({ exit }) => exit)).toEqual([0, 0, 0, 0, 0, 0, 0]);
  const answered = p.entries().flatMap(({ type, ticket }) => (type === "answered" ? [ticket] : []));
  expect(new Set(answered).size).toBe(answered.length);
  expect([p.json(["status"]).status, p.summary(run).status, p.read("../count")]).toEqual(["done", "done", "x\n"]);
});

test("a ticket may be longer than the name of a file", () => {
  const p = clone();
  const [look] = p.json(["start", "deep"]).work;
  expect(look.ticket.length).toBeGreaterThan(255);
  expect(p.submit(look).status).toBe("done");
});

test("a `via` that no other host can serve is handed out, and the run says so", () => {
  const p = clone();
  const { work, notices } = p.json(["start", "second"], CHAT);
  expect([work.length, notices]).toEqual([1, [expect.stringMatching(/^look: Claude Code answered/)]]);
  expect(p.submit(work[0], { findings: [] })).toMatchObject({ status: "done", used: { agents: 1 } });
});

test("subagents can review for a gate while another run is open", () => {
  const p = clone();
  const { run } = p.json(["start", "two"]);
  const [look] = p.json(["start", "--gate", "looked"]).work;
  const judged = p.submit(look, { findings: [finding("critical", "Wrong")] });
  expect(judged).toMatchObject({ exit: 1, kind: "gate", status: "failed", findings: [{ problem: "Wrong" }] });
  expect(p.json(["status"]).run).toBe(run);
});

test("an agent that opc started cannot steer runs", () => {
  const p = clone();
  p.must("start", "two");
  const journal = p.read(p.journalFile());
  for (const line of [
    "start wide",
    "run wide",
    "next",
    "resume",
    "submit plan@1",
    "decide stop",
    "stop",
    "gate looked --waive x",
  ]) {
    expect(p.json(line.split(" "), { env: { OPC_TICKET: "plan@1" } }).error.code, line).toBe("spawned-agent");
  }
  expect([p.runs().length, p.read(p.journalFile())]).toEqual([1, journal]);
});
