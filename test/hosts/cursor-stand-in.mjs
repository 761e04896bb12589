#!/usr/bin/env node
// Stands in for Cursor's `agent`, which cannot be pointed at a mock model. It follows Cursor's documentation.
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    version: { type: "boolean" },
    print: { type: "boolean", short: "p" },
    trust: { type: "boolean" },
    force: { type: "boolean" },
    mode: { type: "string" },
    sandbox: { type: "string" },
    model: { type: "string" },
    workspace: { type: "string" },
    "output-format": { type: "string" },
  },
});
const plan = JSON.parse(readFileSync(join(process.env.HOME, "cursor-plan.json"), "utf8"));

if (flags.version) console.log("2026.11.13-abc1234");
else if (positionals[0] === "status") console.log(plan.status ?? "Logged in as dev@example.com");
else answer();

function answer() {
  const call = { flags, prompt: readFileSync(0, "utf8"), ticket: process.env.OPC_TICKET };
  appendFileSync(join(process.env.HOME, "cursor-calls.jsonl"), `${JSON.stringify(call)}\n`);
  if (plan.stderr) {
    console.error(plan.stderr);
    process.exit(1);
  }
  const { says, file } = plan.tasks?.find(({ when }) => call.prompt.includes(when)) ?? plan;
  // Without --force, edits are only proposed.
  if (file && flags.force) writeFileSync(join(flags.workspace, file), "yes\n");
  const usage = { inputTokens: 100, outputTokens: 10, cacheReadTokens: 1000, cacheWriteTokens: 0 };
  const events = [
    { type: "system", subtype: "init", model: flags.model ?? "Auto" },
    ...says.map((text) => ({
      type: "assistant",
      message: { role: "assistant", content: [{ type: "text", text }] },
    })),
    { type: "result", subtype: "success", is_error: plan.isError ?? false, result: says.join(""), usage },
  ];
  for (const event of plan.cutOff ? events.slice(0, -1) : events) console.log(JSON.stringify(event));
}
