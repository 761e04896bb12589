import { rmSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { readPrinted } from "#protocol/printed.ts";
import { stage } from "#support/effects.ts";
import { ON_WINDOWS } from "#support/system.ts";
import { endGroup } from "#system/process-groups.ts";
import { runProcess } from "#system/run-process.ts";

const plain = () => stage({}, { git: false });
const PATIENTLY = { timeout: 60_000 };
/** An ended process that nobody has collected yet still has an id. */
const isRunning = (box, pid) => /^\s*[^Z\s]/.test(box.exec("ps", ["-o", "stat=", "-p", pid]).stdout);
/** Windows has no signals. */
const testSignals = test.skipIf(ON_WINDOWS);

describe("a command", () => {
  test("runs at the root with its variables and input, which stay text", async () => {
    const box = plain();
    const env = { NAME: "$(touch hacked) `x`" };
    const answer = await box.command(
      'node -p "process.cwd()"; echo "$NAME"; cat; touch "$OPC_ARTIFACTS/x"; echo oops >&2; exit 7',
      {
        env,
        stdin: "in\n",
      },
    );
    expect(answer).toEqual({
      code: 7,
      stdout: `${box.root}\n${env.NAME}\nin\n`,
      stderr: "oops\n",
      log: expect.any(String),
    });
    expect([box.exists(".opc/runs/r1/artifacts/x"), box.exists("hacked")]).toEqual([true, false]);
  });

  test.each([
    [undefined, {}, "1"],
    ["false", {}, "false"],
    [undefined, { CI: "" }, ""],
  ])("with CI=%s around it and %j of its own sees CI=%s", async (outer, env, seen) => {
    vi.stubEnv("CI", outer);
    onTestFinished(() => vi.unstubAllEnvs());
    expect((await plain().command('printf %s "$CI"', { env })).stdout).toBe(seen);
  });

  test("says when it is missing, was killed or was sandboxed", async () => {
    const box = plain();
    expect((await box.command("no-such-program")).code).toBe(127);
    if (!ON_WINDOWS) expect((await box.command("kill -9 $$")).code).toBe(137);
    vi.stubEnv("CODEX_SANDBOX_NETWORK_DISABLED", "1");
    expect(await box.command("cat")).toMatchObject({ code: 0, sandboxed: true });
  });

  // There a program that is not found is tried in cmd.exe, which has its own code for that.
  test.skipIf(ON_WINDOWS)("says when its program cannot be started", async () => {
    const box = plain();
    const missing = await runProcess({
      program: "no-such-program",
      args: [],
      cwd: box.root,
      env: box.env,
      log: box.path("log"),
    });
    expect([missing.code, box.read(missing.stderrFile)]).toEqual([127, expect.stringContaining("no-such-program")]);
  });

  test("keeps all output in its log, the end in its answer, and reads the whole as its format", async () => {
    const box = plain();
    const text = "€".repeat(50_000);
    const { stdout, log, printed } = await box.command("cat", { stdin: JSON.stringify(text), format: "json" });
    expect([stdout, statSync(log).size, printed]).toEqual([`${"€".repeat(21_845)}"`, 150_002, { json: text }]);
  });

  // Windows loses track of it, and cannot remove a folder that is in use.
  test.skipIf(ON_WINDOWS)("is not held up by a child in the background", async () => {
    const box = plain();
    box.context.onSpawn = (pid) => onTestFinished(() => endGroup(pid));
    expect(await box.command("sleep 600 & echo started")).toMatchObject({ code: 0, stdout: "started\n" });
  });

  testSignals("that times out has failed, even if it exits with 0", async () => {
    const answer = await plain().command("trap 'exit 0' TERM; sleep 600 & wait", { timeoutMs: 300 });
    expect([answer.timedOut, answer.code]).toEqual([true, 143]);
  });

  testSignals("that is aborted rejects, and takes along a child that ignores the request", async () => {
    const box = plain();
    const controller = new AbortController();
    box.context.signal = controller.signal;
    const running = box.command(`sh -c 'trap "" TERM; echo $$ > pid.tmp; mv pid.tmp pid; exec sleep 600' & wait`);
    const pid = await vi.waitFor(() => box.read("pid").trim(), PATIENTLY);
    expect(isRunning(box, pid)).toBe(true);
    controller.abort();
    await expect(running).rejects.toThrow();
    await vi.waitFor(() => expect(isRunning(box, pid)).toBe(false), PATIENTLY);
  });

  test("that times out is ended, with the programs of its pipe", async () => {
    const box = plain();
    const answer = await box.command("(while :; do echo . >> beats; sleep 0.1; done) | cat", { timeoutMs: 1000 });
    expect([answer.timedOut, answer.code === 0]).toEqual([true, false]);
    box.write("beats", "");
    await sleep(500);
    expect(box.read("beats")).toBe("");
  });

  test("that cannot be started is a failure with a hint", async () => {
    const box = plain();
    expect((await box.command("true", { env: { BIG: "x".repeat(200_000) } })).error).toMatch(/BIG.*stdin/);
    expect((await box.command("true", { tree: box.path("gone") })).error).toMatch(/is gone/);
  });

  test("whose log cannot be written rejects, so that nothing is recorded", async () => {
    const box = plain();
    box.write(".opc/runs/r1/logs", "in the way");
    await expect(box.command("touch ran")).rejects.toThrow();
    expect(box.exists("ran")).toBe(false);
    rmSync(box.path(".opc/runs/r1/logs"));
    expect((await box.command("touch ran")).code).toBe(0);
  });
});

test("a command of several lines fails at the first that fails, and one line is run as written", async () => {
  const box = stage();
  expect(await box.command("echo one\n(exit 3)\necho two\n")).toMatchObject({ code: 3, stdout: "one\n" });
  expect(await box.command("false; echo $?\n")).toMatchObject({ code: 0, stdout: "1\n" });
});

describe("printed output", () => {
  const finding = { severity: "warning", problem: "Too long." };
  const read = (value, format) => readPrinted(JSON.stringify(value), format, "/my repo");

  test("is a list of findings, bare or wrapped", () => {
    expect(read([{ ...finding, rule: "x", location: null }], "findings")).toEqual({ findings: [finding] });
    expect(readPrinted('\ufeff{"findings": []}\r\n', "findings")).toEqual({ findings: [] });
  });

  test("keeps the worst of a flood", () => {
    const { findings } = read([...Array(500).fill(finding), { ...finding, severity: "critical" }], "findings");
    expect([findings.length, findings[0].severity, findings.at(-1).problem]).toEqual([
      200,
      "critical",
      "302 more findings are not listed.",
    ]);
  });

  test("is SARIF", () => {
    const place = {
      physicalLocation: { artifactLocation: { uri: "file:///my%20repo/src/a%20b.js" }, region: { startLine: 4 } },
    };
    const results = [
      { ruleId: "eval", message: { text: "No eval." }, locations: [place] },
      { message: { text: "Plain." } },
      { level: "note", message: { text: "Minor." } },
      { level: "error", message: { text: "Accepted." }, suppressions: [{ kind: "inSource" }] },
      { kind: "pass", message: { text: "Fine." } },
    ];
    const tool = { driver: { rules: [{ id: "eval", defaultConfiguration: { level: "error" } }] } };
    expect(read({ runs: [{ tool, results }] }, "sarif").findings).toEqual([
      { severity: "critical", problem: "No eval. (eval)", location: "src/a b.js:4" },
      { severity: "warning", problem: "Plain." },
      { severity: "suggestion", problem: "Minor." },
    ]);
  });

  test.each(["file:///C:/my%20repo/src/a.js", "file:///c%3A/my%20repo/src/a.js"])("locates %s on Windows", (uri) => {
    const results = [{ message: { text: "No." }, locations: [{ physicalLocation: { artifactLocation: { uri } } }] }];
    const { findings } = readPrinted(JSON.stringify({ runs: [{ results }] }), "sarif", "C:\\my repo");
    expect(findings).toMatchObject([{ location: "src/a.js" }]);
  });

  test("takes a result's level from a rule that an extension of the tool holds", () => {
    const tool = { driver: {}, extensions: [{ rules: [{ id: "sql", defaultConfiguration: { level: "error" } }] }] };
    const results = [{ ruleId: "sql" }, { rule: { id: "sql" } }];
    expect(read({ runs: [{ tool, results }] }, "sarif").findings).toMatchObject([
      { severity: "critical" },
      { severity: "critical" },
    ]);
  });

  test("of a tool that did not finish counts only if it fails the check", () => {
    const broken = (level) =>
      read({ runs: [{ results: [{ level }], invocations: [{ executionSuccessful: false }] }] }, "sarif");
    expect(broken("error").findings).toMatchObject([{ severity: "critical" }]);
    for (const level of ["note", "warning"]) expect(broken(level).unreadable).toContain("did not finish");
  });

  test.each([
    ["findings", ""],
    ["findings", "All good!"],
    ["findings", "{}"],
    ["findings", "null"],
    ["findings", '[{"severity": "high", "problem": "x"}]'],
    ["json", "1 2"],
    ["sarif", "[]"],
    ["sarif", '{"runs": []}'],
    ["sarif", '{"runs": [null]}'],
    ["sarif", '{"runs": [{"results": null}]}'],
    ["sarif", '{"runs": [{"results": [], "invocations": [{"executionSuccessful": false}]}]}'],
  ])("as %s, %j is unreadable", (format, text) => {
    expect(readPrinted(text, format)).toEqual({ unreadable: expect.stringContaining("It must print") });
  });
});
