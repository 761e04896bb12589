import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { allVisits } from "#protocol/trace.ts";
import { Sandbox, STARTER } from "#support/sandbox.ts";
import { acceptedFlows } from "./generated-flows.ts";
import { randomRun } from "./random-run.ts";

/** `OPC_SEED=N` searches other flows and answers. */
const seed = Number(process.env.OPC_SEED ?? 1);
const FLOWS = 80;

const isHalt = ({ kind, wait }) => kind === "person" && wait !== "ask";

describe("whatever check accepts", () => {
  const sandbox = new Sandbox(STARTER, { git: false });
  let flows = [];
  beforeAll(async () => {
    flows = await acceptedFlows(sandbox, seed, FLOWS);
  });
  afterAll(() => sandbox.remove());

  const chances = fc.record({ seed: fc.nat(), luck: fc.constantFrom(0, 64, 128, 192, 224, 256), costly: fc.boolean() });
  async function forEveryFlow(numRuns, holds) {
    for (const flow of flows) {
      await fc
        .assert(
          fc.asyncProperty(chances, (chance) => holds(flow, chance)),
          { seed, numRuns, endOnFailure: true },
        )
        .catch((error) => Promise.reject(new Error(`${error.message}\n${flow.text}`, { cause: error.cause })));
    }
  }

  test("builds, and is most of what is generated", () => {
    expect(flows.length).toBeGreaterThan(FLOWS / 2);
    expect(flows.filter(({ text }) => /read \$\{\{ steps\.\w+\.output\.n/.test(text)).length).toBeGreaterThan(3);
  });

  test("ends or waits for a person, within the bounds that were reported", () =>
    forEveryFlow(20, async ({ source, calls }, chance) => {
      const { effects, outcome, unanswered } = await randomRun(source, chance);
      const firstHalt = effects.findIndex(isHalt);
      const unaided = effects.slice(0, firstHalt === -1 ? undefined : firstHalt).filter(({ kind }) => kind === "agent");

      expect(outcome === undefined).toBe(unanswered > 0);
      expect(unaided.length).toBeLessThanOrEqual(calls.most);
      if (outcome?.status === "done" && firstHalt === -1) expect(unaided.length).toBeGreaterThanOrEqual(calls.fewest);
    }));

  test("never reads an undefined value", () =>
    forEveryFlow(20, async ({ source }, chance) => {
      const { effects, outcome, trace } = await randomRun(source, chance);
      const findings = allVisits(trace.visits).flatMap((visit) => visit.findings);

      const slips = JSON.stringify([effects, outcome, findings]).match(
        /(undefined|expression failed|read \[?null|NaN).{0,200}/,
      );
      expect(slips?.[0]).toBeUndefined();
    }));

  test("asks the same and ends the same, whichever of its open tickets is answered first", () =>
    forEveryFlow(4, async ({ source }, chance) => {
      const [oldestFirst, newestFirst] = [
        await randomRun(source, chance),
        await randomRun(source, chance, (open) => open.pop()),
      ];
      const byTicket = ({ effects }) => Object.fromEntries(effects.map((effect) => [effect.ticket, effect]));

      expect(Object.keys(byTicket(oldestFirst))).toHaveLength(oldestFirst.effects.length);
      expect(byTicket(newestFirst)).toEqual(byTicket(oldestFirst));
      expect(newestFirst.outcome).toEqual(oldestFirst.outcome);
    }));
});
