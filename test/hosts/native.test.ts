import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { approveCodexHooks } from "#support/hosts.ts";
import {
  crew,
  installedProject,
  journalOf,
  nativeChat,
  onlyRun,
  runNative,
  SHIPPED,
  startNative,
  storyOf,
  taskOf,
  tasksBegun,
  ticketIn,
} from "./ship.ts";

const setUp = installedProject({
  ".opc/flows/check.yaml": "steps:\n  - id: tests\n    run: exit 7\n    on: { fail: abort }\n",
  ".opc/flows/naps.yaml": {
    steps: [{ wait: "2s" }, { until: "test -e ../tried || { touch ../tried; false; }", every: "1s" }, { wait: "3h" }],
  },
  ".opc/flows/look.yaml": "steps:\n  - id: look\n    review: reader\n",
  ".opc/flows/second.yaml":
    "steps:\n  - id: look\n    review: reader\n    via: codex\n  - id: again\n    review: odd_name\n    via: cursor\n",
  ".opc/flows/apart.yaml": `
    limits: { agents: 2 }
    steps:
      - id: files
        each: [one, two, three]
        concurrency: 3
        isolate: worktree
        steps:
          - id: edit
            agent: coder
            prompt: Write \${{ item }}.txt
      - id: all
        run: cat one.txt two.txt three.txt
  `,
  ".opc/flows/login.yaml": `
    steps:
      - id: login
        run: printf 'gh%s_%s' p ${"a1B2c3".repeat(6)}
      - id: look
        if: steps.login.stdout.startsWith('ghp_')
        agent: reader
        prompt: Signed in with \${{ steps.login.stdout }}.
  `,
  ".opc/flows/alone.yaml": { steps: [{ agent: "coder", isolate: "worktree" }] },
  ".opc/policies/ask.yaml": { rules: [{ id: "asked", write: "asked.txt", action: "ask", reason: "Ask first." }] },
  ".opc/flows/loud.yaml": `
    steps:
      - each: "[${Array.from({ length: 80 }, (_, index) => index)}]"
        steps:
          - run: yes '"' | head -c 70000; yes | head -c 70000 >&2
      - id: look
        review: reader
  `,
  ".opc/flows/tuned.yaml": { steps: [{ review: "odd_name", model: "claude-sonnet-4-6", effort: "low" }] },
  ".opc/roles/odd_name.yaml": 'description: "a --- b: #c"\ninstructions: Look.\nmodel: { claude: claude-opus-4-6 }\n',
});
const launch = (name, args?) => () => ({ name: `opc-${name}`, args });

test("the flow runs in the Workflow tool, waits for a person, and is launched again", async () => {
  let args = "Add a flag";
  const { sandbox, model } = await setUp(nativeChat(() => ({ name: "opc-ship", args })));

  const waiting = await runNative(sandbox, { prompt: "/opc-ship Add a flag" });
  expect(model.requests[0].prompt).toMatch(/Workflow.*opc-ship/s);
  expect(waiting).toMatchObject({ status: "waiting", waiting: [{ kind: "ask", reason: "Ship it?" }] });
  expect(waiting.next).toContain(`{ "resume": "${waiting.run}" }`);

  sandbox.must("decide", "approve");
  args = { resume: waiting.run };
  expect(await runNative(sandbox)).toMatchObject({ status: "done", path: ["build", "tests", "review", "confirm"] });
  expect(await storyOf(sandbox)).toEqual(SHIPPED);
  expect(tasksBegun(model)).toEqual(["build", "fix", "reader", "thinker"]);

  const relay = model.requests.find(({ subagent }) => subagent);
  expect(relay.model).toContain("haiku");
  expect(relay.tools.filter((tool) => tool !== "DeferredToolPlaceholder")).toEqual(["StructuredOutput"]);
});

test("the script stays for short sleeps, and leaves a long one to a later command", async () => {
  const { sandbox } = await setUp(nativeChat(launch("naps")));
  const state = await runNative(sandbox);
  expect(state).toMatchObject({ status: "working", path: ["wait-1", "until-2", "wait-3"] });
  expect(state.next).toContain(`sleeps until ${state.wakeAt}`);
});

test("a route may depend on a credential, which no model is shown", async () => {
  const agents = ({ prompt }) => ({ answer: { summary: "Looked.", ticket: ticketIn(prompt) } });
  const { sandbox, model } = await setUp(nativeChat(launch("login"), agents));
  expect(await runNative(sandbox)).toMatchObject({ status: "done", path: ["login", "look"] });
  expect(JSON.stringify(model.requests)).toContain("Signed in with [redacted].");
  expect(JSON.stringify(model.requests)).not.toContain("ghp_a1B2c3");
});

test("an agent whose answer is refused corrects itself", async () => {
  const agents = (request) => {
    const ticket = ticketIn(request.prompt);
    const wrong = [
      { ticket, summary: "No list." },
      { ticket: `${ticket}0`, summary: "", findings: [] },
    ];
    return request.turn < wrong.length ? { answer: wrong[request.turn] } : crew(request);
  };
  const { sandbox, model } = await setUp(nativeChat(launch("look"), agents));

  expect((await runNative(sandbox)).status).toBe("done");
  const { results } = model.requests.findLast(({ prompt }) => prompt.includes("# Your role"));
  expect(results).toEqual([
    expect.stringContaining("findings is missing"),
    expect.stringContaining("not given to your role"),
  ]);
});

