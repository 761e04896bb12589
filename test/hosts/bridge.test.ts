/** The installed hook, sent the payloads that Claude Code would send. */

import { describe, expect, test } from "vitest";
import { APP, GET, liveServers, SERVER_FILES } from "../runtime/server.ts";
import { installedProject, journalOf, onlyRun } from "./ship.ts";

const install = installedProject({
  ...SERVER_FILES,
  ".opc/flows/serve.yaml": { services: APP, steps: [{ agent: "coder", uses: "app" }], finally: [GET] },
  ".opc/flows/slow.yaml": "steps:\n  - run: echo $$ > ../pid; exec sleep 600\n",
});
const HOOK = ".claude/opc/bridge.sh";

async function setUp() {
  const { sandbox } = await install([]);
  const payload = (tool_name, tool_input, more) =>
    JSON.stringify({ session_id: "chat", cwd: sandbox.root, tool_name, tool_input, ...more });
  const send = (tool, input, more = {}, env = {}) => {
    const { exit, stdout } = sandbox.exec("sh", [sandbox.path(HOOK)], {
      input: payload(tool, input, more),
      cwd: "..",
      env,
    });
    expect(exit).toBe(0);
    if (stdout === "") return undefined;
    const { updatedInput, permissionDecision, permissionDecisionReason } = JSON.parse(stdout).hookSpecificOutput;
    expect(permissionDecision).not.toBe("allow");
    return updatedInput ?? permissionDecisionReason;
  };
  const launch = (args, name = "opc-ship") => send("Workflow", { name, args });
  const answer = (role, input, more?) => send("StructuredOutput", input, { agent_type: `opc-${role}`, ...more });
  const relay = ({ args }, cursor = 0) => answer("relay", { ticket: `${args.opc.run}/relay/${cursor}` });
  return { sandbox, payload, send, launch, answer, relay };
}

describe("a launch", () => {
  test.each([
    ["an object", { task: "Add $HOME `x` \\n" }],
    ["JSON text", JSON.stringify({ task: "Add $HOME `x` \\n" })],
    ["plain words", " Add $HOME `x` \\n\n"],
  ])("takes %s, and opens the run only at the first relay", async (_, args) => {
    const { sandbox, launch, relay } = await setUp();
    const sealed = launch(args);
    expect(onlyRun(sandbox)).toBeUndefined();

    const { seal, news } = relay(sealed);
    expect(seal).toBe(sealed.args.opc.seal);
    expect(JSON.parse(news).start.inputs).toEqual({ task: "Add $HOME `x` \\n" });
  });

  test("is denied with the cause", async () => {
    const { send, launch } = await setUp();
    expect(launch(undefined)).toContain("task is missing");
    expect(launch({ tsak: "x" })).toMatch(/Did you mean.*task/);
    expect(launch(["x"])).toContain("not a list");
    expect(launch({ resume: "20200101-000000-abcde" })).toContain("There is no run");
    expect(send("Workflow", { name: "opc-ship", args: "x" }, { permission_mode: "plan" })).toContain("plan mode");
    expect(send("Workflow", { name: "opc-ship", args: "x" }, {}, { OPC_TICKET: "a-1" })).toContain(
      "cannot start another",
    );
  });

  test("by path is served only for a copy of the installed script", async () => {
    const { sandbox, send } = await setUp();
    const input = { scriptPath: ".opc/dist/workflows/ship.js", args: "x" };
    expect(send("Workflow", { ...input, resumeFromRunId: "wf_1" })).toEqual({
      ...input,
      args: { opc: expect.any(Object) },
    });

    sandbox.write(input.scriptPath, `${sandbox.read(input.scriptPath)}// Edited.\n`);
    expect(send("Workflow", input)).toContain("not the installed script");
  });

  test("resumes a run by id, in words, or from its earlier args, each time with a new seal", async () => {
    const { launch, relay } = await setUp();
    const first = launch("x");
    const { run, seal } = first.args.opc;
    relay(first);
    for (const args of [{ resume: run }, `resume ${run}`, first.args]) {
      expect(launch(args).args.opc).toEqual({ run, seal: expect.not.stringContaining(seal) });
    }
  });

  test("does not resume a run whose script is not the installed one", async () => {
    const { sandbox, launch, relay } = await setUp();
    const first = launch("x");
    relay(first);
    sandbox.write(".claude/workflows/opc-ship.js", `${sandbox.read(".claude/workflows/opc-ship.js")}// Rebuilt.\n`);

    expect(launch({ resume: first.args.opc.run })).toContain("resume --run");
    expect(relay(first, 1).error).toContain("resume --run");
  });
});

