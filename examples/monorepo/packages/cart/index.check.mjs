import assert from "node:assert/strict";
import { test } from "node:test";
import { line } from "./index.mjs";

test("cuts a long name", () => assert.equal(line("Blackcurrant jam", 350), "Blackcurra $3.50"));
