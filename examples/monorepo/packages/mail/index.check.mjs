import assert from "node:assert/strict";
import { test } from "node:test";
import { preview } from "./index.mjs";

test("counts the length from the start", () => assert.equal(preview("Dear customer", 5, 6), "custom"));
