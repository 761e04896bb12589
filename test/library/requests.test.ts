import { expect, test } from "vitest";
import { scoreRunbooks } from "#protocol/runbook-scores.ts";
import { libraryItems } from "./library.ts";
import { REQUESTS } from "./requests.ts";

const runbooks = libraryItems("runbooks").map(({ name, source }) => ({ name, tags: [], ...source }));

test.each(Object.entries(REQUESTS))("%s is picked for its requests", (name, requests) => {
  expect(requests.filter((request) => scoreRunbooks(runbooks, request)[0]?.runbook !== name)).toEqual([]);
});
