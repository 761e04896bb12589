/** The installed guard, started as each host starts it. */
import { readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { HOST_IDS, HOSTS } from "#protocol/hosts.ts";
import { findProgram } from "#support/programs.ts";
import { folder } from "#support/project.ts";
import { readPage } from "../end-to-end/docs/pages.ts";
import { follow } from "../end-to-end/docs/transcript.ts";
import { payloadOf, shellFields } from "./hooked.ts";
import { installedOnce } from "./installed-once.ts";

const installed = installedOnce({
  ".opc/opc.yaml": { version: 1, hosts: HOST_IDS },
  ".opc/policies/team.yaml": `
    rules:
      - { id: force, command: git push, flags: -f, action: deny, reason: 'It''s "bad": $(no) \\n.' }
      - { id: publish, command: npm publish, action: ask, reason: Think. }
      - { id: slow, command: make all, action: warn, reason: It is slow. }
      - { id: secret, read: secret.txt, action: deny }
      - { id: db, tool: mcp__my-db__drop_*, action: deny }
      - { id: data, write: data/**, action: deny }
      - { id: tests-only, during: ship/tests, write: src/**, action: deny }
      - { id: no-installs, during: ship, command: npm install, action: deny }
      - { id: holder, command: git push, action: holder-only }
  `,
  ".opc/flows/ship.yaml": `
    steps:
      - { id: tests, agent: reader, prompt: Go }
      - { id: code, agent: reader, prompt: Go }
  `,
  "src/deep/a.txt": "a\n",
});

const FORCE = 'opc rule "force": It\'s "bad": $(no) \\n.';
const WARNING = 'opc rule "slow": It is slow.';
const before = (fields) => ({ hookSpecificOutput: { hookEventName: "PreToolUse", ...fields } });
const decision = (permissionDecision, permissionDecisionReason) =>
  before({ permissionDecision, permissionDecisionReason });
const both = (text) => ({ user_message: text, agent_message: text });
const handedOver = (host) =>
  `opc rule "publish": Think.\nA person must approve this, and ${host} cannot ask. Ask the user to run the command in their own terminal: npm publish`;

const REPLIES = {
  claude: [
    decision("deny", FORCE),
    decision("ask", 'opc rule "publish": Think.'),
    before({ additionalContext: WARNING }),
    undefined,
    undefined,
  ],
  codex: [
    decision("deny", FORCE),
    decision("deny", handedOver("Codex")),
    before({ additionalContext: WARNING }),
    undefined,
    undefined,
  ],
  cursor: [
    { permission: "deny", ...both(FORCE) },
    { permission: "deny", ...both(handedOver("Cursor")) },
    both(WARNING),
    {},
    {},
  ],
  gemini: [
    { decision: "deny", reason: FORCE },
    { decision: "deny", reason: handedOver("Gemini CLI") },
    { systemMessage: WARNING },
    undefined,
    undefined,
  ],
  copilot: [
    { permissionDecision: "deny", permissionDecisionReason: FORCE },
    { permissionDecision: "ask", permissionDecisionReason: 'opc rule "publish": Think.' },
    { additionalContext: WARNING },
    undefined,
    undefined,
  ],
  opencode: [
    decision("deny", FORCE),
    decision("deny", handedOver("OpenCode")),
    before({ additionalContext: WARNING }),
    undefined,
    undefined,
  ],
};

describe.each(HOST_IDS)("on %s", (host) => {
  test("a denial, an ask, a warning and no objection are each in the host's own words", () => {
    const p = installed();
    const commands = ["git push -f", "npm publish", "make all", "git push", "ls"];
    expect(commands.map((command) => p.tryShell(host, command).reply)).toEqual(REPLIES[host]);
    expect(p.git("status", "--porcelain")).toBe("");
  });

  test("paths count from the project root, also from a subfolder and in a linked worktree", () => {
    const p = installed();
    p.git("worktree", "add", "--quiet", "-b", "other", "../other tree");
    const answers = [
      p.tryWrite(host, "data/a b.txt", { cwd: "src/deep" }),
      p.tryShell(host, "touch ../../data/a", { cwd: "src/deep" }),
      p.tryShell(host, "touch data/a", { cwd: "../other tree" }),
      p.tryShell(host, "touch data/a", { cwd: "src/deep" }),
      p.tryWrite(host, "../data/a"),
    ];
    expect(answers.map(({ answer }) => answer)).toEqual(["deny", "deny", "deny", "none", "none"]);
  });

  test("a BOM changes nothing, and input that cannot be read is denied without being quoted", () => {
    const p = installed();
    const text = (command) => payloadOf(host, "guard", shellFields(host, command), { cwd: p.root });
    const fire = (input) => p.fire(host, "guard", {}, { input });
    expect(fire(`\ufeff${text("git push -f")}\r\n`).text).toBe(FORCE);
    expect(fire(`\ufeff${text("git push")}`).answer).toBe("none");
    const torn = fire(text("git push hunter2").slice(0, -1));
    expect(torn).toMatchObject({ answer: "deny", text: expect.stringContaining("opc doctor") });
    expect(torn.text).not.toContain("hunter2");
  });

  test.for(["dash", "bash"])("under %s without Node, only what the filter matched is denied", (shell, { skip }) => {
    skip(!findProgram(shell), `${shell} is not installed`);
    const p = installed();
    const env = p.withoutNode(shell);
    expect(p.tryShell(host, "git push", { env })).toMatchObject({
      answer: "deny",
      text: expect.stringContaining("on PATH"),
    });
    expect(p.tryShell(host, "ls", { env })).toMatchObject({ answer: "none", stderr: "" });
    const stop = HOSTS[host].holdsStops && p.tryStop(host, 0, { env });
    if (stop) expect(stop).toMatchObject({ answer: "none", stderr: expect.stringContaining("on PATH") });
    expect(p.fire(host, "start", {}, { env }).answer).toBe("none");

    symlinkSync(process.execPath, `${env.PATH}/node`);
    expect(p.tryShell(host, "git push -f # \\\\ %s $(no) 日本", { env }).text).toBe(FORCE);
  });
});

test("every script passes ShellCheck", ({ skip }) => {
  const shellcheck = findProgram("shellcheck");
  skip(!shellcheck, "shellcheck is not installed");
  const p = installed();
  const scripts = readdirSync(p.path(".claude/opc")).filter((name) => name.endsWith(".sh"));
  expect(scripts).toContain("guard.sh");
  const inline = p.launch("codex", "guard")[1][1].replace(/^sh -c '|'$/g, "");
  p.write(".claude/opc/inline", `#!/bin/sh\n${inline}\n`);
  expect(p.exec(shellcheck, [...scripts, "inline"], { cwd: ".claude/opc" })).toMatchObject({ exit: 0, stdout: "" });
});

test("Codex's Windows command starts Node directly, and gets the same answer", () => {
  const p = installed();
  const input = `\ufeff${payloadOf("codex", "guard", shellFields("codex", "git push -f"), { cwd: p.root })}`;
  // This line means the same to PowerShell and to sh.
  const { commandWindows } = JSON.parse(p.read(".codex/hooks.json")).hooks.PreToolUse[0].hooks[0];
  const { stdout } = p.exec("sh", ["-c", commandWindows], { cwd: "src", input });
  expect(JSON.parse(stdout)).toEqual(REPLIES.codex[0]);
});

test("when Cursor runs Claude Code's hook, it answers as Cursor's would, unless that is installed", () => {
  const p = installed();
  const input = payloadOf("cursor", "guard", shellFields("cursor", "git push -f"), {});
  const fire = () => p.fire("claude", "guard", {}, { input, env: { CURSOR_PROJECT_DIR: p.root } }).reply;
  expect(fire()).toEqual({});
  p.must("uninstall", "cursor");
  expect(fire()).toEqual(REPLIES.cursor[0]);
});

test("when Copilot CLI runs Claude Code's hook, that answers only if Copilot's own is not installed", () => {
  const p = installed();
  const patch = "*** Begin Patch\n*** Add File: data/a\n+a\n*** End Patch\n";
  const fields = { timestamp: "2026-12-29T17:33:34.491Z", tool_name: "Edit", tool_input: patch };
  const fire = (env) => p.fire("claude", "guard", fields, { env }).answer;
  const underCopilot = { COPILOT_PROJECT_DIR: p.root };
  expect([fire(underCopilot), fire({})]).toEqual(["none", "deny"]);
  rmSync(p.path(HOSTS.copilot.hookSettings));
  expect(fire(underCopilot)).toBe("deny");
});

test("each host's other ways to edit, search and name an MCP tool meet the same rules", () => {
  const p = installed();
  const patchText = "*** Begin Patch\n*** Add File: data/a\n+a\n*** End Patch\n";
  const calls = [
    ["gemini", "replace", { file_path: "data/a", old_string: "a", new_string: "b" }, "deny"],
    ["gemini", "run_shell_command", { command: "touch a", dir_path: "data" }, "deny"],
    ["gemini", "grep_search", { pattern: "a", dir_path: "secret.txt" }, "deny"],
    ["gemini", "mcp_my-db_drop_table", {}, "deny"],
    ["gemini", "mcp_my-db_select", {}, "none"],
    ["copilot", "apply_patch", patchText, "deny"],
    ["copilot", "bash", JSON.stringify({ command: "git push -f" }), "deny"],
    ["copilot", "rg", { pattern: "a", paths: ["src", "secret.txt"] }, "deny"],
    ["copilot", "rg", { pattern: "a", paths: ["src"] }, "none"],
    ["copilot", "my-db-drop_table", {}, "deny"],
    ["opencode", "apply_patch", { patchText }, "deny"],
    ["opencode", "read", { filePath: "secret.txt" }, "deny"],
    ["opencode", "bash", { command: "touch a", workdir: "data" }, "deny"],
  ];
  const answered = calls.map(([host, tool, input]) => {
    const { callKeys } = HOSTS[host];
    return [host, tool, input, p.fire(host, "guard", { [callKeys.name]: tool, [callKeys.input]: input }).answer];
  });
  expect(answered).toEqual(calls);
});

test("OpenCode's plugin names MCP tools and a subagent's chat for the guard, and denies when that is broken", async () => {
  const p = installed();
  const plugin = await import(p.path(HOSTS.opencode.hookSettings));
  const hooks = await plugin.OpcHooks({ directory: p.root });
  const call = (tool) => hooks["tool.execute.before"]({ tool, sessionID: "child" }, { args: {} });
  await hooks.config({ mcp: { my: {}, "my-db": {} } });
  await hooks.event({ event: { type: "session.created", properties: { info: { id: "child", parentID: "main" } } } });

  await expect(call("my-db_drop_table")).rejects.toThrow('opc rule "db"');
  await call("my-db_select");
  const env = {};
  await hooks["shell.env"]({ sessionID: "child" }, { env });
  expect(env).toEqual({ OPENCODE_SESSION_ID: "main" });
  rmSync(p.path(".opencode/opc/guard.sh"));
  await expect(call("my-db_select")).rejects.toThrow("opc doctor");
});

test("a project that is opened through a link is still the project", () => {
  const p = installed();
  symlinkSync(p.root, p.path("../link"));
  expect(p.tryWrite("claude", "../link/data/a", { cwd: "../link" }).answer).toBe("deny");
});

test("the guard needs nothing from .opc/, and denies with a hint when its own rules are damaged", () => {
  const p = installed();
  rmSync(p.path(".opc"), { recursive: true });
  expect(p.tryShell("claude", "git push -f").text).toBe(FORCE);
  p.write(".claude/opc/rules", "{");
  expect(p.tryShell("claude", "git push")).toMatchObject({
    answer: "deny",
    text: expect.stringContaining("opc install"),
  });
  expect(p.tryShell("claude", "ls").answer).toBe("none");
  expect(p.tryStop("claude").answer).toBe("none");
});

test("the code cache is made once, is never stale, and goes with the hooks", () => {
  const p = installed();
  const [code, cache] = [".claude/opc/hook-code", ".claude/opc/hook-code.cache"];
  const said = () => p.tryShell("claude", "git push -f").text;
  said();
  const made = statSync(p.path(cache)).mtimeMs;
  expect([said(), statSync(p.path(cache)).mtimeMs]).toEqual([FORCE, made]);

  p.exec("truncate", ["-s", "2000", cache]);
  expect(said()).toBe(FORCE);
  const original = p.read(code);
  p.write(code, original.replaceAll("opc rule", "new rule"));
  expect(said()).toMatch(/^new rule/);

  p.write(code, original);
  p.must("uninstall", "claude");
  expect(p.exists(".claude")).toBe(false);
});

test("a denial is logged by its rule, with nothing that the agent typed", () => {
  const p = installed();
  p.tryShell("claude", "TOKEN=hunter2 git push -f https://me:hunter2@example.com/a");
  p.tryWrite("codex", "data/hunter2", { content: "hunter2" });
  p.tryShell("cursor", "npm publish --otp hunter2");
  p.tryShell("claude", "make all");

  const log = p.read(".opc/runs/.denials.jsonl");
  expect(
    log
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { host: "claude", action: "deny", policy: "team", rule: "force", command: "git push" },
    { host: "codex", action: "deny", rule: "data", tool: "apply_patch" },
    { host: "cursor", action: "ask", rule: "publish" },
  ]);
  expect(p.exec("grep", ["-r", "hunter2", "."]).stdout).toBe("");
});

