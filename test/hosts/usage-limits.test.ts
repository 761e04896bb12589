import { describe, expect, test } from "vitest";
import { troubleIn } from "#hosts/driver.ts";
import { isOutOfQuota, resetNamedIn } from "#hosts/usage-limit.ts";
import { useCodex } from "#support/hosts.ts";
import { project } from "#support/project.ts";
import { callOnce, FINE, projectOn, useCursor } from "./calls.ts";

const NOW = Date.parse("2026-10-31T18:20:00Z");
const local = (...parts) => new Date(...parts).toISOString();
const CURSOR = `Error: You've hit your usage limit
  Get Cursor Pro for more Agent usage, unlimited Tab, and more.
  fallbackModel:
  spendLimitHit: false
  chatMessage: *You've hit your free requests limit. Your usage limits will
  reset when your monthly cycle ends on 11/17/2026.*
  spendLimits: [50,100,200]`;

describe("a host's words", () => {
  test.each([
    ["You've hit your session limit · resets 3pm (America/Bogota)", "2026-10-31T20:00:00.000Z"],
    ["You've hit your session limit · resets 8:30pm (Asia/Tokyo)", "2026-11-01T11:30:00.000Z"],
    ["You've hit your limit · resets 12am (Asia/Calcutta)", "2026-10-31T18:30:00.000Z"],
    // Daylight saving ends in between.
    ["You've hit your session limit · resets 6:50am (America/New_York)", "2026-11-01T11:50:00.000Z"],
    ["Weekly limit reached · resets Jan 12, 10:59am (America/New_York)", "2027-01-12T15:59:00.000Z"],
    // It is late, and not tomorrow's.
    ["5-hour limit reached ∙ resets 6pm (UTC)", "2026-10-31T18:00:00.000Z"],
    ["Claude AI usage limit reached|1793480400", "2026-10-31T21:00:00.000Z"],
    ["You’ve hit your usage limit. Try again at Nov 3rd, 2026 3:45 PM.", local(2026, 10, 3, 15, 45)],
    ["You've hit your usage limit. Try again in 1 day 2 hours 5 minutes.", "2026-11-01T20:25:00.000Z"],
    [CURSOR, local(2026, 10, 17)],
    ["You’ve hit your usage limit. Try again later.", undefined],
    ["You've hit your limit · resets 3pm (Mars/Olympus)", undefined],
  ])("%s", (message, reset) => {
    const named = resetNamedIn(message, NOW);
    expect([troubleIn(message), named && new Date(named).toISOString()]).toEqual(["outage", reset]);
  });

  test("a bill is not slept on, but is a want of quota; a fault is neither", () => {
    const bill = "Quota exceeded. Check your plan and billing details.";
    expect([troubleIn(bill), isOutOfQuota(bill), isOutOfQuota("503 Overloaded")]).toEqual(["refused", true, false]);
  });
});

const reset = () => Math.ceil(Date.now() / 3_600_000 + 2) * 3_600_000;
const codexLimit = (time) => ({
  status: 429,
  message: "The usage limit has been reached",
  error: { type: "usage_limit_reached", plan_type: "plus", resets_at: time / 1000 },
});

test("Codex at its limit is asked once, and names its reset in its own words", async () => {
  const resetAt = reset();
  const { sandbox, model } = await projectOn("codex", () => codexLimit(resetAt));
  sandbox.env.TZ = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const { answer, outage } = await callOnce(sandbox, "codex");
  expect([answer.unavailable, outage, model.requests.length]).toEqual([
    expect.stringMatching(/^Codex is at its usage limit: You.ve hit your usage limit.*try again at/i),
    { resetAt },
    1,
  ]);
});

test("Claude Code at its limit is asked once, and names its reset", async () => {
  const resetAt = reset();
  const hour = new Date(resetAt).getUTCHours();
  const message = `You've hit your session limit · resets ${hour % 12 || 12}${hour < 12 ? "am" : "pm"} (UTC)`;
  const { sandbox, model } = await projectOn("claude", () => ({ status: 429, message }));
  expect([(await callOnce(sandbox, "claude")).outage, model.requests.length]).toEqual([{ resetAt }, 1]);
});

test("Cursor at its limit names the end of the month's cycle", async () => {
  const sandbox = project();
  useCursor(sandbox, { stderr: CURSOR });
  expect((await callOnce(sandbox, "cursor")).outage).toEqual({ resetAt: new Date(2026, 10, 17).getTime() });
});

test("each `via` host that is out of quota gives way to the next", async () => {
  const { sandbox, model } = await projectOn("claude", ({ host }) => (host === "codex" ? codexLimit(reset()) : FINE));
  useCodex(sandbox, model);
  useCursor(sandbox, { says: ['{"summary": "Fine."}'] });
  const next = await callOnce(sandbox, "claude", { via: ["codex", "cursor"] });
  expect(next.call).toMatchObject({
    host: "cursor",
    notices: [expect.stringMatching(/Cursor was asked instead.*Codex is at its usage limit/)],
  });

  useCursor(sandbox, { stderr: CURSOR });
  const own = await callOnce(sandbox, "claude", { via: ["cursor"] });
  expect(own).toMatchObject({
    answer: { reply: FINE.answer },
    outage: undefined,
    call: { host: "claude", notices: [expect.stringContaining("Cursor is at its usage limit")] },
  });
});
