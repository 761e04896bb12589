import { spawnSync } from "node:child_process";
import { REPOSITORY } from "#support/sandbox.ts";

/** One line of the report. A `*.bench.ts` file exports a default function that gives a list of these. */
export interface Figure {
  name: string;
  value: number;
  unit: string;
  atMost?: number;
  atLeast?: number;
}

/** Median time of `subject` over median time of `baseline`. They take turns, so a busy machine slows both alike. */
export async function ratio(subject, baseline, rounds = 11) {
  const times = [[], []];
  for (let round = 0; round <= rounds; round++) {
    for (const [index, job] of [subject, baseline].entries()) {
      const began = performance.now();
      await job();
      // The first round only warms the caches.
      if (round > 0) times[index].push(performance.now() - began);
    }
  }
  const [ours, theirs] = times.map((list) => list.sort((a, b) => a - b)[Math.floor(list.length / 2)]);
  return ours / theirs;
}

const node = (...args) => spawnSync(process.execPath, args, { cwd: REPOSITORY, env: { PATH: process.env.PATH } });

export const bareNode = () => node("-e", "0");
export const bareTsMorph = () => node("-e", 'require("ts-morph")');

/** Node options that make a process print its peak memory on stderr, for `peakMegabytes`. */
export const REPORT_MEMORY = [
  "--import",
  'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))',
];

export const peakMegabytes = (stderr) => Number(/^peak (\d+)$/m.exec(stderr)[1]) / 1024;
