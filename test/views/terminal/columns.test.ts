import stringWidth from "string-width";
import { expect, test } from "vitest";
import { table, truncate, wrapLine } from "#system/columns.ts";
import { builtOnce } from "../../runtime/support.ts";

const clone = builtOnce({
  ".opc/flows/f.yaml": 'steps:\n  - { id: 构建项目, run: "true" }\n  - { id: verify, run: "true" }\n',
});

test("a step id in Chinese leaves its row's columns where the others have them", () => {
  const p = clone();
  p.must("run", "f");
  const rows = p
    .must("status")
    .stdout.split("\n")
    .filter((line) => line.includes("✓"));

  const timeEnds = rows.map((row) => stringWidth(/^.*?\d+(\.\d+)? ?m?s/.exec(row)[0]));
  expect(timeEnds).toEqual([timeEnds[0], timeEnds[0]]);
});

test("a table lines up by columns on the screen, not by characters", () => {
  const rows = [
    ["构建", "1"],
    ["e\u0301", "200"],
  ];

  expect(table(rows)).toEqual(["构建  1", "e\u0301     200"]);
  expect(table(rows, { numbers: true })).toEqual(["构建    1", "e\u0301     200"]);
});

test("a cut text fits its columns, and no character is split", () => {
  expect(["构建项目", "👩‍👩‍👧👩‍👩‍👧👩‍👩‍👧", "abcdefg", "abcde"].map((text) => truncate(text, 5))).toEqual([
    "构建…",
    "👩‍👩‍👧👩‍👩‍👧…",
    "abcd…",
    "abcde",
  ]);
});

test("a line is wrapped by its width, and a long word stays whole", () => {
  expect(wrapLine("构建 项目 some/long/path ok", 8)).toEqual(["构建", "项目", "some/long/path", "ok"]);
});
