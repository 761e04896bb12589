import assert from "node:assert/strict";
import { test } from "node:test";
import { dollars } from "./index.mjs";

test("keeps two digits of cents", () => assert.equal(dollars(1205), "$12.05"));
