import { perform } from "#runtime/effects/perform.ts";
import { contextAt } from "#support/effect-context.ts";
import { Sandbox } from "#support/sandbox.ts";
import { bareNode, type Figure, ratio } from "./measure.ts";

const times = (amount, make) => Array.from({ length: amount }, (_, index) => make(index));

/** Of each 100 changed lines, half are a new module and half are tests that were renamed and edited. */
function changeOf(lines) {
  const tests = (file, name) =>
    times(
      25,
      (n) =>
        `test("${name} ${file}.${n}", () => {\n  const f = load(${file}, ${n});\n  expect(f(${n})).toBe(${name.length});\n});\n`,
    ).join("");
  const box = new Sandbox(Object.fromEntries(times(lines / 100, (n) => [`test/m${n}.test.js`, tests(n, "old")])));
  for (let file = 0; file < lines / 100; file++) {
    box.write(`test/m${file}.test.js`, tests(file, "renamed"));
    box.write(
      `src/m${file}.js`,
      times(50, (n) => `export const v${n} = "text ${file}"; // ${n ? "A value." : "TODO: name it"}\n`).join(""),
    );
  }
  return box;
}

const SCANS = ["conflicts", "secrets", "weakened-tests", "silenced-checks", "stubs"];

async function verify({ root }) {
  const context = contextAt(root);
  for (const scan of SCANS) {
    const answer = await perform(
      { kind: "scan", ticket: scan, address: scan, scan, options: {}, since: "head" },
      context,
    );
    if ("error" in answer) throw new Error(answer.error);
  }
}

async function scans(): Promise<Figure> {
  const [large, small] = [changeOf(10_000), changeOf(1000)];
  try {
    const value = await ratio(
      () => verify(large),
      () => verify(small),
      5,
    );
    return { name: "the scans of verify on a change of 10,000 lines", value, unit: "x 1,000 lines", atMost: 12 };
  } finally {
    large.remove();
    small.remove();
  }
}

/** In a new process each time, so that loading the parser counts. What a gate costs without scans is taken off. */
async function smallScans(): Promise<Figure> {
  const tests = (name) =>
    times(10, (n) => `test("${name} ${n}", () => {\n  expect(f(${n})).toBe(${n});\n});\n`).join("");
  const box = new Sandbox({
    ".opc/opc.yaml": "version: 1\n",
    ".opc/gates/scans.yaml": { checks: SCANS.map((scan) => ({ scan })) },
    ".opc/gates/empty.yaml": { checks: [{ assert: "1 < 2" }] },
    "test/m.test.js": tests("old"),
  });
  try {
    box.must("build");
    box.commit();
    box.writeAll({
      "test/m.test.js": tests("renamed"),
      "src/m.js": times(40, (n) => `export const v${n} = ${n};\n`).join(""),
    });
    const cost = (gate) => ratio(() => box.must("gate", gate), bareNode, 7);
    const value = (await cost("scans")) - (await cost("empty"));
    return { name: "the scans of verify on a change of 50 lines", value, unit: "x node -e 0", atMost: 8 };
  } finally {
    box.remove();
  }
}

export default async function measure(): Promise<Figure[]> {
  return [await scans(), await smallScans()];
}
