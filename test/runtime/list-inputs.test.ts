import { expect, test } from "vitest";
import { readValues } from "#system/inputs.ts";

const listOf = (items) => ({ type: "object", properties: { names: { type: "array", items } } });

test.each([
  [{ type: "string", enum: ["a11y", "pm"] }, "a11y, pm", ["a11y", "pm"]],
  [{ type: "integer", enum: [1, 2] }, "1,2", [1, 2]],
  [{ type: "string", enum: ["a, b", "c"] }, "a, b", ["a, b"]],
  [{ type: "string" }, "a, b", ["a, b"]],
])("a list of %j reads %j as %j", async (items, text, names) => {
  expect(await readValues(listOf(items), { pairs: [`names=${text}`] })).toEqual({ names });
});
