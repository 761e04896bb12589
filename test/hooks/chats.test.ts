/** What the hooks do for a chat that drives a run, with no policy at all. */
import { expect, test } from "vitest";
import { installedOnce } from "./installed-once.ts";

const installed = installedOnce({
  ".opc/flows/ship.yaml": `
    steps:
      - { id: drafting, agent: reader, prompt: Go }
      - { id: approval, ask: Ship it? }
  `,
  ".opc/flows/nap.yaml": { steps: [{ wait: "2h" }] },
});

function driven(env = { CLAUDE_CODE_SESSION_ID: "chat-1" }) {
  const p = installed();
  const { run, work } = p.json(["start", "ship"], { env });
  const submit = () => p.opc(["submit", work[0].ticket], { env, input: '{"summary":"Done."}' });
  return { p, run, submit };
}

test("the chat that owns a run is told to go on, until the run waits for a person", () => {
  const { p, run, submit } = driven();
  expect(p.tryStop("claude")).toMatchObject({ answer: "hold", text: expect.stringContaining(`next --run ${run}`) });
  expect(p.tryStop("claude", 0, { chat: "another" }).answer).toBe("none");
  expect([1, 2, 3].map((tries) => p.tryStop("claude", tries).answer)).toEqual(["hold", "hold", "none"]);
  submit();
  expect(p.tryStop("claude").reply).toBeUndefined();
});

test("a chat is not held while its run sleeps, but is once that is due", () => {
  const p = installed();
  const { run, wakeAt } = p.json(["start", "nap"], { env: { CLAUDE_CODE_SESSION_ID: "chat-1" } });
  expect(p.tryStop("claude").reply).toBeUndefined();
  expect(p.fire("claude", "start").text).toContain(`sleeps until ${wakeAt}`);
  const file = `.opc/runs/${run}/summary.json`;
  p.write(file, { ...JSON.parse(p.read(file)), wakeAt: new Date().toISOString() });
  expect(p.tryStop("claude").answer).toBe("hold");
});

test("a paused run lets its chat stop, and only a person ends the pause", () => {
  const { p } = driven();
  p.must("pause");
  expect(p.tryStop("claude").answer).toBe("none");
  expect(p.fire("claude", "start", { source: "compact" }).text).toContain("a person has paused it");
  expect(p.tryShell("claude", "opc resume").answer).toBe("ask");
  p.must("resume");
  expect(p.tryStop("claude").answer).toBe("hold");
});

test("in plan mode, where it could not go on, the chat is not held for its run", () => {
  const { p } = driven();
  expect(p.tryStop("claude", 0, { fields: { permission_mode: "plan" } }).reply).toBeUndefined();
  expect(p.tryStop("claude").answer).toBe("hold");
});

test("on Cursor, whose commands do not know their chat, the chat that ran opc owns the run", () => {
  const { p } = driven({});
  expect(p.tryStop("cursor").answer).toBe("none");
  p.tryShell("cursor", "node .opc/dist/opc.mjs start ship");
  expect(p.tryStop("cursor").answer).toBe("hold");
});

test("the brief names the run, the step and the next command, and then the decision that it waits for", () => {
  const { p, run, submit } = driven();
  const brief = (fields = {}) => p.fire("claude", "start", { source: "compact", ...fields });
  expect(brief().text).toBe(
    `This chat is driving a run.\nThe opc run ${run} (ship) is at drafting. To go on, run \`node .opc/dist/opc.mjs next --run ${run}\` and do what it prints.`,
  );
  expect(brief({ agent_id: "a-subagent" }).answer).toBe("none");
  submit();
  expect(brief().text).toMatch(/at approval and waits for a person's decision .*Ship it\?/);
  p.opc(["decide", "approve"]);
  p.opc(["next"]);
  expect(brief().answer).toBe("none");
});

test("after a restart, each host's new chat hears of the run, but is not told to take it up", () => {
  const { p } = driven();
  const text = expect.stringMatching(/only if the user asks.*\n.* at drafting/);
  const context = { hookSpecificOutput: { hookEventName: "SessionStart", additionalContext: text } };
  const replies = ["claude", "codex", "cursor"].map((host) => p.fire(host, "start", {}, { chat: "new" }).reply);
  expect(replies).toEqual([context, context, { additional_context: text }]);
});
