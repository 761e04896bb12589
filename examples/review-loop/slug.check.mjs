import assert from "node:assert/strict";
import { test } from "node:test";
import { slug } from "./slug.mjs";

test("joins words with hyphens", () => {
  assert.equal(slug("Hello World"), "hello-world");
});

test("drops punctuation", () => {
  assert.equal(slug("Ready, set... go!"), "ready-set-go");
});

test("keeps the letter under an accent", () => {
  assert.equal(slug("Crème brûlée"), "creme-brulee");
});
