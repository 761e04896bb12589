import { perform } from "#runtime/effects/perform.ts";
import { contextAt } from "#support/effect-context.ts";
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

async function verify({ root }) {
  const context = contextAt(root);
  for (const scan of ["conflicts", "secrets", "weakened-tests", "silenced-checks", "stubs"]) {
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

export default async function measure(): Promise<Figure[]> {
  return [await snapshots(), await scans()];
}
