/** Cursor's guard, sent the payloads that its users report. */
import { expect, test } from "vitest";
import { installedOnce } from "./installed-once.ts";

const installed = installedOnce({ ".opc/opc.yaml": { version: 1, use: { policies: ["safety", "honest-tests"] } } });

const patchOf = (path) => `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch\n`;
const EDITS = [
  (path) => ({ tool_name: "StrReplace", tool_input: { path, old_string: "a", new_string: "b" } }),
  (path) => ({ tool_name: "Write", tool_input: { path, contents: "b" } }),
  (path) => ({ tool_name: "ApplyPatch", tool_input: patchOf(path) }),
  (path) => ({ tool_name: "ApplyPatch", tool_input: { patch: patchOf(path) } }),
  (path) => ({ tool_name: "ApplyPatch", tool_input: { diff: `--- a/${path}\n+++ b/${path}\n+x\n` } }),
];

test("each way of editing meets the rules, and no objection is `{}`: neither silence nor `allow`", () => {
  const project = installed();
  const repliesAbout = (path) => [
    ...EDITS.map((edit) => project.fire("cursor", "guard", edit(path)).reply),
    ...["", "\ufeff"].map((mark) => project.fire("cursor", "guard", {}, { input: mark + patchOf(path) }).reply),
  ];
  for (const reply of repliesAbout(".opc/dist/opc.mjs")) {
    expect(reply).toMatchObject({ permission: "deny", user_message: expect.stringContaining("opc-generated") });
  }
  for (const reply of repliesAbout("src/app.js")) expect(reply).toEqual({});
});

test("a rule about content sees what StrReplace and ApplyPatch add", () => {
  const project = installed();
  const added = 'it.only("works", () => {});';
  const calls = [
    { tool_name: "StrReplace", tool_input: { path: "a.test.js", old_string: "", new_string: added } },
    { tool_name: "ApplyPatch", tool_input: patchOf("a.test.js").replace("+x", `+${added}`) },
  ];
  expect(calls.map((call) => project.fire("cursor", "guard", call).answer)).toEqual(["deny", "deny"]);
});
