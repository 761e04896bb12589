import { Sandbox } from "#support/sandbox.ts";
import { takeSnapshot } from "#workspace/git/snapshot.ts";
import { type Figure, ratio } from "./measure.ts";

const times = (amount, make) => Array.from({ length: amount }, (_, index) => make(index));

async function snapshots(): Promise<Figure> {
  const files = times(50_000, (n) => [
    `packages/p${n % 50}/src/d${n % 1000}/file${n}.js`,
    `export default ${n % 100};\n`,
  ]);
  const box = new Sandbox({ ...Object.fromEntries(files), ".opc/dist/opc.mjs": "built\n" });
  try {
    for (const [name] of files.slice(0, 10)) box.writeAll({ [name]: "edited\n", [`${name}.new`]: "new\n" });
    const value = await ratio(
      () => takeSnapshot(box.root),
      () => box.git("status"),
    );
    return { name: "a snapshot of 50,000 files", value, unit: "x git status", atMost: 3 };
  } finally {
    box.remove();
  }
}

export default async function measure(): Promise<Figure[]> {
  return [await snapshots()];
}
