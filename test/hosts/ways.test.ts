/** The flow of ship.ts, headless and in a chat. native.test.ts expects the same story of the Workflow tool. */
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { approveCodexHooks, askClaude, askCodex } from "#support/hosts.ts";
import { useCursor } from "./calls.ts";
import { crew, installedProject, journalOf, SHIPPED, storyOf, taskOf, tasksBegun } from "./ship.ts";

const setUp = installedProject({
  ".opc/opc.yaml": "version: 1\nvendor: false\nuse: { policies: [safety] }\n",
  ".opc/gates/looked-at.yaml": "checks:\n  - review: thinker\n",
});
const PROGRAM = "node .opc/dist/opc.mjs";

describe.each(["claude", "codex"])("headless on %s", (host) => {
  test("the flow runs to its end, with both reviewers at work at once", async () => {
    const arrived = [];
    const { sandbox, model } = await setUp(async (request) => {
      if (!taskOf(request.prompt).file) {
        await new Promise((release) => {
          if (arrived.push(release) >= 2) for (const waiting of arrived) waiting();
        });
      }
      return crew(request);
    });
    await approveCodexHooks(sandbox);

    expect((await sandbox.startOpc(["run", "ship", "Add a flag", "--host", host]).done).exit).toBe(3);
    sandbox.must("decide", "approve");
    expect((await sandbox.startOpc(["resume"]).done).exit).toBe(0);

    expect(await storyOf(sandbox)).toEqual(SHIPPED);
    expect(tasksBegun(model)).toEqual(["build", "fix", "reader", "thinker"]);
    expect(journalOf(sandbox).flatMap(({ call }) => call?.host ?? [])).toEqual([host, host, host, host]);
  });

  test("a refused key halts the run, which goes on once that is fixed", async () => {
    let signedIn = false;
    const { sandbox } = await setUp((request) => (signedIn ? crew(request) : { status: 401, message: "Key expired." }));
    await approveCodexHooks(sandbox);

    const halted = await sandbox.startOpc(["run", "ship", "Add a flag", "--host", host]).done;
    expect(halted.exit).toBe(3);
    expect(halted.stdout).toContain("Key expired.");

    signedIn = true;
    sandbox.must("decide", "retry");
    const { stdout } = await sandbox.startOpc(["resume", "--json"]).done;
    expect(JSON.parse(stdout).waiting).toMatchObject([{ kind: "ask" }]);
  });
});

test("headless on the stand-in for Cursor, the flow tells the same story", async () => {
  const { sandbox } = await setUp([]);
  const tasks = ["# Findings to fix", "# Your role: coder", "# Your role: reader", "# Your role: thinker"].map(
    (when) => {
      const { file, answer } = taskOf(when);
      return { when, file, says: ["Let me look.", JSON.stringify(answer)] };
    },
  );
  useCursor(sandbox, { tasks });

  expect(sandbox.opc(["run", "ship", "Add a flag", "--host", "cursor"]).exit).toBe(3);
  sandbox.must("decide", "approve");
  sandbox.must("resume");
  expect(await storyOf(sandbox)).toEqual(SHIPPED);
});

const CHATS = {
  claude: {
    ask: (sandbox, words) => askClaude(sandbox, `/opc ${words}`, ["--permission-mode", "acceptEdits"]),
    delegate: (type, prompt) => [
      { tool: "Agent", input: { subagent_type: type, description: "A ticket", prompt, run_in_background: false } },
    ],
  },
  codex: {
    ask: (sandbox, words) => askCodex(sandbox, `$opc ${words}`, ["--enable", "multi_agent_v2"]),
    delegate: (agent_type, message, number) => [
      {
        tool: "spawn_agent",
        namespace: "collaboration",
        input: { task_name: `t${number}`, agent_type, message, fork_turns: "none" },
      },
      { tool: "wait_agent", namespace: "collaboration", input: { timeout_ms: 120_000 } },
    ],
  },
};

/** A chat's agent that does as the skill says. Each `yield` is a move, and gives back that tool's result. */
function* supervise(host, command) {
  let printed = yield* run(command);
  for (let number = 0; ; number++) {
    const [, type, prompt, submit] = /subagent (opc-\w+).*\n *Prompt: (.+)\n *Then: +(.+)/.exec(printed) ?? [];
    if (!type) return { text: printed };
    for (const move of CHATS[host].delegate(type, `Read <${prompt}> and do what it says.`, number)) yield move;
    printed = yield* run(submit);
  }
}

/** On a busy machine Codex hands back a command that is still running. */
function* run(shell) {
  let printed = yield { shell };
  for (let last = printed; /running with session ID/.test(last); printed += last) {
    last = yield { tool: "write_stdin", input: { session_id: Number(/session ID (\d+)/.exec(last)[1]) } };
  }
  return printed;
}

function subagent({ body, turn }) {
  const prompt = readFileSync(/Read <(.+?)> and do/.exec(JSON.stringify(body))[1], "utf8");
  const { file, answer } = taskOf(prompt);
  const moves = [
    ...(file ? [{ write: file, content: "yes\n" }] : []),
    { write: /\/.*\/work\/\S+\.json/.exec(prompt)[0], content: JSON.stringify(answer) },
  ];
  return moves[turn] ?? { text: "Answered." };
}

test.each(["claude", "codex"])("in a chat in %s, the skill's commands and subagents finish the flow", async (host) => {
  let chat: Generator;
  const { sandbox, model } = await setUp((request) =>
    request.subagent ? subagent(request) : (chat.next(request.results.at(-1)).value ?? { text: "Over." }),
  );
  await approveCodexHooks(sandbox);

  chat = supervise(host, `${PROGRAM} start ship 'Add a flag'`);
  expect((await CHATS[host].ask(sandbox, "Add a flag")).stdout).toContain("Ship it?");
  expect(model.requests[0].prompt).toContain(`${PROGRAM} start NAME 'REQUEST'`);
  expect(model.requests[0].prompt).toContain("Add a flag");
  sandbox.must("decide", "approve");
  chat = supervise(host, `${PROGRAM} next`);
  await CHATS[host].ask(sandbox, "Go on");

  expect(await storyOf(sandbox)).toEqual(SHIPPED);
  const firsts = model.requests.filter(({ subagent, turn }) => subagent && turn === 0);
  const roles = firsts.map(({ body }) => /as its `(\w+)` role/.exec(JSON.stringify(body))[1]);
  expect(roles).toEqual(["coder", "coder", "reader", "thinker"]);
  const journal = journalOf(sandbox);
  expect(journal[1]).toMatchObject({ way: "chat", host });
  expect(journal.some(({ answer }) => answer?.sandboxed)).toBe(host === "codex");
});

test("in Claude Code's default mode, a reviewer may write its answer without asking, and nothing else", async () => {
  const chat = supervise("claude", `${PROGRAM} start --gate looked-at`);
  const { sandbox } = await setUp((request) => {
    if (!request.subagent) return chat.next(request.results.at(-1)).value ?? { text: "Over." };
    return request.turn === 1 ? { write: "stray.txt", content: "no\n" } : subagent(request);
  });
  const { result } = await askClaude(sandbox, "/opc Judge it", ["--permission-mode", "default"]);

  expect((await storyOf(sandbox)).status).toBe("done");
  expect(result.permission_denials.map(({ tool_input }) => tool_input.file_path)).toEqual([sandbox.path("stray.txt")]);
});