test("a new launch does not end a pause, and after `resume` the work carries the note", async () => {
  const { sandbox, launch, relay } = await setUp();
  const first = launch("x");
  const { run } = first.args.opc;
  relay(first);
  sandbox.must("note", "Keep the old flag");
  sandbox.must("pause");
  const news = () => JSON.parse(relay(launch({ resume: run })).news);
  expect(news()).toMatchObject({ work: [], state: { status: "waiting", next: expect.stringContaining("paused") } });
  sandbox.must("resume");
  expect(news().work).toMatchObject([{ note: expect.stringContaining("Keep the old flag") }]);
});

test("an answer counts only from the ticket's role in the launch's chat, and only the first", async () => {
  const { sandbox, launch, relay, answer } = await setUp();
  const sealed = launch("x");
  const { run, seal } = sealed.args.opc;
  const ticket = `${run}/${JSON.parse(relay(sealed).news).work[0].ticket}`;

  expect(answer("reader", { ticket, summary: "A." })).toContain("not given to your role");
  expect(answer("relay", { ticket, summary: "A." })).toContain("not your ticket");
  expect(answer("coder", { ticket: `${run}/relay/0` })).toContain("not your ticket");
  expect(answer("coder", { ticket, summary: "A." }, { session_id: "other" })).toContain("not your ticket");
  expect(answer("coder", { ticket, summary: "First." })).toEqual({ ticket, seal, summary: "First." });
  expect(answer("coder", { ticket, summary: "Second." })).toEqual({ ticket, seal, summary: "First." });
  expect(journalOf(sandbox).flatMap(({ answer }) => answer?.reply ?? [])).toEqual([{ summary: "First." }]);
});

test("a script is told when its run was stopped or taken over", async () => {
  const { sandbox, launch, relay } = await setUp();
  const sealed = launch("x");
  relay(sealed);
  sandbox.must("next");
  expect(relay(sealed, 1).error).toContain("going on elsewhere");
  sandbox.must("stop");
  expect(JSON.parse(relay(sealed, 1).news)).toMatchObject({ work: [], state: { status: "stopped" } });
});

test("a hook that is ended takes its command with it, and records no answer", async () => {
  const { sandbox, launch, payload } = await setUp();
  const ticket = `${launch(undefined, "opc-slow").args.opc.run}/relay/0`;
  const hook = sandbox.start("sh", [HOOK], {
    input: payload("StructuredOutput", { ticket }, { agent_type: "opc-relay" }),
  });
  await expect.poll(() => sandbox.exists("../pid") && sandbox.read("../pid"), { timeout: 60_000 }).toMatch(/\d\n/);
  hook.child.kill("SIGTERM");
  await hook.done;

  expect(() => process.kill(Number(sandbox.read("../pid")), 0)).toThrow();
  expect(journalOf(sandbox).at(-1)).toMatchObject({ type: "began", kind: "command" });
});

test("other calls are left alone, most without starting Node", async () => {
  const { sandbox, send } = await setUp();
  expect(send("Workflow", { name: "opc-not-ours" })).toBeUndefined();
  expect(send("Workflow", { scriptPath: "notes.txt" })).toBeUndefined();
  expect(send("StructuredOutput", { ticket: "opc-1" }, { agent_type: "reviewer" })).toBeUndefined();

  sandbox.write("../bin/node", "#!/bin/sh\nexit 9\n", 0o755);
  expect(send("Workflow", { name: "mine" })).toBeUndefined();
  expect(send("StructuredOutput", { ok: true }, { agent_type: "reviewer" })).toBeUndefined();
});

test("a service outlives the hook that started it, and a stop runs `finally` and ends it", async () => {
  const { sandbox, launch, relay } = await setUp();
  const { answers, work } = JSON.parse(relay(launch({}, "opc-serve")).news);
  const [[, { port }]] = answers;
  expect([work.length, await (await fetch(`http://127.0.0.1:${port}`)).text()]).toEqual([1, "one\n"]);

  expect([sandbox.json(["stop"]).status, sandbox.read("../seen"), liveServers(sandbox)]).toEqual([
    "stopped",
    "one\n",
    [],
  ]);
});
