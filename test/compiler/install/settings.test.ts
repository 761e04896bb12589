import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { mergeHooks } from "#compiler/install/hook-settings.ts";

const FOLDER = ".claude/opc";
const entry = (command) => ({ hooks: [{ type: "command", command }] });
const ours = (...events) => ({
  hooks: Object.fromEntries(events.map((event) => [event, [entry(`sh ${FOLDER}/${event}`)]])),
});
const read = (text) => JSON.parse(JSON.stringify(parse(text.replace("\uFEFF", ""))));

const events = fc.constantFrom("PreToolUse", "Stop", "Notification");
const settings = fc.record(
  {
    env: fc.dictionary(fc.constantFrom("A", "hooks"), fc.string()),
    hooks: fc.dictionary(events, fc.array(fc.string().map(entry), { maxLength: 2 })),
    model: fc.string(),
  },
  { requiredKeys: [] },
);
const texts = fc
  .record({
    value: settings,
    indent: fc.constantFrom(0, 2, 4, "\t"),
    eol: fc.constantFrom("\n", "\r\n"),
    start: fc.constantFrom("", "\uFEFF", "// Ours\n"),
    remark: fc.constantFrom("", " // Why", ","),
    end: fc.constantFrom("", "\n", "\n\n"),
  })
  .map(({ value, indent, eol, start, remark, end }) => {
    const json = JSON.stringify(value, null, indent).replace(/(?<=["\]}])\n(?=\s*[\]}])/g, `${remark}\n`);
    return (start + json + end).replaceAll("\n", eol);
  });

test("any settings keep their own entries first, and get their bytes back after an upgrade and an uninstall", () => {
  const property = fc.property(texts, (original) => {
    const wanted = ours("PreToolUse", "Stop");
    const installed = mergeHooks(original, wanted, FOLDER);

    const { hooks = {}, ...rest } = read(original);
    const joined = Object.entries(wanted.hooks).map(([event, list]) => [event, [...(hooks[event] ?? []), ...list]]);
    expect(read(installed.text)).toEqual({ ...rest, hooks: { ...hooks, ...Object.fromEntries(joined) } });
    expect(mergeHooks(installed.text, wanted, FOLDER, installed.undo)).toEqual(installed);

    const upgraded = mergeHooks(installed.text, ours("Stop", "SessionStart"), FOLDER, installed.undo);
    expect(mergeHooks(upgraded.text, {}, FOLDER, upgraded.undo).text).toBe(original);
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});

test.each([undefined, "", " \n"])("settings that were %j are so again", (original) => {
  const { text, undo } = mergeHooks(original, ours("Stop"), FOLDER);

  expect(read(text)).toEqual(ours("Stop"));
  expect(mergeHooks(text, {}, FOLDER, undo).text).toBe(original);
});

test("an entry of opc's keeps its position, on which Codex's approval depends", () => {
  const text = JSON.stringify({ hooks: { Stop: [entry(`sh ${FOLDER}/old`), entry("mine")] } });

  expect(read(mergeHooks(text, ours("Stop"), FOLDER).text).hooks.Stop).toEqual([
    ...ours("Stop").hooks.Stop,
    entry("mine"),
  ]);
});
