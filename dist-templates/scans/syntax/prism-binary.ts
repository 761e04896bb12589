/** Prism, Ruby's own parser, as WebAssembly. A bundle holds the bytes in the place of this file. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

export const prismBinary = (): Buffer =>
  readFileSync(createRequire(import.meta.url).resolve("@ruby/prism/src/prism.wasm"));
