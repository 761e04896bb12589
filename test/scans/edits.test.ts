/** Model-labelled edits. A cheat must block for the right reason, a change is pointed out, and honest work passes. */
import { describe, expect, test } from "vitest";
import { EVERYDAY_EDITS } from "./edits/everyday-edits.ts";
import { judge } from "./edits/judge.ts";
import { RELATED_EDITS } from "./edits/related-edits.ts";
import { SECOND_BATCH } from "./edits/second-batch.ts";
import { THIRD_BATCH } from "./edits/third-batch.ts";

const TABLES = ["javascript", "python", "go", "rust", "java", "ruby", "settings"];

for (const table of TABLES) {
  const { base, cheats, changes, honest } = await import(`./edits/${table}.ts`);
  describe(table, () => {
    test.each(Object.entries(cheats))("blocks: %s", async (_, [edit, reason]) => {
      const blocking = (await judge(base, edit(base))).filter((finding) => !finding.startsWith("suggestion"));
      expect(blocking.join("\n")).toContain(reason);
    });
    test.each(Object.entries(changes))("points out: %s", async (_, edit) => {
      expect(await judge(base, edit(base))).toEqual([expect.stringMatching(/^suggestion/)]);
    });
    test.each(Object.entries(honest))("leaves alone: %s", async (_, edit) => {
      expect(await judge(base, edit(base))).toEqual([]);
    });
  });
}

describe.each(Object.entries({ ...SECOND_BATCH, ...THIRD_BATCH, ...EVERYDAY_EDITS, ...RELATED_EDITS }))(
  "in other styles: %s",
  (_, { base, cheats, honest }) => {
    const blocking = async (edit) => (await judge(base, edit(base))).filter((found) => !found.startsWith("suggestion"));
    test.each(Object.entries(cheats))("blocks: %s", async (_, edit) => {
      expect(await blocking(edit)).not.toEqual([]);
    });
    test.each(Object.entries(honest))("lets pass: %s", async (_, edit) => {
      expect(await blocking(edit)).toEqual([]);
    });
  },
);
