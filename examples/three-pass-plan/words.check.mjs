import assert from "node:assert/strict";
import { test } from "node:test";
import { words } from "./words.mjs";

test("splits a text into words", () => {
  assert.deepEqual(words("One, two."), ["One", "two"]);
});
