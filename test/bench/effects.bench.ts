import { Sandbox } from "#support/sandbox.ts";
import { takeSnapshot } from "#workspace/git/snapshot.ts";
import { type Figure, ratio } from "./measure.ts";

const times = (amount, make) => Array.from({ length: amount }, (_, index) => make(index));

async function snapshots(): Promise<Figure> {
  const files = times(50_000, (n) => [
    `packages/p${n % 50}/src/d${n % 1000}/file${n}.js`,
    `/** In a new process each time, so that loading the parser counts. What a gate costs without scans is taken off. */
async function smallScans(): Promise<Figure> {
  const tests = (name) => times(10, (n) => `test("${name} ${n}", () => {\n  expect(f($n)).toBe($n);\n});\n`).join("");
  const box = new Sandbox({
    ".opc/opc.yaml": "version: 1\n",
    ".opc/gates/scans.yaml": { checks: SCANS.map((scan) => ({ scan })) },
    ".opc/gates/empty.yaml": { checks: [{ assert: "1 < 2" }] },
    "test/m.test.js": tests("old"),
  });
  try {
    box.must("build");
    box.commit();
    box.writeAll({ "test/m.test.js": tests("renamed"), "src/m.js": times(40, (n) => `export const v${n} = ${n};\n`).join("") });
    const cost = (gate) => ratio(() => box.must("gate", gate), 7);
    const value = (await cost("scans")) - (await cost("empty"));
    return { name: "the scans of verify on a change of 50 lines", value, unit: "x node -e 0", atMost: 8 };
  } finally {
    box.remove();
  }
}

export default ${n % 100};\n`,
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
