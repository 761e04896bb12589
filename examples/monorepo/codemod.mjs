// Rewrites the calls of substr() that mean the same as slice(). With --check, it fails if any call is left.
import { readFileSync, writeFileSync } from "node:fs";

const [folder, flag] = process.argv.slice(2);
const file = `${folder}/index.mjs`;
const source = readFileSync(file, "utf8");

if (flag !== "--check") {
  writeFileSync(file, source.replace(/\.substr\((-?\d+|0, \d+)\)/g, ".slice($1)"));
} else if (source.includes(".substr(")) {
  console.log(`${file} still calls substr()`);
  process.exitCode = 1;
}
