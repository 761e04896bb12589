import { expect, test } from "vitest";
import { decide } from "#runtime/runs/decide.ts";
import { killOften } from "./kill-often.ts";
import { builtOnce } from "./support.ts";

const clone = builtOnce({
  ".opc/flows/naps.yaml": `
    steps:
      - id: all
        each: [a, b, c, d]
        steps:
          - { id: nap, wait: 150ms }
          - id: deploy
            run: echo "$NAME" >> ../deploys
            env: { NAME: "\${{ run.id }} \${{ item }}" }
          - { id: never, until: "false", every: 40ms, timeout: 200ms, on: { fail: next } }`,
});

test("kill -9 at seeded points moves no deadline, cuts no sleep short and repeats no `run` step", async () => {
  const p = clone();
  const deadlines = new Map();
  await killOften(p, "naps", [], { kills: 16, bytes: 1200, ms: 120 }, async (run) => {
    for (const [ticket, { until }] of run.progress.deadlines) {
      expect(until).toBe(deadlines.get(run.id + ticket) ?? until);
      deadlines.set(run.id + ticket, until);
    }
    for (const { kind, address } of run.waits) {
      expect([kind, address]).toEqual(["blocked", expect.stringMatching(/deploy$/)]);
      await decide(run, { choice: "skip", note: "Cut off" });
    }
  });

  expect(deadlines.size).toBeGreaterThan(3);
  const deploys = p.read("../deploys").trimEnd().split("\n");
  expect(new Set(deploys).size).toBe(deploys.length);
  for (const entries of p.runs().map((id) => p.entries(id))) {
    const sleeps = entries.filter(({ until }) => until);
    expect(sleeps).toHaveLength(8);
    for (const { ticket, until } of sleeps) {
      const { at } = entries.find((entry) => entry.type === "answered" && entry.ticket === ticket);
      expect(Date.parse(at)).toBeGreaterThanOrEqual(Date.parse(until));
    }
  }
}, 300_000);
