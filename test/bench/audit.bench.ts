import { Sandbox, STARTER } from "#support/sandbox.ts";
import { auditProject } from "#views/audit/index.ts";
import { exits, FILES, pastRun } from "../views/audit/past-runs.ts";
import { type Figure, ratio } from "./measure.ts";

export default async function measure(): Promise<Figure[]> {
  const sizes = [1000, 100];
  const boxes = sizes.map(() => new Sandbox({ ...STARTER, ...FILES }, { git: false }));
  try {
    const audits = [];
    for (const [index, box] of boxes.entries()) {
      box.must("build");
      for (let made = 0; made < sizes[index]; made++) {
        await pastRun(box.root, "ship", { answers: { "check/tests": [exits(1), exits(0)] }, cost: 0.1 });
      }
      // In this process, so that the time to start Node does not flatter the ratio.
      audits.push(async () => {
        const { total } = await auditProject(box.root);
        if (total.done !== sizes[index]) throw new Error(`Counted ${total.done} of ${sizes[index]} runs.`);
      });
    }
    const value = await ratio(audits[0], audits[1], 5);
    return [{ name: "opc audit of 1,000 runs, against 100", value, unit: "x", atMost: 12 }];
  } finally {
    for (const box of boxes) box.remove();
  }
}
