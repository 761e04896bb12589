import { OPC, Sandbox, STARTER } from "#support/sandbox.ts";
import { bareTsMorph, type Figure, peakMegabytes, REPORT_MEMORY, ratio } from "./measure.ts";

/** Rounds of four steps, each with typed output, expressions and a backward route. */
export function flowOf(size) {
  const round = (n) => `
  - id: plan${n}
    agent: thinker
    prompt: Plan \${{ inputs.task }} \${{ steps.test${n}?.stdout ?? '' }}
    output: { size: { enum: [small, large] }, files: [string] }
  - id: build${n}
    if: steps.plan${n}.output.size == 'large'
    agent: coder
    prompt: Change \${{ steps.plan${n}.output.files.join(', ') }}
  - id: test${n}
    run: npm test
    on: { fail: plan${n} }
  - review: [reader]
    fix: coder`;
  return `inputs: { task: string }\nsteps:${Array.from({ length: size / 4 }, (_, n) => round(n)).join("")}\n`;
}

export default async function measure(): Promise<Figure[]> {
  const [small, large] = [100, 1000].map((size) => new Sandbox({ ...STARTER, ".opc/flows/ship.yaml": flowOf(size) }));
  const gates = [10_000, 100_000].map(
    (size) => new Sandbox({ ...STARTER, ".opc/gates/ready.yaml": `checks:\n${"- run: a\n".repeat(size)}` }),
  );
  const refuse = (box) => () => box.exec(process.execPath, [OPC, "check"]);
  const check = (box) => () => box.must("check");
  try {
    const cost = await ratio(check(small), bareTsMorph);
    const growth = await ratio(check(large), check(small), 5);
    const refusal = await ratio(refuse(gates[1]), refuse(gates[0]), 5);
    const peak = peakMegabytes(large.exec(process.execPath, [...REPORT_MEMORY, OPC, "check"]).stderr);
    return [
      { name: "opc check on 100 steps, against loading ts-morph", value: cost, unit: "x", atMost: 2 },
      { name: "opc check on 1,000 steps, against 100", value: growth, unit: "x", atMost: 10 },
      { name: "refusing a gate of 100,000 checks, against 10,000", value: refusal, unit: "x", atMost: 1.5 },
      { name: "peak memory of opc check on 1,000 steps", value: peak, unit: "MB", atMost: 500 },
    ];
  } finally {
    for (const box of [small, large, ...gates]) box.remove();
  }
}
