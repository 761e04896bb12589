/** Stand-ins for each host's command line, which print their events and then stay. */
import { expect, test } from "vitest";
import { DRIVERS } from "#hosts/drivers.ts";
import { HOST_IDS, HOSTS } from "#protocol/hosts.ts";
import { project } from "#support/project.ts";
import { callOnce } from "./calls.ts";

// Longer than the tail of a log that is kept for messages.
const REPLY = { summary: "é".repeat(70_000) };
const TEXT = JSON.stringify(REPLY);

const EVENTS = {
  claude: [{ type: "result", subtype: "success", structured_output: REPLY }],
  cursor: [{ type: "result", result: TEXT }],
  codex: [{ type: "item.completed", item: { type: "agent_message", text: TEXT } }, { type: "turn.completed" }],
  gemini: [
    { type: "message", role: "assistant", content: TEXT },
    { type: "result", status: "success" },
  ],
  copilot: [
    { type: "assistant.message", data: { content: TEXT } },
    { type: "result", exitCode: 0 },
  ],
  opencode: [
    { type: "step_start" },
    { type: "text", part: { text: TEXT } },
    { type: "step_finish", part: { reason: "stop" } },
  ],
};

function staying(host, events) {
  const box = project({}, { git: false });
  box.write("../events", events.map((event) => JSON.stringify(event)).join("\n"));
  const version = "2026.11.13-abc1234 GitHub Copilot";
  const script = `#!/bin/sh\n[ -n "$OPC_TICKET" ] || exec echo ${version}\necho $$ > ~/pid\ncat ~/events\nexec sleep 120\n`;
  box.write(`../bin/${HOSTS[host].programs[0]}`, script, 0o755);
  return box;
}

test.each(HOST_IDS)("%s is ended soon after its answer, which is kept", async (host) => {
  const box = staying(host, EVENTS[host]);
  expect((await callOnce(box, host)).answer).toEqual({ reply: REPLY });
  expect(() => process.kill(Number(box.read("../pid")), 0)).toThrow("ESRCH");
});

test("an answer that came just before the timeout is kept, and no answer is not made up", async () => {
  const effect = { timeoutMs: 1000 };
  expect((await callOnce(staying("cursor", EVENTS.cursor), "cursor", effect)).answer).toEqual({ reply: REPLY });
  const unclosed = staying("codex", EVENTS.codex.slice(0, 1));
  expect((await callOnce(unclosed, "codex", effect)).answer.lost).toContain("timeout");
});

test("Claude Code's result is not final once another turn has begun", () => {
  const endingAfter = (event) => DRIVERS.claude.read([...EVENTS.claude, event]).ending?.kind;
  expect(endingAfter({ type: "system", subtype: "init" })).toBeUndefined();
  expect(endingAfter({ type: "assistant" })).toBeUndefined();
  expect(endingAfter({ type: "system", subtype: "hook_response" })).toBe("answered");
});
