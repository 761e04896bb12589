import fc from "fast-check";
import { expect, test } from "vitest";
import { oneLine } from "#system/terminal.ts";
import { busyTimes, spansOf } from "#views/terminal/spans.ts";
import { fit } from "#views/terminal/tree.ts";
import { valueText } from "#views/terminal/values.ts";
import { controlsIn } from "./story.ts";

const SEEDED = { seed: 8, numRuns: 300 };

test("a tree that is cut fits its height, accounts for every row, and keeps one that is working", () => {
  const marks = fc.array(fc.constantFrom("pass", "fail", "ahead", "working"), { maxLength: 60, size: "max" });
  fc.assert(
    fc.property(marks, fc.integer({ min: 3, max: 30 }), (all, height) => {
      const lines = fit(
        all.map((mark) => ({ mark })),
        height,
      );

      expect(lines.length).toBeLessThanOrEqual(height);
      expect(lines.reduce((rows, line) => rows + (line.mark ? 1 : line), 0)).toBe(all.length);
      expect(lines.some(({ mark }) => mark === "working")).toBe(all.includes("working"));
    }),
    SEEDED,
  );
});

test("any text becomes one short line without controls", () => {
  const unit = fc.constantFrom("\u001b", "[", "3", "m", "\n", "\r", "\u009b", "\u202e", "😀", " ", "a");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 40, size: "max" }), (text) => {
      const line = oneLine(text, 20);

      expect([controlsIn(line), line.includes("\n"), line.isWellFormed()]).toEqual([[], false, true]);
      expect(line.length).toBeLessThanOrEqual(20);
    }),
    SEEDED,
  );
});

test("time counts once where calls overlap, and not while a run lay dead", () => {
  const at = (second) => new Date(second * 1000).toISOString();
  const began = (second, address) => ({ type: "began", at: at(second), ticket: address, address });
  const answered = (second, ticket) => ({ type: "answered", at: at(second), ticket });
  const spans = spansOf([
    began(0, "both/a"),
    began(1, "both/b"),
    answered(4, "both/a"),
    { type: "driven", at: at(500) },
    began(500, "both/b"),
    answered(502, "both/b"),
  ]);

  expect(Object.fromEntries(busyTimes(spans))).toEqual({ both: 6000, "both/a": 4000, "both/b": 5000 });
});

test("a result reads as an outline", () => {
  expect(valueText({ gaps: [], stories: [{ story: "One\nTwo", proved: false }, 0] })).toBe(
    "gaps: (none)\nstories:\n  - story:\n      One\n      Two\n    proved: false\n  - 0",
  );
});
