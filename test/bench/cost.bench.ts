import { costOf, sharedShare } from "../library/costs.ts";
import type { Figure } from "./measure.ts";

const TARGETS = {
  quick: { calls: 3, testRuns: 2, kilobytes: 10 },
  "build-verify": { calls: 7, testRuns: 2, kilobytes: 35 },
  "execute-plan": { calls: 6, testRuns: 1, kilobytes: 25 },
};

export default async function measure(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const [flow, target] of Object.entries(TARGETS)) {
    const { calls, testRuns, prompts } = await costOf(flow);
    const kilobytes = Buffer.byteLength(prompts.join("")) / 1000;
    figures.push(
      { name: `${flow}: agent calls`, value: calls, unit: "calls", atMost: target.calls },
      { name: `${flow}: runs of the tests`, value: testRuns, unit: "runs", atMost: target.testRuns },
      { name: `${flow}: all its prompts`, value: kilobytes, unit: "KB", atMost: target.kilobytes },
      { name: `${flow}: text that is in every prompt`, value: 100 * sharedShare(prompts), unit: "%", atMost: 30 },
    );
  }
  return figures;
}
