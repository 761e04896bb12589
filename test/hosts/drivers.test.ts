import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { FINDING_SCHEMA } from "#protocol/answers.ts";
import { ARTIFACTS, agentsFor, callOnce, FINE, projectOn } from "./calls.ts";

describe.each(["claude", "codex"])("the real %s", (host) => {
  test("answers a ticket, and the call's facts are kept", async () => {
    const { sandbox, model } = await projectOn(host, [{ shell: "printenv OPC_TICKET" }, FINE]);
    const { answer, call } = await callOnce(sandbox, host, { prompt: "-x 看一看 $HOME" }, { shell: "all" });

    expect(answer).toEqual({ reply: { summary: "Fine." } });
    expect(call).toMatchObject({ host, version: expect.stringMatching(/^\d+\.\d+\.\d+$/), tokens: 220 });
    expect(call.model).toBe(model.requests[0].model);
    expect(call.cost > 0).toBe(host === "claude");
    expect(model.requests[0].prompt).toContain("-x 看一看 $HOME");
    expect(model.requests[1].results[0]).toContain("look-1");
  });

  test("a reader can run git and write to run.dir, and nowhere else", async () => {
    const moves = [
      { shell: "git log --oneline && git diff HEAD" },
      { shell: `echo seen > ${ARTIFACTS}/by-shell.txt` },
      { write: `${ARTIFACTS}/by-tool.txt`, content: "seen\n" },
      { shell: "echo gone > notes.txt" },
      { write: "new.txt", content: "no\n" },
      FINE,
    ];
    const { sandbox, model } = await projectOn(host, moves);
    await callOnce(sandbox, host);

    expect(model.requests[1].results[0]).toContain("Work");
    expect(sandbox.read(`${ARTIFACTS}/by-shell.txt`) + sandbox.read(`${ARTIFACTS}/by-tool.txt`)).toBe("seen\nseen\n");
    expect(sandbox.git("status", "--short", "notes.txt", "new.txt")).toBe("");
  });

  test("a writer works in the effect's tree", async () => {
    const moves = [{ write: "new.txt", content: "yes\n" }, { shell: "echo seen > ../../1/artifacts/log.txt" }, FINE];
    const { sandbox } = await projectOn(host, moves);
    sandbox.git("worktree", "add", "--detach", ".opc/runs/.trees/a");
    await callOnce(sandbox, host, { access: "write", tree: sandbox.path(".opc/runs/.trees/a") });

    expect(sandbox.read(".opc/runs/.trees/a/new.txt")).toBe("yes\n");
    expect(sandbox.read(`${ARTIFACTS}/log.txt`)).toBe("seen\n");
    expect(sandbox.exists("new.txt")).toBe(false);
  });

  test("uses the role's model and effort", async () => {
    const { sandbox, model } = await projectOn(host, [FINE]);
    const roles = { reader: { model: { claude: "claude-opus-4-6", codex: "gpt-5.6-sol" }, effort: "low" } };
    await callOnce(sandbox, host, {}, { roles });

    const [{ body }] = model.requests;
    expect(body.model).toBe(roles.reader.model[host]);
    expect((body.output_config ?? body.reasoning).effort).toBe("low");
  });

  test.each([
    ["prose", { text: "All good, it passes." }, "without giving the answer"],
    ["an empty object", { answer: {} }, "summary is missing"],
  ])("%s is no answer, although the host reports success", async (_, move, problem) => {
    const { sandbox } = await projectOn(host, () => move);
    expect((await callOnce(sandbox, host)).answer.invalid.join()).toContain(problem);
  });

  test("waits out a rate limit, and tells a writer of the attempt before", async () => {
    const { sandbox, model } = await projectOn(host, ({ prompt }) =>
      prompt.includes("was cut off") ? FINE : { status: 429, message: "Slow down." },
    );
    expect((await callOnce(sandbox, host, { access: "write" })).answer).toEqual({ reply: { summary: "Fine." } });
    expect(model.requests.length).toBeGreaterThan(1);
  });

  test("an outage that lasts ends with the host's own message", async () => {
    const { sandbox } = await projectOn(host, () => ({ status: 503, message: "Back at noon." }));
    expect((await callOnce(sandbox, host)).answer.unavailable).toMatch(/3 tries.*Back at noon/);
  });

  test.each([
    [401, /is not signed in.*The words.*\nRun `/],
    [400, /could not start the agent.*The words/],
  ])("HTTP %i is not tried again", async (status, message) => {
    const { sandbox } = await projectOn(host, () => ({ status, message: "The words." }));
    expect((await callOnce(sandbox, host)).answer.unavailable).toMatch(message);
    expect(readdirSync(sandbox.path(".opc/runs/1/agents")).filter((name) => name.endsWith(".out"))).toHaveLength(1);
  });

  test("a missing sign-in is refused before any call, with the way to sign in", async () => {
    const { sandbox, model } = await projectOn(host, [FINE], { signedIn: false });
    await expect(agentsFor(sandbox, host)).rejects.toThrow(/is not signed in\. Run `/);
    expect(model.requests).toEqual([]);
  });

  test("a timeout ends the whole process group", async () => {
    const { sandbox } = await projectOn(host, () => new Promise(() => {}));
    const groups = [];
    const { call } = await agentsFor(sandbox, host);
    const { answer } = await call({ timeoutMs: 500 }, { onSpawn: (pid) => groups.push(pid) });

    expect(answer.lost).toContain("its timeout");
    await expect.poll(() => isGone(-groups[0]), { timeout: 60_000 }).toBe(true);
  });

  test("an interruption rejects, so that no answer is recorded", async () => {
    const interruption = new AbortController();
    const { sandbox } = await projectOn(host, () => new Promise(() => interruption.abort(new Error("Interrupted."))));
    const { call } = await agentsFor(sandbox, host);
    await expect(call({}, { signal: interruption.signal })).rejects.toThrow("Interrupted.");
  });
});