test("`during` follows a run from step to step", () => {
  const p = installed();
  const answers = () => [p.tryWrite("claude", "src/a.js").answer, p.tryShell("claude", "npm install").answer];
  const submit = ({ work: [{ ticket }] }) => p.json(["submit", ticket], { input: '{"summary":"Done."}' });
  expect(answers()).toEqual(["none", "none"]);
  const atTests = p.json(["start", "ship"]);
  expect(answers()).toEqual(["deny", "deny"]);
  const atCode = submit(atTests);
  expect(answers()).toEqual(["none", "deny"]);
  submit(atCode);
  expect(answers()).toEqual(["none", "none"]);
});

test("`holder-only` knows a chat by its id, and judges the tree that is pushed", () => {
  const p = installed();
  p.git("worktree", "add", "--quiet", "-b", "other", "../other");
  const push = (host, chat, command = "git push", options = {}) => p.tryShell(host, command, { chat, ...options });
  expect(push("claude", "bob").answer).toBe("none");
  p.opc(["start", "ship", "--subject", "PAY-1"], { env: { CLAUDE_CODE_SESSION_ID: "ann" } });

  expect(push("claude", "ann").answer).toBe("none");
  expect(push("claude", "bob")).toMatchObject({
    answer: "deny",
    text: expect.stringContaining('claude:ann holds "PAY-1"'),
  });
  expect(push("codex", "ann").answer).toBe("deny");
  expect(push("cursor", "bob").answer).toBe("tell");
  expect(push("cursor", "bob", "git push", { env: { OPC_ACTOR: "bob" } }).answer).toBe("deny");
  expect(push("claude", "bob", "git -C ../other push").answer).toBe("none");
  expect(push("claude", "bob", "cd '../the project' && git push", { cwd: "../other" }).answer).toBe("deny");
});

