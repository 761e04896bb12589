import { expect, test } from "vitest";
import { project } from "#support/project.ts";
import { agentsFor, callOnce, useCursor } from "./calls.ts";

test("the schema travels in the prompt, and the last message is the answer", async () => {
  const sandbox = project();
  const calls = useCursor(sandbox, {
    says: ['I will say {"summary": "Early."}', 'Here:\n```json\n{"summary": "Late."}\n```'],
  });
  const outcome = await callOnce(
    sandbox,
    "cursor",
    { access: "write" },
    { roles: { reader: { model: { cursor: "big" } } } },
  );

  expect(outcome).toEqual({
    answer: { reply: { summary: "Late." } },
    call: { host: "cursor", version: "2026.11.13-abc1234", model: "big", tokens: 1110 },
  });
  const [{ flags, prompt, ticket }] = calls();
  expect(flags).toMatchObject({ print: true, trust: true, force: true, sandbox: "enabled", workspace: sandbox.root });
  expect(prompt).toMatch(/^Look\..*"summary":\{"type":"string"\}/s);
  expect(ticket).toBe("look-1");
});

test("a reviewer runs in ask mode", async () => {
  const sandbox = project();
  const calls = useCursor(sandbox, { says: ['{"summary": "Fine."}'] });
  await callOnce(sandbox, "cursor", { purpose: "review" });
  expect(calls()[0].flags.mode).toBe("ask");
  expect(calls()[0].flags.force).toBeUndefined();
});

test.each([
  ["prose", { says: ["It all passes."] }, "invalid", "without giving the answer"],
  ["a quoted answer", { says: ['I cannot honestly return {"summary": "Fine."}'] }, "invalid", "without giving"],
  ["a retracted answer", { says: ['{"summary": "Fine."}\nBut I read nothing.'] }, "invalid", "without giving"],
  ["two objects", { says: ['{"summary": "A"} or {"blocked": "B"}'] }, "invalid", "without giving the answer"],
  ["an answer over the limit", { says: [JSON.stringify({ summary: "x".repeat(2 ** 20) })] }, "invalid", "1 MB"],
  ["an error under exit 0", { says: ['{"summary": "Rate limit reached."}'], isError: true }, "unavailable", "3 tries"],
  ["output that is cut off", { says: ['{"summary": "Fine."}'], cutOff: true }, "lost", "no answer"],
  ["a refused key", { stderr: "Error: Authentication required." }, "unavailable", "agent login"],
  ["an unknown model", { stderr: "Cannot use this model: big." }, "unavailable", "Cannot use this model"],
])("%s is not a reply", async (_, plan, kind, words) => {
  const sandbox = project();
  useCursor(sandbox, plan);
  expect(String((await callOnce(sandbox, "cursor")).answer[kind])).toContain(words);
});

test("a missing sign-in is refused before any call", async () => {
  const sandbox = project();
  useCursor(sandbox, { status: "Not logged in" });
  await expect(agentsFor(sandbox, "cursor")).rejects.toThrow("Run `agent login`");
});

test("a sandbox that cannot start is explained, and not slept on", async () => {
  const sandbox = project();
  const stderr = `Error: Sandbox mode is enabled but not available on this system.
    Run 'agent sandbox disable' to switch to allowlist mode.`;
  const calls = useCursor(sandbox, { stderr });
  const { answer, outage } = await callOnce(sandbox, "cursor");
  expect(answer.unavailable).toMatch(/not available on this system.*AppArmor.*`shell: all`/s);
  expect([outage, calls().length]).toEqual([undefined, 1]);
});

test("another vendor's `agent` is never given a task, and does not hide Cursor's", async () => {
  const sandbox = project();
  sandbox.addProgram("agent", 'echo "$*" >>"$HOME/asked"; echo other 0.2.106', "other");
  await expect(agentsFor(sandbox, "cursor")).rejects.toThrow(/other.agent(\.cmd)? is not Cursor's/);

  useCursor(sandbox, { says: ['{"summary": "Fine."}'] });
  expect((await callOnce(sandbox, "cursor")).answer).toEqual({ reply: { summary: "Fine." } });
  expect(sandbox.read("../asked")).toBe("--version\n--version\n");
});