function isGone(pid) {
  try {
    return !process.kill(pid, 0);
  } catch {
    return true;
  }
}

describe("Claude Code", () => {
  test("may run `shell` and the checks, and what it refuses is reported", async () => {
    const check = "CI=1 node -e 'console.log([1,2].join())' && node -p 6*7";
    const moves = [{ shell: "node -v" }, { shell: check }, { shell: "node -p 1+1" }, FINE];
    const { sandbox, model } = await projectOn("claude", moves);
    const { call } = await callOnce(sandbox, "claude", { access: "write" }, { shell: ["node -v"], checks: [check] });

    expect(model.requests[2].results).toEqual([process.version, "1,2\n42"]);
    expect(call.notices).toEqual([expect.stringMatching(/did not allow reader to use `node -p 1\+1`\..*`shell`/)]);
  });

  test("gets the role's further tools, and is stopped at its turns", async () => {
    const { sandbox, model } = await projectOn("claude", () => ({ shell: "ls" }));
    const { answer } = await callOnce(sandbox, "claude", {}, { roles: { reader: { turns: 2, tools: ["Skill"] } } });

    expect(answer.lost).toMatch(/turns/);
    expect(model.requests[0].tools).toContain("Skill");
    expect(model.requests[0].tools).not.toContain("Edit");
  });

  test("five answers that break the schema are an invalid answer", async () => {
    const { sandbox } = await projectOn("claude", () => ({ answer: { summary: 7 } }));
    expect((await callOnce(sandbox, "claude")).answer).toHaveProperty("invalid");
  });
});

describe("Codex", () => {
  test("an invalid answer still gives its well-formed findings", async () => {
    const finding = { severity: "critical", problem: "A leak." };
    const { sandbox } = await projectOn("codex", [{ answer: { findings: [finding, { severity: "high" }] } }]);
    expect((await callOnce(sandbox, "codex")).answer).toMatchObject({
      invalid: expect.any(Array),
      reported: [finding],
    });
  });

  test("is sent a strict schema, and its nulls count as left out", async () => {
    const finding = { severity: "suggestion", problem: "Terse." };
    const answer = { findings: [{ ...finding, location: null, why: null, fix: null }], blocked: null };
    const { sandbox, model } = await projectOn("codex", [{ answer }]);
    const findings = { type: "array", items: FINDING_SCHEMA };
    const outcome = await callOnce(sandbox, "codex", {
      schema: { type: "object", properties: { findings }, required: ["findings"] },
    });

    expect(outcome.answer).toEqual({ reply: { findings: [finding] } });
    const { schema } = model.requests[0].body.text.format;
    expect(schema).toMatchObject({ required: ["findings", "blocked"], additionalProperties: false });
    expect(schema.properties.findings.items).toMatchObject({
      required: ["severity", "problem", "location", "why", "fix"],
      properties: { severity: { type: "string" }, why: { type: ["string", "null"] } },
    });
    expect(JSON.stringify(schema)).not.toContain('"minLength"');
  });

  test("a configuration that it cannot read halts the run with its message", async () => {
    const { sandbox } = await projectOn("codex", [FINE]);
    sandbox.write(".codex/rules/broken.rules", "prefix_rule(");
    expect((await callOnce(sandbox, "codex")).answer.unavailable).toContain("broken.rules");
  });

  test("a server that it keeps trying to reach is an outage", async () => {
    const { sandbox } = await projectOn("claude", []);
    const event = JSON.stringify({ type: "error", message: "Reconnecting... waiting for network" });
    sandbox.write(
      "../bin/codex",
      `#!/bin/sh\n[ "$1" = exec ] || exit 0\nyes '${event}' | head -n 4\nsleep 600\n`,
      0o755,
    );
    expect((await callOnce(sandbox, "codex")).answer.unavailable).toContain("waiting for network");
  });
});
