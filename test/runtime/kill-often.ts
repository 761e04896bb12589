import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect } from "vitest";
import { until } from "./support.ts";

/** Kills `opc resume` at seeded points: so many bytes into the journal, and so many milliseconds on. Every run finishes. */
export async function killOften(p, flow, scenario, most, afterwards) {
  const point = fc.record({ bytes: fc.nat(most.bytes), ms: fc.nat(most.ms) });
  const points = fc.sample(point, { seed: 4, numRuns: most.kills, unbiased: true });
  for (let kills = 0; kills < points.length; ) {
    const run = await p.open(flow);
    const file = p.journalFile(run.id);
    while (run.status !== "done") {
      const before = p.read(file).replace(/[^\n]*$/, "");
      const { child, done } = p.startOpc(["resume", "--run", run.id, ...scenario]);
      if (kills < points.length) {
        const { bytes, ms } = points[kills];
        await until(() => child.exitCode !== null || statSync(p.path(file)).size > before.length + bytes, 2);
        await sleep(ms);
        child.kill("SIGKILL");
      }
      const { exit, stderr } = await done;
      expect([null, 0, 3], stderr).toContain(exit);
      if (exit === null) kills++;
      expect(p.read(file).startsWith(before)).toBe(true);
      await run.refresh();
      await afterwards(run);
    }
    await run.save();
  }
}
