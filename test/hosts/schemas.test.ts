/** Each vendor is sent only a schema that it accepts, and opc checks the rest of the answer itself. */
import { expect, test } from "vitest";
import { fitsStrictMode, strictSchema } from "#hosts/codex/strict-schema.ts";
import { callOnce, projectOn } from "./calls.ts";

const object = (properties) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const choice = (...values) => ({ type: "string", enum: values });

test("Codex is told in words of values that strict mode refuses, and a wrong one is still caught", async () => {
  let size = '5" disk';
  const { sandbox, model } = await projectOn("codex", () => ({ answer: { size, kind: "a", blocked: null } }));
  const schema = object({ size: choice('5" disk', "two\nlines"), kind: choice("a", "b") });
  expect((await callOnce(sandbox, "codex", { schema })).answer).toEqual({ reply: { size, kind: "a" } });

  const sent = model.requests[0].body.text.format.schema.properties;
  expect(sent.size).toEqual({ type: ["string", "null"], description: 'enum: ["5\\" disk","two\\nlines"].' });
  expect(sent.kind.enum).toEqual(["a", "b", null]);

  size = "5 disk";
  expect((await callOnce(sandbox, "codex", { schema })).answer.invalid.join()).toContain("size must be one of");
});

test("Codex gets a schema whose names strict mode refuses in the prompt", async () => {
  const answer = { 'the "size"': 5 };
  const { sandbox, model } = await projectOn("codex", () => ({ answer }));
  const schema = object({ 'the "size"': { type: "integer" } });
  expect((await callOnce(sandbox, "codex", { schema })).answer).toEqual({ reply: answer });
  expect(model.requests[0].body.text?.format).toBeUndefined();
  expect(model.requests[0].prompt).toContain(JSON.stringify(schema.properties).slice(0, -1));
});

test("strict mode's limits on depth and on the number of values are kept", () => {
  const nested = (levels) => (levels === 0 ? { type: "string" } : object({ inner: nested(levels - 1) }));
  expect([fitsStrictMode(nested(10)), fitsStrictMode(nested(11))]).toEqual([true, false]);

  const many = choice(...Array.from({ length: 200 }, (_, index) => `v${index}`));
  const { first, second } = strictSchema(object({ first: many, second: many })).properties;
  expect([first.enum.length, second.enum, second.description]).toEqual([
    200,
    undefined,
    expect.stringContaining("v199"),
  ]);
});

test("Claude Code is told in words of a field whose name a tool cannot have, and a wrong one is still caught", async () => {
  let answer = { größe: 5, name: "a" };
  const { sandbox, model } = await projectOn("claude", () => ({ answer }));
  const schema = object({ größe: { type: "integer" }, name: { type: "string" } });
  expect((await callOnce(sandbox, "claude", { schema })).answer).toEqual({ reply: answer });

  const sent = model.requests[0].body.tools.find(({ name }) => name === "StructuredOutput").input_schema;
  expect(Object.keys(sent.properties)).toEqual(["name", "blocked"]);
  expect(sent.description).toContain('"größe":{"type":"integer"}');

  answer = { größe: "big", name: "a" };
  expect((await callOnce(sandbox, "claude", { schema })).answer.invalid.join()).toContain("größe must be");
});
