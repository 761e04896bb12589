import type { Plugin } from "esbuild";
import { prismBinary } from "#scans/syntax/prism-binary.ts";
import { packedBytes } from "./packed.ts";

/** Puts Ruby's parser into the bundle, compressed, so that one file can scan with nothing installed. */
export const inlinePrism: Plugin = {
  name: "prism",
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]prism-binary\.ts$/ }, () => ({
      contents: `export const prismBinary = () => ${packedBytes(prismBinary())};`,
    }));
  },
};