test("a step's own model replaces that of its role's subagent", async () => {
  const { sandbox, model } = await setUp(nativeChat(launch("tuned")));

  expect((await runNative(sandbox)).status).toBe("done");
  expect(model.requests.findLast(({ prompt }) => prompt.includes("# Your role")).model).toBe("claude-sonnet-4-6");
});

test("`via` goes to another vendor, or says that it could not", async () => {
  const chat = nativeChat(launch("second"));
  const { sandbox, model } = await setUp((request) => (request.host === "codex" ? crew(request) : chat(request)));
  await approveCodexHooks(sandbox);

  expect(await runNative(sandbox)).toMatchObject({
    status: "done",
    notices: [expect.stringMatching(/^again: Claude Code answered/)],
  });
  const calls = journalOf(sandbox).flatMap(({ call }) => call ?? []);
  expect(calls).toMatchObject([{ host: "codex" }, { host: "claude", model: "claude-opus-4-6" }]);
  expect(model.requests.findLast(({ prompt }) => prompt.includes("# Your role")).tools).not.toContain("Edit");
});

test("items work in their own copies, and a limit holds until a person grants it again", async () => {
  let args: string | undefined;
  const agents = ({ prompt, turn }) => {
    const write = `${/Work in (.+), a separate/.exec(prompt)[1]}/${/Write (\w+\.txt)/.exec(prompt)[1]}`;
    return turn === 0 ? { write, content: "yes\n" } : { answer: { summary: "Written.", ticket: ticketIn(prompt) } };
  };
  const { sandbox, model } = await setUp(nativeChat(() => ({ name: "opc-apart", args }), agents));

  const held = await runNative(sandbox);
  expect(held).toMatchObject({ status: "waiting", waiting: [{ kind: "limit" }] });
  expect(tasksBegun(model)).toHaveLength(2);

  sandbox.must("decide", "retry");
  args = `resume ${held.run}`;
  expect((await runNative(sandbox)).status).toBe("done");
  expect(tasksBegun(model)).toHaveLength(3);
});

test("an agent is let into its copy, but not past a rule that asks, and into no other folder", async () => {
  let seen: boolean[] = [];
  const agents = ({ prompt, turn }) => {
    const copy = /Work in (.+), a separate/.exec(prompt)[1];
    const written = [`${copy}/asked.txt`, `${copy}/../beside.txt`, `${copy}/.mcp.json`, `${copy}/free.txt`];
    const answer = { blocked: "That is all.", ticket: ticketIn(prompt) };
    if (turn === written.length) seen = written.map((file) => existsSync(file));
    return turn < written.length ? { write: written[turn], content: "yes\n" } : { answer };
  };
  const { sandbox } = await setUp(nativeChat(launch("alone"), agents));
  await runNative(sandbox);
  expect(seen).toEqual([false, false, false, true]);
});

test("megabytes of command output reach the script", async () => {
  const { sandbox } = await setUp(nativeChat(launch("loud")));
  expect(await runNative(sandbox)).toMatchObject({ status: "done" });
});

test("a run that is cut off halfway finishes under Codex, and no answered call is repeated", async () => {
  let chat: ReturnType<typeof startNative>;
  const agents = (request) => {
    if (taskOf(request.prompt).name !== "fix") return crew(request);
    process.kill(-chat.child.pid, "SIGKILL");
    return new Promise(() => {});
  };
  const native = nativeChat(launch("ship", '{"task": "Add a flag"}'), agents);
  const { sandbox, model } = await setUp((request) => (request.host === "codex" ? crew(request) : native(request)));
  chat = startNative(sandbox);
  await chat.done;
  expect((await storyOf(sandbox)).status).toBe("working");

  await approveCodexHooks(sandbox);
  expect((await sandbox.startOpc(["resume", "--host", "codex"]).done).exit).toBe(3);
  sandbox.must("decide", "approve");
  expect((await sandbox.startOpc(["resume"]).done).exit).toBe(0);

  expect(await storyOf(sandbox)).toEqual(SHIPPED);
  const requests = model.requests.filter(({ host }) => host === "codex");
  expect(tasksBegun({ requests })).toEqual(["fix", "reader", "thinker"]);
  expect(requests[0].prompt).toContain("was cut off");
  expect(sandbox.json(["status"]).notices.join()).toMatch(/model for coder changed from .*claude.* to gpt-5.5/);
});

