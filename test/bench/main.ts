/** `npm run bench [NAME...]`: runs each `*.bench.ts` beside this file, and fails when a figure misses its target. */
import { readdirSync } from "node:fs";

const wanted = process.argv.slice(2);
const names = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(".bench.ts"))
  .map((file) => file.replace(".bench.ts", ""))
  .filter((name) => wanted.length === 0 || wanted.includes(name));

for (const name of names) {
  const { default: measure } = await import(`./${name}.bench.ts`);
  console.log(name);
  for (const { name: figure, value, unit, atMost = Infinity, atLeast = -Infinity } of await measure()) {
    const met = value <= atMost && value >= atLeast;
    const target = atMost === Infinity ? `at least ${atLeast}` : `at most ${atMost}`;
    console.log(`  ${met ? "ok  " : "MISS"} ${figure}: ${value.toFixed(2)} ${unit} (${target})`);
    if (!met) process.exitCode = 1;
  }
}