describe("opc guard", () => {
  test("says what the page on policies shows", () => {
    expect(follow(readPage("docs/policies.md"), folder())).toBeGreaterThan(0);
  });

  test("explains each rule that objects, strongest first", () => {
    const { exit, stdout } = installed().opc(["guard", "make all && cd src && sudo git push -uf"]);
    expect(exit).toBe(1);
    expect(stdout).toMatchInlineSnapshot(`
      "deny    force (policy team)
        It's "bad": $(no) \\n.
        It would run: git push -uf
        Matched command: git push
        Matched flags: -f

      warn    slow (policy team)
        It is slow.
        It would run: make all
        Matched command: make all
      "
    `);
  });

  test("has an exit code and a JSON value for each answer, and logs nothing", () => {
    const p = installed();
    const calls = [["git push -f"], ["npm publish"], ["make all"], ["ls"], ["--write", "data/a"], ["--read", "data/a"]];
    expect(calls.map((call) => p.json(["guard", ...call]))).toMatchObject([
      { exit: 1, action: "deny", rule: "force" },
      { exit: 3, action: "ask", rule: "publish", reason: "Think." },
      { exit: 0, action: "warn", rule: "slow" },
      { exit: 0, action: "none" },
      { exit: 1, action: "deny", rule: "data" },
      { exit: 0, action: "none" },
    ]);
    expect(p.exists(".opc/runs/.denials.jsonl")).toBe(false);
  });

  test("judges by the sources as they are now, and runs nothing", () => {
    const p = installed();
    p.write(".opc/policies/more.yaml", { rules: [{ id: "web", tool: "WebFetch", action: "deny" }] });
    expect(p.json(["guard", "--tool", "WebFetch"]).rule).toBe("web");
    expect(p.must("guard", "echo $(touch made)").stdout).toContain("No rule objects");
    expect(p.exists("made")).toBe(false);
  });

  test.each([[[]], [["git", "push", "-f"]], [["ls", "--write", "a"]]])("with %j says how to call it", (args) => {
    expect(installed().opc(["guard", ...args])).toMatchObject({
      exit: 2,
      stderr: expect.stringContaining("in quotes"),
    });
  });
});
