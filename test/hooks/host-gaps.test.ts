import { expect, test } from "vitest";
import { statusIn } from "#hosts/probe.ts";
import { installedOnce } from "./installed-once.ts";

const installed = installedOnce({ ".opc/opc.yaml": { version: 1, hosts: ["gemini"] }, "db/a.sql": "" });

test.each([
  ["write_file", "@.opc/debt/a", "deny"],
  ["write_file", ".opc/%64ebt/a", "deny"],
  ["replace", "a.sql", "deny"],
  ["replace", "db/a.sql", "none"],
  ["write_file", ".github/copilot/settings.json", "deny"],
  ["write_file", ".claude/settings.local.json", "deny"],
])("Gemini CLI's %s of %s: %s", (tool_name, file_path, expected) => {
  const project = installed();
  const input = JSON.stringify({ cwd: project.path("."), tool_name, tool_input: { file_path, content: "x" } });
  expect(project.fire("gemini", "guard", {}, { input }).answer === "deny").toBe(expected === "deny");
});

test("hooks count only in a tree whose own settings have them", () => {
  const project = installed();
  const hooksIn = (tree) => statusIn(project.path(tree), { host: "gemini", hooks: "active" }).hooks;
  expect([hooksIn("."), hooksIn("db")]).toEqual(["active", "missing"]);
});
