import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { hookEventsFor } from "#protocol/hook-events.ts";
import { HOST_IDS } from "#protocol/hosts.ts";
import { builtProject } from "#support/project.ts";
import { EMITTERS } from "../../../compiler/emit/hosts/index.ts";

/** Each host's settings file as opc 0.1.0 wrote it. */
const RELEASED = JSON.parse(readFileSync(new URL("stored/hook-entries.json", import.meta.url), "utf8"));

test.each(HOST_IDS)("no entry for %s uses args", (host) => {
  expect(JSON.stringify(EMITTERS[host].hookSettings(hookEventsFor([])))).not.toContain('"args"');
});

test("Codex's entries are the released ones, so that its approval of them holds", () => {
  // Approval does not cover the command of another system.
  const approved = (settings) =>
    JSON.stringify(settings, (key, value) => (key === "commandWindows" ? undefined : value));
  expect(approved(EMITTERS.codex.hookSettings(hookEventsFor([])))).toBe(approved(RELEASED[".codex/hooks.json"]));
});

test("doctor names entries that use args, and a build replaces them and keeps the person's own", () => {
  const box = builtProject({});
  box.must("install", "claude");
  const old = structuredClone(RELEASED[".claude/settings.json"]);
  const mine = { type: "command", command: "echo", args: ["mine"] };
  old.hooks.Stop[0].hooks.push(mine);
  box.write(".claude/settings.json", old);
  const checks = () => box.json(["doctor"]).targets[0].checks;
  expect(checks()).toContainEqual(expect.objectContaining({ name: "hook entries", status: "fail" }));

  box.must("build");

  const { hooks } = EMITTERS.claude.hookSettings(hookEventsFor([])) as { hooks: { Stop: object[] } };
  const expected = { ...hooks, Stop: [{ hooks: [mine] }, ...hooks.Stop] };
  expect(JSON.parse(box.read(".claude/settings.json")).hooks).toEqual(expected);
  expect(checks().filter(({ status }) => status === "fail")).toEqual([]);
});
