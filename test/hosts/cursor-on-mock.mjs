// Stands in for Cursor's `agent` as its documentation describes it: it asks the mock model, and runs the project's hooks.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

const flags = process.argv.slice(2);
const flag = (name) => (flags.includes(name) ? flags[flags.indexOf(name) + 1] : undefined);
const print = (event) => console.log(JSON.stringify(event));

if (flags.includes("--version")) console.log("2026.11.13-abc1234");
else await converse();

function fire(event, fields) {
  const { hooks } = existsSync(".cursor/hooks.json") ? JSON.parse(readFileSync(".cursor/hooks.json", "utf8")) : {};
  const [entry] = hooks?.[event] ?? [];
  if (!entry) return {};
  const input = JSON.stringify({ conversation_id: "chat", cursor_version: "3.30.14", cwd: "", ...fields });
  const env = { ...process.env, CURSOR_PROJECT_DIR: process.cwd() };
  return JSON.parse(spawnSync("sh", ["-c", entry.command], { input, env, encoding: "utf8" }).stdout);
}

function useTool(name, tool_input) {
  const call = { tool_name: name === "bash" ? "Shell" : name, tool_input };
  const { permission, agent_message } = fire("preToolUse", call);
  if (permission === "deny") return agent_message;
  if (flag("--mode") === "ask") return "Not available in ask mode.";
  if (name === "Write") writeFileSync(resolve(tool_input.file_path), tool_input.content);
  const output = name === "bash" ? spawnSync("sh", ["-c", tool_input.command], { encoding: "utf8" }).stdout : "";
  return output + (fire("postToolUse", { ...call, tool_output: output }).additional_context ?? "");
}

async function converse() {
  const model = flag("--model") ?? "Auto";
  const brief = fire("sessionStart", {}).additional_context ?? "";
  const messages = [{ role: "user", content: readFileSync(0, "utf8") + brief }];
  print({ type: "system", subtype: "init", model });
  for (let held = 0; ; ) {
    const body = JSON.stringify({ model, messages });
    const response = await fetch(`${process.env.MOCK_URL}/cursor/chat/completions`, { method: "POST", body });
    if (!response.ok) {
      console.error(`Error: ${response.status} ${(await response.json()).error.message}`);
      process.exit(1);
    }
    const [{ delta }] = JSON.parse(/^data: (.*)/.exec(await response.text())[1]).choices;
    messages.push(delta);
    const [{ function: called } = {}] = delta.tool_calls ?? [];
    if (called) {
      messages.push({ role: "tool", content: useTool(called.name, JSON.parse(called.arguments)) });
      continue;
    }
    const { followup_message } = fire("stop", { status: "completed", loop_count: held++ });
    if (!followup_message) return print({ type: "result", result: delta.content, usage: { inputTokens: 110 } });
    messages.push({ role: "user", content: followup_message });
  }
}
