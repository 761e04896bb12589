import fc from "fast-check";
import { expect, test } from "vitest";
import { forget, grant, newAccounts, refusalOf, settle } from "#fleet/permits.ts";

const MINUTE = 60_000;
const call = (id, more = {}) => ({ id, want: "call", run: "a", epoch: 1, lastsMs: MINUTE, ...more });

test("no stretch of time has more calls than the cap, and the wait that a refusal names is enough", () => {
  const gaps = fc.array(fc.nat(20_000), { minLength: 50, maxLength: 200 });
  const property = fc.property(gaps, fc.integer({ min: 1, max: 8 }), (waits, count) => {
    const accounts = newAccounts({ calls: { count, per: MINUTE } });
    const granted = [];
    let now = 0;
    for (const wait of waits) {
      now += wait;
      const refusal = refusalOf(accounts, "call", now);
      if (refusal) expect(refusalOf(accounts, "call", now + refusal.waitMs)).toBeUndefined();
      else grant(accounts, call(String(granted.push(now))), now);
    }
    for (const [index, at] of granted.slice(count).entries()) expect(at - granted[index]).toBeGreaterThan(MINUTE);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a call in flight reserves an estimate, and its real cost takes that place", () => {
  const accounts = newAccounts({ cost: { count: 2, per: MINUTE } });
  for (const id of ["one", "two"]) grant(accounts, call(id), 0);
  expect(refusalOf(accounts, "call", 0)).toMatchObject({ isCrowded: true });

  settle(accounts, "one", 0.1, 10);
  expect(refusalOf(accounts, "call", 10)).toBeUndefined();
  settle(accounts, "two", 5, 20);
  expect(refusalOf(accounts, "start", 20)).toEqual({
    reason: "The fleet is at its cap on cost.",
    waitMs: MINUTE + 1000,
  });
  expect(refusalOf(accounts, "step", 20)).toBeUndefined();
});

test("the call of a lost attempt frees its place, and counts as spent", () => {
  const accounts = newAccounts({ cost: { count: 2, per: MINUTE }, concurrent: 1 });
  grant(accounts, call("lost"), 0);
  forget(accounts, "a", 1, 5);
  expect(refusalOf(accounts, "call", 5).reason).toContain("concurrent");

  forget(accounts, "a", 2, 5);
  expect(refusalOf(accounts, "call", 5)).toBeUndefined();
  grant(accounts, call("unreported"), 5);
  settle(accounts, "unreported", undefined, 6);
  expect(refusalOf(accounts, "call", 6).reason).toContain("cost");
});

test("the accounts stay small however many calls there are", () => {
  const accounts = newAccounts({ calls: { count: 1e6, per: MINUTE }, cost: { count: 1e6, per: MINUTE } });
  for (let now = 0; now < 2 * MINUTE; now += 20) {
    grant(accounts, call("each"), now);
    settle(accounts, "each", 0.25, now);
  }
  expect(JSON.stringify(accounts).length).toBeLessThan(20_000);
});