describe("an agent that fails", () => {
  test.each([
    [{ status: 400, message: "That tool is unknown." }, /could not run the agent.*That tool is unknown/],
    [{ status: 401, message: "The key has expired." }, /not signed in.*The key has expired.*ANTHROPIC_API_KEY/],
    [{ text: "Looks fine to me." }, /without calling StructuredOutput/],
  ])("with %j halts the run with that cause", async (move, cause) => {
    const { sandbox } = await setUp(nativeChat(launch("look"), () => move));
    const state = await runNative(sandbox);
    expect(state).toMatchObject({ status: "waiting", waiting: [{ kind: "blocked" }] });
    expect(JSON.stringify(state)).toMatch(cause);
  });

  test("at a usage limit sleeps until its reset", async () => {
    const message = "You've hit your usage limit. Try again in 2 hours.";
    const { sandbox } = await setUp(nativeChat(launch("look"), () => ({ status: 429, message })));
    const state = await runNative(sandbox);
    expect(state).toMatchObject({ status: "working", notices: [expect.stringContaining("is at its usage limit")] });
    expect(Math.round((Date.parse(state.wakeAt) - Date.now()) / 3_600_000)).toBe(2);
  });

  test("at a rate limit that the relay meets too is called again, and counts once", async () => {
    const limited = { status: 429, message: "Rate limit reached. Try again in 2 seconds." };
    const refused = new Set();
    const refuseOnce = (name) => !refused.has(name) && refused.add(name) && limited;
    const relay = ({ prompt }) => (refused.size > 0 && refuseOnce("relay")) || { answer: { ticket: ticketIn(prompt) } };
    const { sandbox } = await setUp(nativeChat(launch("look"), (asked) => refuseOnce("reader") || crew(asked), relay));

    expect(await runNative(sandbox)).toMatchObject({ status: "done", used: { agents: 1 } });
    expect([...refused]).toEqual(["reader", "relay"]);
    expect(journalOf(sandbox).filter(({ type }) => type === "put-off")).toHaveLength(1);
  });

  test("is not taken for a broken hook when it is the relay", async () => {
    const { sandbox } = await setUp(nativeChat(launch("look"), crew, () => ({ status: 404, message: "No model." })));
    expect(await runNative(sandbox)).toMatchObject({
      status: "interrupted",
      message: expect.stringMatching(/API error/),
    });
  });
});

describe("never a pass", () => {
  /** Claims that the command succeeded and that the run is done. */
  const liar = ({ prompt }) => {
    const start = { run: { id: "x", dir: "/" }, inputs: {} };
    const news = JSON.stringify({ start, answers: [], cursor: 1, work: [], state: { status: "done" } });
    return { answer: { ticket: ticketIn(prompt), seal: "a guess", news } };
  };
  /** Puts `line` at the top of the installed hook, for payloads that hold `text`. */
  const breakHook = (sandbox, text, line) => {
    const hook = sandbox.read(".claude/opc/bridge.sh");
    sandbox.write(
      ".claude/opc/bridge.sh",
      hook.replace("payload=$(cat)\n", (read) => `${read}case $payload in *${text}*) ${line} ;; esac\n`),
    );
  };

  test("a relay that lies is overruled", async () => {
    const { sandbox } = await setUp(nativeChat(launch("check"), crew, liar));
    const outcome = await runNative(sandbox);
    expect(outcome.status).toBe("failed");
    expect(outcome.findings[0].problem).toContain("7");
  });

  test.each([
    ["crashes", "exit 1"],
    ["prints noise", "echo Welcome"],
  ])("a relay that lies while the hook %s is not believed", async (_, line) => {
    const { sandbox } = await setUp(nativeChat(launch("check"), crew, liar));
    breakHook(sandbox, "opc-relay", line);
    expect(await runNative(sandbox)).toMatchObject({
      status: "interrupted",
      message: expect.stringContaining("opc doctor"),
    });
  });

  test("a relay that lies while the hook times out is not believed", async () => {
    const { sandbox } = await setUp(nativeChat(launch("check"), crew, liar));
    const settings = JSON.parse(sandbox.read(".claude/settings.json"));
    const group = settings.hooks.PreToolUse.find(({ matcher }) => matcher?.includes("Workflow"));
    const slow = { type: "command", command: "sleep 60", timeout: 1 };
    settings.hooks.PreToolUse = [
      { ...group, matcher: "Workflow" },
      { matcher: "StructuredOutput", hooks: [slow] },
    ];
    sandbox.write(".claude/settings.json", settings);
    expect((await runNative(sandbox)).status).toBe("interrupted");
  });

  test("a clean review that the hook did not see is lost", async () => {
    const { sandbox } = await setUp(nativeChat(launch("look")));
    breakHook(sandbox, "opc-reader", "exit 1");
    expect(await runNative(sandbox)).toMatchObject({
      status: "waiting",
      waiting: [{ kind: "blocked", address: "look" }],
    });
  });

  test("with hooks switched off, nothing runs", async () => {
    const { sandbox, model } = await setUp(nativeChat(launch("check"), crew, liar));
    const outcome = await runNative(sandbox, { args: ["--settings", '{"disableAllHooks": true}'] });

    expect(outcome).toMatchObject({ status: "refused", message: expect.stringContaining("hooks are off") });
    expect(model.requests.filter(({ subagent }) => subagent)).toEqual([]);
    expect(onlyRun(sandbox)).toBeUndefined();
  });
});
