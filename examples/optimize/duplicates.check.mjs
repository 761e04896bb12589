import assert from "node:assert/strict";
import { test } from "node:test";
import { duplicates } from "./duplicates.mjs";

const rows = (...emails) => emails.map((email, id) => ({ id, email }));

test("finds nothing when every address differs", () => {
  assert.deepEqual(duplicates(rows("a", "b")), []);
});

test("finds a repeat that is not next to the first", () => {
  assert.deepEqual(duplicates(rows("a", "b", "a")), [{ id: 2, email: "a" }]);
});
